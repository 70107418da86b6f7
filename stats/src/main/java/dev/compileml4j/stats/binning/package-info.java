/** Cuts a column into bins. */
@NullMarked
package dev.compileml4j.stats.binning;

import org.jspecify.annotations.NullMarked;
