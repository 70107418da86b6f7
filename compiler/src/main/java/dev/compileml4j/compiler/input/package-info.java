/** Reads and checks all that a compilation is given: the table, the model file and the reason dictionary. */
@NullMarked
package dev.compileml4j.compiler.input;

import org.jspecify.annotations.NullMarked;
