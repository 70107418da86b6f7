/** Compares groups of applicants at a cutoff. */
@NullMarked
package dev.compileml4j.governance.fairness;

import org.jspecify.annotations.NullMarked;
