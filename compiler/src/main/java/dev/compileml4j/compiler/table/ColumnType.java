package dev.compileml4j.compiler.table;

/** How a column is to be read. */
public enum ColumnType {
    NUMBER,
    CATEGORY,
    /** Categories that an imported model matches as numbers. */
    MODEL_CODES,
    /** Categories that an imported model matches as text, even if they look like numbers or like a gap. */
    MODEL_LABELS,
    /** As its cells suggest. */
    INFERRED;

    public boolean isCategory() {
        return this != NUMBER && this != INFERRED;
    }
}
