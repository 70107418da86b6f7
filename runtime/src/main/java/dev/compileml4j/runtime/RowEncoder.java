package dev.compileml4j.runtime;

import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Hands a row's values to the artifact's encoders, and gathers what they find. */
record RowEncoder(List<Input> inputs, List<Encoder> encoders) {
    private static final int SHOWN_CHARS = 60;

    /** No label has more zeros, and writing out 1e999999999 would exhaust the memory. */
    private static final int MAX_PLAIN_SCALE = 400;

    /**
     * Fills {@code features}.
     *
     * @throws RowException with every fault of the row
     */
    Unusual encode(Row row, double[] features) {
        Reading[] readings = new Reading[inputs.size()];
        List<Fault> faults = new ArrayList<>();
        for (int i = 0; i < readings.length; i++) {
            String column = inputs.get(i).column();
            Row.Value value = row.get(column);
            if (value == null) {
                String message =
                        "the row has no \"" + column + "\". Give it a value, or say that it is missing with null";
                faults.add(new Fault(Fault.Code.ABSENT, column, message));
            } else if (value instanceof Row.Unsupported other) {
                String message =
                        "\"" + column + "\" has the type " + other.type() + ". Give a number, a boolean or text";
                faults.add(new Fault(Fault.Code.UNSUPPORTED_TYPE, column, message));
            } else {
                readings[i] = put(value, encoders.get(i), features);
                if (readings[i].isFault()) {
                    faults.add(fault(inputs.get(i), value, readings[i]));
                }
            }
        }
        if (!faults.isEmpty()) {
            throw new RowException(faults);
        }
        return Reading.unusual(inputs, readings, 0, Unusual.NONE, Unusual::new);
    }

    private static Fault fault(Input input, Row.Value value, Reading reading) {
        String unit = reading == Reading.NOT_A_NUMBER ? input.form().unit() : "";
        String message = "\"" + input.column() + "\"" + shown(value) + reading.complaint();
        return Fault.of(reading, input.column(), unit.isEmpty() ? message : message + ". It is counted in " + unit);
    }

    private static Reading put(Row.Value value, Encoder encoder, double[] features) {
        if (value instanceof Row.Real real) {
            return encoder.putNumber(real.value(), features);
        }
        if (value instanceof Row.Exact exact && !(encoder.input() instanceof Input.TextCategory)) {
            double nearest = exact.value().doubleValue();
            return Double.isInfinite(nearest) ? Reading.NOT_A_NUMBER : encoder.putNumber(nearest, features);
        }
        return encoder.putText(text(value), features);
    }

    static String text(Row.Value value) {
        if (value instanceof Row.Exact exact) {
            BigDecimal number = exact.value();
            return Math.abs((long) number.scale()) <= MAX_PLAIN_SCALE ? number.toPlainString() : number.toString();
        }
        if (value instanceof Row.Real real) {
            return Double.isNaN(real.value()) ? "" : ShortestDouble.plain(real.value());
        }
        return value instanceof Row.Truth truth ? String.valueOf(truth.value()) : ((Row.Text) value).text();
    }

    private static String shown(Row.Value value) {
        String text = text(value).replaceAll("\\p{Cc}", " ");
        if (text.isEmpty()) {
            return " ";
        }
        return ": \"" + (text.length() > SHOWN_CHARS ? text.substring(0, SHOWN_CHARS) + "..." : text) + "\" ";
    }
}
