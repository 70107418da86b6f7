package dev.compileml4j.data.block;

/** What a cell holds, for whoever must decide a column's type. */
public enum CellKind {
    /** Empty, or a missing marker such as {@code NA}. */
    MISSING,
    /** A number under the file's decimal convention; it may be infinite. */
    NUMBER,
    /**
     * Meant as a number, but not safely readable as one: an ambiguous {@code 1,234}, the wrong decimal mark,
     * {@code 12%}, {@code $5}, {@code 1e999}. Asking for its number gives the cause and the remedy.
     */
    DOUBTFUL_NUMBER,
    /** Anything else. */
    TEXT
}
