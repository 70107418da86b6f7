/** Turns the inputs into an integer model with a calibration. */
@NullMarked
package dev.compileml4j.compiler.fit;

import org.jspecify.annotations.NullMarked;
