package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.ValueSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a calculation asks about the inputs. It is one record, or a {@link RecordRegion} of many. So the standard's rules are
 * written once, and serve both to score a record and to find a model's table.
 */
abstract class InputValues {
    private @Nullable Map<Calculation, Datum> results;

    /** One record, as a value for each input, with NaN for a gap. */
    static InputValues of(double[] row) {
        return new InputValues() {
            @Override
            boolean lacks(InputField field) {
                return Double.isNaN(row[field.index()]) || field.asMissing().contains(row[field.index()]);
            }

            @Override
            boolean isIn(InputField field, ValueSet values) {
                return values.contains(row[field.index()]);
            }

            @Override
            Datum number(InputField field) {
                return new Datum.Known(row[field.index()]);
            }
        };
    }

    /** Whether the input is missing, or has a value that counts as missing. */
    abstract boolean lacks(InputField field);

    /** Whether an input that is not lacking has one of these values. */
    abstract boolean isIn(InputField field, ValueSet values);

    /** The value of a numeric input that is not lacking. */
    abstract Datum number(InputField field);

    /** The position of the first condition that is true, or the count of them if none is. */
    int firstTrue(List<Calculation> conditions) {
        int at = 0;
        while (at < conditions.size() && !conditions.get(at).of(this).isTrue()) {
            at++;
        }
        return at;
    }

    final Datum remember(Calculation calculation) {
        Map<Calculation, Datum> known = results == null ? new HashMap<>() : results;
        results = known;
        Datum result = known.get(calculation);
        if (result == null) {
            result = calculation.of(this);
            known.put(calculation, result);
        }
        return result;
    }
}
