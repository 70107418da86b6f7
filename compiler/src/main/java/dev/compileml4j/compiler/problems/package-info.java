/** The codes of the compiler's refusals and warnings. */
@NullMarked
package dev.compileml4j.compiler.problems;

import org.jspecify.annotations.NullMarked;
