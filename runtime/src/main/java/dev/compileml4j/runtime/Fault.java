package dev.compileml4j.runtime;

import dev.compileml4j.runtime.contract.Reading;
import java.io.Serializable;

/**
 * One reason why a record gets no decision.
 *
 * @param field the column or feature at fault; empty if the fault is in the record as a whole
 * @param message for people, with the field's name. Its wording may change
 */
public record Fault(Code code, String field, String message) implements Serializable {
    /** The cause, for programs. */
    public enum Code {
        /** The record as a whole is unusable: not a JSON object, or the wrong number of features. */
        MALFORMED,
        /** The record does not name an input, not even as missing. */
        ABSENT,
        /** The value is missing, and the input is {@linkplain InputColumn#required required}. */
        VALUE_REQUIRED,
        /** The value is of a type that no input takes, such as a list. */
        UNSUPPORTED_TYPE,
        /** A number was expected. */
        NOT_A_NUMBER,
        /** True or false was expected. */
        NOT_A_BOOLEAN,
        /** The label is unknown, and the artifact's missing policy is reject or its source has no route for one. */
        UNKNOWN_LABEL,
        /** A number stands where a label belongs, and could be a code or a label that lost its zeros. */
        NUMBER_FOR_LABEL,
        /** A numeric feature has a value that no record could have given. */
        BAD_FEATURE
    }

    static Fault of(Reading reading, String field, String message) {
        return new Fault(Code.valueOf(reading.code().name()), field, message);
    }
}
