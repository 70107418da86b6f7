/** Confidence intervals and significance tests for rates. Every use of a probability distribution is here. */
@NullMarked
package dev.compileml4j.stats.inference;

import org.jspecify.annotations.NullMarked;
