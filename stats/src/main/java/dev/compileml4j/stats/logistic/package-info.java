/** The logistic loss over binned columns, and the classic scorecard that serves as a yardstick. */
@NullMarked
package dev.compileml4j.stats.logistic;

import org.jspecify.annotations.NullMarked;
