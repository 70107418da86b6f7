/** Reads the outcome and weight columns of a user's table. */
@NullMarked
package dev.compileml4j.stats.read;

import org.jspecify.annotations.NullMarked;
