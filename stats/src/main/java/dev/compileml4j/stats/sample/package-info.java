/** Columns held in memory with their outcomes, dealt into folds. */
@NullMarked
package dev.compileml4j.stats.sample;

import org.jspecify.annotations.NullMarked;
