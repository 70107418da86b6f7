package dev.compileml4j.data.read;

/** The codes of the reader's refusals and warnings. */
public enum TableCode {
    NO_SUCH_COLUMN,
    BAD_ROW
}
