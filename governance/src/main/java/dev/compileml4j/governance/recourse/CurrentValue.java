package dev.compileml4j.governance.recourse;

import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * What a record holds in one column.
 *
 * @param shown a number, a label, true or false, or null for a gap
 * @param number the number as it is written, so that a special code is itself; NaN for a gap or a label
 */
record CurrentValue(Json shown, double number) {
    private static final double MAX_EXACT_WHOLE = 0x1p53;

    /** Of a record that the runtime accepts, and these are its features. */
    static CurrentValue of(Row record, Input input, double[] features) {
        String text = record.text(input.column()).orElse("");
        if (input instanceof Input.TextCategory category) {
            Json label = label(category, features[input.feature()]).orElse(Json.of(text));
            boolean gap = Double.isNaN(features[input.feature()])
                    && LabelRule.MISSING_KEYS.contains(category.rule().key(text));
            return new CurrentValue(gap ? Json.NULL : label, Double.NaN);
        }
        Input withoutCodes = new Input.Numeric(
                input.column(), 0, OptionalInt.empty(), List.of(), input.form(), Optional.empty(), Optional.empty());
        double[] written = new double[1];
        new Encoder(withoutCodes, 0, false).putText(text, written);
        return new CurrentValue(Double.isNaN(written[0]) ? Json.NULL : json(written[0]), written[0]);
    }

    /** The known label that has this code. */
    static Optional<Json> label(Input.Category category, double code) {
        int position = category.code((int) code) == code ? (int) code : (int) code - 1;
        boolean known = position >= 0 && position < category.size() && category.code(position) == code;
        if (!known) {
            return Optional.empty();
        }
        if (category instanceof Input.TextCategory text) {
            String label = text.labels().get(position);
            return Optional.of(text.isBoolean() ? Json.of(LabelRule.truth(label).orElseThrow()) : Json.of(label));
        }
        return Optional.of(json(((Input.NumericCategory) category).values().get(position)));
    }

    /** A whole number has no fraction. JSON has no infinity, so that is the text that a record may give for it. */
    static Json json(double number) {
        if (Double.isInfinite(number)) {
            return Json.of(ShortestDouble.plain(number));
        }
        return number == Math.rint(number) && Math.abs(number) <= MAX_EXACT_WHOLE
                ? Json.of((long) number)
                : Json.of(number);
    }

    /** Empty for anything but a finite number. */
    static OptionalDouble number(Json value) {
        if (value instanceof Json.Int whole) {
            return OptionalDouble.of((double) whole.value());
        }
        return value instanceof Json.Real real ? OptionalDouble.of(real.value()) : OptionalDouble.empty();
    }

    /** A value that is no gap, as a table's cell would hold it. */
    static String text(Json value) {
        if (value instanceof Json.Real real) {
            return ShortestDouble.plain(real.value());
        }
        return value instanceof Json.Text text ? text.value() : JsonWriter.compact(value);
    }
}
