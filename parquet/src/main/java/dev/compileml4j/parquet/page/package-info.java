/** Decodes the pages of one column, many values at a time. */
@NullMarked
package dev.compileml4j.parquet.page;

import org.jspecify.annotations.NullMarked;
