/** Reads back what a compilation noted in an artifact. */
@NullMarked
package dev.compileml4j.model.provenance;

import org.jspecify.annotations.NullMarked;
