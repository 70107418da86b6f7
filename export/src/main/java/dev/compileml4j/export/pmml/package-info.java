/** Writes an artifact as a PMML 4.4 scorecard, and its parity kit. */
@NullMarked
package dev.compileml4j.export.pmml;

import org.jspecify.annotations.NullMarked;
