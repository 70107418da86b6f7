package dev.compileml4j.xlsx;

import org.jspecify.annotations.Nullable;

/**
 * A cell that has something in it, as the file stores it.
 *
 * @param column from 0
 * @param value its text, or the digits of its number; empty for a formula with no result
 * @param formula without its equals sign; empty where it is shared with another cell, and null if there is none
 */
record StoredCell(
        int column,
        Content content,
        String value,
        int style,
        @Nullable String formula) {
    enum Content {
        NUMBER,
        TEXT,
        BOOLEAN,
        ISO_DATE,
        ERROR,
        NO_RESULT
    }

    /** A writer that cannot calculate may store 0 as the result of every formula. */
    boolean isFormulaWithZero() {
        return formula != null && content == Content.NUMBER && value.equals("0");
    }
}
