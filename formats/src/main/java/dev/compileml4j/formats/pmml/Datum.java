package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.ValueSet;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The value of a field, a predicate or an expression. True is the number 1, and false is 0. */
sealed interface Datum {
    /** No value, which for a predicate is the standard's UNKNOWN. */
    record Missing() implements Datum {}

    record Known(double number) implements Datum {}

    record Text(String text) implements Datum {}

    /** Whichever label an input has. */
    record Label(InputField field) implements Datum {}

    /**
     * Whichever number an input has, in a region of many.
     *
     * @param monotone what was done to it since; null for nothing
     */
    record Varying(InputField field, @Nullable DoubleUnaryOperator monotone) implements Datum {
        Varying then(DoubleUnaryOperator next) {
            return new Varying(field, monotone == null ? next : monotone.andThen(next));
        }
    }

    static Datum of(boolean truth) {
        return new Known(truth ? 1 : 0);
    }

    static Datum missing() {
        return new Missing();
    }

    default boolean isMissing() {
        return this instanceof Missing;
    }

    default boolean isTrue() {
        return this instanceof Known known && known.number == 1;
    }

    /** The one number that this is, or NaN if it is missing. */
    default double number() {
        if (this instanceof Varying varying) {
            throw new Halt.NoTable("it calculates with the value of " + varying.field.name());
        }
        return Double.NaN;
    }

    /** Whether this number is in a set; missing if it is missing itself. */
    default Datum isIn(ValueSet numbers, InputValues inputs) {
        if (this instanceof Varying varying) {
            DoubleUnaryOperator done = varying.monotone;
            return of(inputs.isIn(varying.field, done == null ? numbers : numbers.before(done)));
        }
        return isMissing() ? this : of(numbers.contains(number()));
    }
}
