package dev.compileml4j.export.pmml;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.Arrays;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import org.dmg.pmml.DataField;
import org.dmg.pmml.DataType;
import org.dmg.pmml.OpType;
import org.dmg.pmml.Value;

/**
 * Declares a column of numbers.
 *
 * <p>A 4-byte float means its shortest decimal, but an engine widens it before the scorecard sees it: 22.2f arrives as
 * 22.200000762939453, beyond a cut at 22.2. Such a double is declared invalid, so that the record fails.
 */
final class NumberField {
    private NumberField() {}

    /**
     * The column's field.
     *
     * @param edges the cuts and the codes, ascending
     * @param lineOf gives equal results for numbers that are scored alike
     */
    static DataField of(Input input, double baseline, double[] edges, DoubleFunction<?> lineOf) {
        DataField field = new DataField(input.column(), OpType.CONTINUOUS, DataType.DOUBLE);
        // Words such as NA are left to fail. Listed here, they cost JPMML an exception for every value that it reads.
        field.addValues(new Value("NaN").setProperty(Value.Property.MISSING));
        if (!trainedOnWidenedFloats(input, baseline)) {
            Arrays.stream(edges)
                    .map(edge -> (float) edge)
                    .filter(NumberField::isWidenedFloat)
                    .filter(widened -> !isAtAnEdge(widened, edges))
                    .filter(widened -> !lineOf.apply(widened).equals(lineOf.apply(meaning(widened))))
                    .distinct()
                    .forEach(widened -> field.addValues(
                            new Value(PmmlMarkup.decimal(widened)).setProperty(Value.Property.INVALID)));
        }
        return field;
    }

    /** Then such doubles are the column's ordinary values. */
    private static boolean trainedOnWidenedFloats(Input input, double baseline) {
        DoubleStream ends =
                input.range().stream().flatMapToDouble(range -> DoubleStream.of(range.least(), range.greatest()));
        return DoubleStream.concat(DoubleStream.of(baseline), ends).anyMatch(NumberField::isWidenedFloat);
    }

    /** A whole number never counts, since it is as likely to be a count or an amount. */
    private static boolean isWidenedFloat(double value) {
        return (float) value == value && value != Math.rint(value) && meaning(value) != value;
    }

    private static double meaning(double widened) {
        return ShortestDouble.decimalOf((float) widened);
    }

    /** The model itself names this very double. */
    private static boolean isAtAnEdge(double value, double[] edges) {
        return DoubleStream.of(Math.nextDown(value), value, Math.nextUp(value))
                .anyMatch(near -> Arrays.binarySearch(edges, near) >= 0);
    }
}
