/** Chooses a policy's cutoffs and references from a table of applicants. */
@NullMarked
package dev.compileml4j.compiler.policy;

import org.jspecify.annotations.NullMarked;
