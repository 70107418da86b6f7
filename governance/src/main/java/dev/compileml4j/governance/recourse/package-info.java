/** Finds the smallest change to a record that reaches a target score. Start at {@code RecourseFinder}. */
@NullMarked
package dev.compileml4j.governance.recourse;

import org.jspecify.annotations.NullMarked;
