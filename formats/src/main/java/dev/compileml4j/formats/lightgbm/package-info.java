/** LightGBM's text models. */
@NullMarked
package dev.compileml4j.formats.lightgbm;

import org.jspecify.annotations.NullMarked;
