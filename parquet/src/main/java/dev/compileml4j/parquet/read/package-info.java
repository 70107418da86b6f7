/** Reads a Parquet file, or a folder of them, as blocks of records. */
@NullMarked
package dev.compileml4j.parquet.read;

import org.jspecify.annotations.NullMarked;
