/** Puts one column at a time into a few coarse bins, by its own outcomes, for people to read. */
@NullMarked
package dev.compileml4j.compiler.profile;

import org.jspecify.annotations.NullMarked;
