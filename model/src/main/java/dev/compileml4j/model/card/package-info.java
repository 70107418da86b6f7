/**
 * An artifact as a person reads it: one table for each column of a record, one grid for each pair of columns, and the
 * rows behind each line. Start at {@link Card}.
 */
@NullMarked
package dev.compileml4j.model.card;

import org.jspecify.annotations.NullMarked;
