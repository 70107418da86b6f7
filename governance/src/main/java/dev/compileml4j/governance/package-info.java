/**
 * Evidence about an artifact. Start at {@link Cutoffs}, {@link Validator}, {@link Auditor}, {@link Monitor},
 * {@link Fairness} or {@link Report}. A result gives its main figures as methods, and all of them in the JSON that its command prints.
 *
 * <p>No argument may be null. A builder refuses a value out of range, or an option that would be ignored for want of
 * another, with a {@link dev.compileml4j.data.SettingException}, which is an {@link IllegalArgumentException}.
 *
 * <p>A table may be a file or held in memory. If its source sets bad rows aside, they count in no figure. A feed that
 * deciding would refuse as broken is described: see {@link BrokenColumn}. Only a {@link Waterfall}, which decides a
 * row, refuses it.
 *
 * <p>Unless a builder is told the bad outcome, that is the one which the artifact records for a column of the same
 * name, from its last recalibration or else its compilation. Failing that it is 1, true, yes or bad.
 */
@NullMarked
package dev.compileml4j.governance;

import org.jspecify.annotations.NullMarked;
