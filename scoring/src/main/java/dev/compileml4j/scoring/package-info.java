/** Decides a whole table, in a file or in memory. Start at {@link dev.compileml4j.scoring.TableDecider}. */
@NullMarked
package dev.compileml4j.scoring;

import org.jspecify.annotations.NullMarked;
