/** A column's type, its values as the file stores them, and what they mean as cells. */
@NullMarked
package dev.compileml4j.parquet.column;

import org.jspecify.annotations.NullMarked;
