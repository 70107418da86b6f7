/** Gathers a portfolio by grade, at one date or two, for the supervisory back-tests. */
@NullMarked
package dev.compileml4j.governance.backtest;

import org.jspecify.annotations.NullMarked;
