/** Writes decisions as a Parquet file. */
@NullMarked
package dev.compileml4j.parquet.write;

import org.jspecify.annotations.NullMarked;
