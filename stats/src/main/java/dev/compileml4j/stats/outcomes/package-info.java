/** Weighted outcomes, summed by score, band or bin. */
@NullMarked
package dev.compileml4j.stats.outcomes;

import org.jspecify.annotations.NullMarked;
