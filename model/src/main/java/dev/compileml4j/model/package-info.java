/** The additive model: what a learner produces, what an artifact is read back into, and how it becomes trees. */
@NullMarked
package dev.compileml4j.model;

import org.jspecify.annotations.NullMarked;
