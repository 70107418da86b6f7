/** Reads back what a compilation noted in an artifact. */
@NullMarked
package dev.compileml4j.compiler.metadata;

import org.jspecify.annotations.NullMarked;
