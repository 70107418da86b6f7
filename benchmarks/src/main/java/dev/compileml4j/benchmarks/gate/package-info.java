/** How often validation fails a sound model, and how often it catches a planted fault. */
@NullMarked
package dev.compileml4j.benchmarks.gate;

import org.jspecify.annotations.NullMarked;
