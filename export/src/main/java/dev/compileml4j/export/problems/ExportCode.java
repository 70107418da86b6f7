package dev.compileml4j.export.problems;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;

/** Why an artifact cannot be written as a query, a program or a scorecard. */
public enum ExportCode {
    EXPLAIN_NOT_EXACT,

    SQL_NAME_CLASH,
    SQL_TEXT_UNSUPPORTED,
    SQL_NAME_UNSUPPORTED,
    SQL_NO_SUCH_INPUT,
    SQL_TOO_LARGE,

    ONNX_INPUT_UNSUPPORTED,
    ONNX_TOO_LARGE,

    PMML_TEXT_UNSUPPORTED,
    PMML_NOT_EXACT,

    BAD_PROGRAM_ID,
    TEXT_HAS_NUL,
    REASON_CODE_NOT_ASCII,
    MESSAGE_TOO_LONG,
    PROGRAM_TOO_LARGE,
    SCORECARD_NOT_EXACT,
    SCORECARD_TOO_LARGE;

    public ExportRefusal refusal(Sentence sentence) {
        return new ExportRefusal(Problem.of(this, sentence));
    }

    public ExportRefusal refusal(String sentence) {
        return refusal(Sentence.of(sentence));
    }
}
