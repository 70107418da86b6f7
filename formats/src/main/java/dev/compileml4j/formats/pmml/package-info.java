/** PMML tree ensembles. */
@NullMarked
package dev.compileml4j.formats.pmml;

import org.jspecify.annotations.NullMarked;
