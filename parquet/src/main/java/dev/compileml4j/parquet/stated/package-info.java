/** What Arrow, pandas and Spark say of a file's columns in its footer, beside Parquet's own schema. */
@NullMarked
package dev.compileml4j.parquet.stated;

import org.jspecify.annotations.NullMarked;
