package dev.compileml4j.formats.source;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;

/** The codes of the refusals and warnings about another tool's model. */
public enum ModelCode {
    // The file.
    MODEL_UNREADABLE,
    NOT_A_MODEL,
    MODEL_CORRUPT,
    MODEL_UNSUPPORTED,
    MODEL_WRONG_TASK,
    MODEL_TOO_LARGE,
    MODEL_CAVEAT,

    // What the file does not say.
    LINK_UNKNOWN,
    MISSING_VALUE_UNKNOWN,
    CATEGORY_LABELS_UNKNOWN,
    BAD_CLASS_UNKNOWN,
    READING_DOES_NOT_FIT,

    // The model and a table.
    FEATURE_COLUMN_AMBIGUOUS,
    COLUMNS_DO_NOT_FIT_MODEL,
    COLUMNS_TAKEN_BY_POSITION,
    CATEGORY_UNKNOWN_TO_MODEL,
    AMBIGUOUS_CATEGORY,
    NOT_A_BOOLEAN,
    NOT_ONE_HOT,
    NO_PREDICTION,
    EMPTY_RECORDS;

    public Problem of(String sentence) {
        return Problem.of(this, sentence);
    }

    public Problem of(Sentence sentence) {
        return Problem.of(this, sentence);
    }
}
