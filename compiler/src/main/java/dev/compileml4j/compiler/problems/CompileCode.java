package dev.compileml4j.compiler.problems;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;

/** The codes of the compiler's refusals and warnings. */
public enum CompileCode {
    // The training table.
    TABLE_TOO_LARGE,
    NO_FEATURES,
    CONFLICTING_ROLES,
    THIN_OUTCOMES,
    MOSTLY_BAD,
    TOO_FEW_ROWS,
    NOT_A_NUMERIC_COLUMN,
    TEACHER_NOT_PROBABILITIES,
    TEACHER_CLAMPED,
    COPIED_ROWS,
    LOOKS_AGGREGATED,
    NOT_A_COUNT,
    ZERO_COUNTS,
    NO_ENTITY,
    NOT_A_DATE,
    UNCLEAR_DATES,
    THIN_PERIOD,

    // One of its columns.
    EMPTY_COLUMN,
    DATES_LEFT_OUT,
    IDENTIFIER_LEFT_OUT,
    POSSIBLE_IDENTIFIER,
    NUMBERS_AS_CATEGORIES,
    UNIT_MISSING,
    MIXED_DECIMAL_MARKS,
    SIGN_IN_DOUBT,
    READ_AS_NEGATIVE,
    DASH_READ_AS_ZERO,
    SPECIAL_VALUE_IN_DOUBT,
    SPECIAL_VALUE_IS_ORDINARY,
    LABELS_LOOK_ALIKE,
    OUTCOME_GIVEN_AWAY,
    PROTECTED_NAME,

    // The recipe.
    RECIPE_UNREADABLE,
    RECIPE_MISTAKE,
    THIN_BIN,
    REASON_SIDE_UNCLEAR,

    // An imported model.

    NOT_DIRECTLY_COMPILABLE,
    DEPARTS_FROM_SOURCE,
    SCORES_BEYOND_SOURCE,
    LABELS_WOULD_MERGE,
    DIRECTION_UNKNOWN,
    PD_UNKNOWN,
    MONOTONE_NOT_INHERITED,

    // The fitted model.
    MONOTONE_BROKEN,
    SCORE_REVERSED,
    NO_BETTER_THAN_CHANCE,
    SCORES_CLAMPED,
    GAPS_WILL_BE_REFUSED,
    FEWER_BANDS,
    EMPTY_BANDS,
    INEXACT_REASONS,

    // The lender's points.
    POINTS_OUT_OF_RANGE,
    EDGES_ARE_NOT_POINTS,
    PD_OFF_SCALE,

    // The reason dictionary.
    REASONS_UNREADABLE,
    TOO_MANY_REASONS,
    DUPLICATE_REASON,
    SUPPRESSES_NOTHING,
    UNUSED_REASON,
    REASONS_MISSING,

    // The policy.
    CUTOFF_UNUSABLE,
    CUTOFF_DOUBTFUL,
    REASON_HIDDEN;

    public Problem of(String sentence) {
        return Problem.of(this, sentence);
    }

    public Problem of(Sentence sentence) {
        return Problem.of(this, sentence);
    }

    /** A refusal of the file or the table that messages call {@code file}. */
    public CompileRefusal refusal(String file, Sentence sentence) {
        return new CompileRefusal(of(sentence).inFile(file));
    }

    public CompileRefusal refusal(String file, String sentence) {
        return refusal(file, Sentence.of(sentence));
    }
}
