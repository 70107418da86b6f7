package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.ValueSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A predicate on at most one field, in PMML's three-valued logic.
 *
 * @param field null for a constant
 * @param holds the present values for which it is true
 */
record FieldCondition(@Nullable InputField field, ValueSet holds, Truth whenMissing) {
    static final FieldCondition TRUE = new FieldCondition(null, ValueSet.ALL, Truth.TRUE);
    static final FieldCondition FALSE = new FieldCondition(null, ValueSet.NONE, Truth.FALSE);

    /** In this order, "and" is the lesser of two and "or" the greater. */
    enum Truth {
        FALSE,
        UNKNOWN,
        TRUE;

        static Truth of(boolean value) {
            return value ? TRUE : FALSE;
        }
    }

    /** The different fields that some conditions test, in order. */
    static List<InputField> fields(List<FieldCondition> conditions) {
        return conditions.stream()
                .flatMap(condition -> Stream.ofNullable(condition.field))
                .distinct()
                .toList();
    }

    FieldCondition and(FieldCondition other) {
        Truth lesser = whenMissing.compareTo(other.whenMissing) < 0 ? whenMissing : other.whenMissing;
        return new FieldCondition(fieldOfEither(other), holds.and(other.holds), lesser);
    }

    FieldCondition or(FieldCondition other) {
        Truth greater = whenMissing.compareTo(other.whenMissing) > 0 ? whenMissing : other.whenMissing;
        return new FieldCondition(fieldOfEither(other), holds.or(other.holds), greater);
    }

    /** This condition, with another that decides where this one is unknown. */
    FieldCondition withSurrogate(FieldCondition other) {
        return new FieldCondition(
                fieldOfEither(other), holds, whenMissing == Truth.UNKNOWN ? other.whenMissing : whenMissing);
    }

    private @Nullable InputField fieldOfEither(FieldCondition other) {
        return field != null ? field : other.field;
    }
}
