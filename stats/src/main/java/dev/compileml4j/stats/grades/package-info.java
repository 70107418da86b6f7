/** The tests of rating grades in the ECB's instructions for reporting validation results (February 2019). An undefined figure is NaN. */
@NullMarked
package dev.compileml4j.stats.grades;

import org.jspecify.annotations.NullMarked;
