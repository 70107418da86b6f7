/** Columns and outcomes in; features and an additive model in log-odds out. See {@code docs/learner.md}. */
@NullMarked
package dev.compileml4j.compiler.learn;

import org.jspecify.annotations.NullMarked;
