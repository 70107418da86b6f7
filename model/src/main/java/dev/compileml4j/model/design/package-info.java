/** What a modeller decides about a model before it is trained. */
@NullMarked
package dev.compileml4j.model.design;

import org.jspecify.annotations.NullMarked;
