package dev.compileml4j.parquet.page;

/** The codes of the refusals and warnings about Parquet. */
public enum ParquetCode {
    DAMAGED_PARQUET,
    UNSUPPORTED_PARQUET,
    ENCRYPTED_PARQUET,
    PARQUET_PAST_A_LIMIT,
    NESTED_COLUMN,
    NOT_ONE_TABLE,

    // Warnings.
    COLUMN_NOT_READ,
    HIDDEN_PART_SKIPPED
}
