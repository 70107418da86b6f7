package dev.compileml4j.compiler.table;

/** How a column is to be read. */
public enum ColumnType {
    NUMBER,
    CATEGORY,
    /** As its cells suggest. */
    INFERRED
}
