/** Verifies declared monotone directions on an artifact's integer trees. */
@NullMarked
package dev.compileml4j.model.monotone;

import org.jspecify.annotations.NullMarked;
