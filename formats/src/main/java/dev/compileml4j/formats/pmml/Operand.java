package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.LabelSpelling;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.runtime.contract.LabelRule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.dmg.pmml.DataType;
import org.dmg.pmml.Interval;
import org.dmg.pmml.PMMLObject;
import org.jspecify.annotations.Nullable;

/**
 * A calculation, with the type of its result.
 *
 * @param labels the inputs whose label the result may be, each with what was done to its spelling
 */
record Operand(DataType type, Calculation value, Map<InputField, LabelSpelling> labels) {
    private static final Set<DataType> TYPES =
            Set.of(DataType.STRING, DataType.BOOLEAN, DataType.INTEGER, DataType.FLOAT, DataType.DOUBLE);

    Operand(DataType type, Calculation value) {
        this(type, value, Map.of());
    }

    /** Refuses dates and times. */
    static DataType typeOf(PMMLObject owner, DataType declared) {
        if (!TYPES.contains(declared)) {
            throw Markup.unsupported(owner, "dataType", declared);
        }
        return declared;
    }

    /** What a text of the file means in a type. An absent one is missing. */
    static Datum constant(PMMLObject owner, @Nullable Object written, DataType type) {
        if (written == null) {
            return Datum.missing();
        }
        String text = written.toString();
        if (type == DataType.STRING) {
            return new Datum.Text(text);
        }
        Optional<Boolean> truth = type == DataType.BOOLEAN ? LabelRule.truth(text) : Optional.empty();
        return truth.map(Datum::of)
                .orElseGet(() -> new Datum.Known(rounded(Markup.number(owner, written, "value"), type)));
    }

    static double rounded(double number, DataType type) {
        return type == DataType.FLOAT ? (float) number : number;
    }

    static ValueSet numbersIn(Interval interval, DataType type) {
        String closure =
                Markup.required(interval, interval.getClosure(), "closure").value();
        ValueSet numbers = ValueSet.ALL;
        if (interval.getLeftMargin() != null) {
            double low = constant(interval, interval.getLeftMargin(), type).number();
            numbers = closure.startsWith("open") ? ValueSet.above(low) : ValueSet.atLeast(low);
        }
        if (interval.getRightMargin() != null) {
            double high = constant(interval, interval.getRightMargin(), type).number();
            numbers = numbers.and(closure.endsWith("Open") ? ValueSet.below(high) : ValueSet.atMost(high));
        }
        return numbers;
    }

    /** Whether the result is one of some constants of its own type; missing if it is missing. */
    Calculation isOneOf(PMMLObject asker, List<String> constants) {
        if (type != DataType.STRING) {
            // A constant such as "?" may stand among the numbers, and equals none of them.
            return isIn(
                    asker,
                    ValueSet.of(constants.stream()
                            .filter(text -> !Double.isNaN(Markup.numberOrNaN(text))
                                    || (type == DataType.BOOLEAN
                                            && LabelRule.truth(text).isPresent())
                                    || text.chars().anyMatch(Character::isDigit))
                            .mapToDouble(text -> constant(asker, text, type).number())
                            .toArray()));
        }
        Set<String> texts = Set.copyOf(constants);
        ValueSet asNumbers = labels.isEmpty()
                ? ValueSet.of(constants.stream()
                        .mapToDouble(Markup::numberOrNaN)
                        .filter(Double::isFinite)
                        .toArray())
                : ValueSet.NONE;
        Map<InputField, ValueSet> codes = new HashMap<>(2);
        labels.forEach((field, spelling) -> codes.put(field, field.codesOf(constants, spelling, asker)));
        return inputs -> {
            Datum given = value.of(inputs);
            if (given instanceof Datum.Label label) {
                return Datum.of(inputs.isIn(label.field(), codes.getOrDefault(label.field(), ValueSet.NONE)));
            }
            return given instanceof Datum.Text text
                    ? Datum.of(texts.contains(text.text()))
                    : given.isIn(asNumbers, inputs);
        };
    }

    Calculation isIn(PMMLObject asker, ValueSet numbers) {
        Calculation number = number(asker);
        return inputs -> number.of(inputs).isIn(numbers, inputs);
    }

    /** The calculation, for a use that needs a number. */
    Calculation number(PMMLObject asker) {
        if (type == DataType.STRING) {
            throw Markup.unsupported(asker, "takes a text for a number");
        }
        return value;
    }

    /** This operand, with a constant in place of a missing result. */
    Operand orElse(PMMLObject owner, @Nullable Object written) {
        Datum other = constant(owner, written, type);
        return other.isMissing()
                ? this
                : with(inputs -> {
                    Datum given = value.of(inputs);
                    return given.isMissing() ? other : given;
                });
    }

    Operand with(Calculation other) {
        return new Operand(type, other, labels);
    }

    Operand castTo(PMMLObject owner, @Nullable DataType declared) {
        if (declared == null || typeOf(owner, declared) == type) {
            return this;
        }
        if (type == DataType.STRING || declared == DataType.STRING) {
            throw Markup.unsupported(owner, "converts between a text and a number");
        }
        if (declared == DataType.DOUBLE || type == DataType.BOOLEAN) {
            return new Operand(declared, value);
        }
        return new Operand(declared, inputs -> {
            Datum given = value.of(inputs);
            if (declared == DataType.FLOAT && given instanceof Datum.Varying varying) {
                return varying.then(number -> (float) number);
            }
            if (given.isMissing()) {
                return given;
            }
            double number = given.number();
            boolean fits = declared == DataType.FLOAT
                    || (declared == DataType.INTEGER ? number == Math.rint(number) : number == 0 || number == 1);
            if (!fits) {
                throw new Halt.Invalid();
            }
            return new Datum.Known(rounded(number, declared));
        });
    }
}
