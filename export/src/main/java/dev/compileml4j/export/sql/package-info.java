/** Writes an artifact as one SQL query. Start at {@link dev.compileml4j.export.SqlExport}. */
@NullMarked
package dev.compileml4j.export.sql;

import org.jspecify.annotations.NullMarked;
