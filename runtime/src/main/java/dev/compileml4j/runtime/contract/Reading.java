package dev.compileml4j.runtime.contract;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an input found in a record. */
public enum Reading {
    PRESENT(null, ""),
    MISSING(null, ""),
    UNSEEN(null, ""),
    OUT_OF_RANGE(null, ""),

    REQUIRED(Code.VALUE_REQUIRED, "is missing, and the column's missing policy is reject. Supply the value"),
    NOT_A_NUMBER(Code.NOT_A_NUMBER, "must be a number. Give a plain one, or leave it empty if unknown"),
    NOT_A_BOOLEAN(Code.NOT_A_BOOLEAN, "is neither true nor false. Give true/false, t/f, yes/no, y/n or 1/0"),
    UNKNOWN_LABEL(
            Code.UNKNOWN_LABEL,
            "is an unseen category, and the column's missing policy is reject or the source model has no route for one. Give a label that it knows"),
    NUMBER_FOR_LABEL(
            Code.NUMBER_FOR_LABEL,
            "is a number that matches no label for certain. Give the label as it was written in training"),

    NOT_A_FLAG(Code.BAD_FEATURE, "must be 0 or 1, since it is a flag"),
    NOT_A_CODE(Code.BAD_FEATURE, "is the code of no category"),
    RAW_SPECIAL_VALUE(
            Code.BAD_FEATURE, "is a special code, which belongs in a record and not among features. Encode the record"),
    FLAGS_DISAGREE(
            Code.BAD_FEATURE,
            "disagrees with its flags. A gap sets the missing flag, and where one flag is set the value is empty or the"
                    + " baseline and no other flag is");

    /** The causes of a fault. The public {@code Fault.Code} has a constant of each name. */
    public enum Code {
        VALUE_REQUIRED,
        NOT_A_NUMBER,
        NOT_A_BOOLEAN,
        UNKNOWN_LABEL,
        NUMBER_FOR_LABEL,
        BAD_FEATURE
    }

    /** Takes the columns of a record that were unusual, as the public {@code Unusual}'s constructor does. */
    public interface UnusualColumns<U> {
        U of(List<String> missing, List<String> unseen, List<String> outOfRange);
    }

    private final @Nullable Code code;
    private final String complaint;

    Reading(@Nullable Code code, String complaint) {
        this.code = code;
        this.complaint = complaint;
    }

    /** Whether the record gets no decision. */
    public boolean isFault() {
        return code != null;
    }

    public Code code() {
        return Optional.ofNullable(code).orElseThrow();
    }

    /** Gathers what each input, by its position, found in one record; {@code ordinary} if nothing was unusual. */
    public static <U> U unusual(
            List<Input> inputs, Reading[] readings, int offset, U ordinary, UnusualColumns<U> unusual) {
        for (int input = 0; input < inputs.size(); input++) {
            if (readings[offset + input] != PRESENT) {
                return unusual.of(
                        MISSING.columns(inputs, readings, offset),
                        UNSEEN.columns(inputs, readings, offset),
                        OUT_OF_RANGE.columns(inputs, readings, offset));
            }
        }
        return ordinary;
    }

    private List<String> columns(List<Input> inputs, Reading[] readings, int offset) {
        List<String> columns = new ArrayList<>();
        for (int input = 0; input < inputs.size(); input++) {
            if (readings[offset + input] == this) {
                columns.add(inputs.get(input).column());
            }
        }
        return columns;
    }

    /** What is wrong with a value, to follow that value in a sentence. */
    public String complaint() {
        return complaint;
    }
}
