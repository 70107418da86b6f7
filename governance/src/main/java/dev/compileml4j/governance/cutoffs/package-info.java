/** Measures what each cutoff would approve, catch and lose. */
@NullMarked
package dev.compileml4j.governance.cutoffs;

import org.jspecify.annotations.NullMarked;
