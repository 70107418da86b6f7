/** Trees with leaves in floating point, before they are rounded into an artifact. */
@NullMarked
package dev.compileml4j.model.trees;

import org.jspecify.annotations.NullMarked;
