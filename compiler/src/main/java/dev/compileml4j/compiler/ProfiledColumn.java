package dev.compileml4j.compiler;

import dev.compileml4j.runtime.InputColumn;
import java.util.List;
import java.util.Optional;

/**
 * One column of a {@link DataProfile}, as the compiler reads it.
 *
 * @param unit a number's, such as {@code %}
 * @param specialValues a number's codes that are no quantities
 * @param distinctValues without gaps and special codes
 * @param range a number's least and greatest ordinary value
 * @param trend a number's
 * @param informationValue the sum over its bins, or where many labels were grouped by their outcomes, the smaller sum that
 *     those bins can be expected to have on fresh rows
 */
public record ProfiledColumn(
        String name,
        InputColumn.Type type,
        Optional<String> unit,
        long missingRows,
        List<Double> specialValues,
        int distinctValues,
        Optional<InputColumn.Range> range,
        Optional<Trend> trend,
        double informationValue,
        List<ProfiledBin> bins) {
    /** Copies the lists. */
    public ProfiledColumn {
        specialValues = List.copyOf(specialValues);
        bins = List.copyOf(bins);
    }

    /** How the bad rate goes as a number rises. */
    public enum Trend {
        /** It rises. */
        RISING,
        /** It falls. */
        FALLING,
        /** It clearly does both. */
        TURNING,
        /** It changes by no more than chance would make it. */
        UNCLEAR
    }

    /** The plain sum over the bins, which is more than {@link #informationValue} only for a column of many labels. */
    public double informationValueOfBins() {
        return informationValueOf(bins);
    }

    static double informationValueOf(List<ProfiledBin> bins) {
        return bins.stream()
                .flatMap(bin -> bin.outcomes().stream())
                .mapToDouble(ProfiledBin.Outcomes::informationValue)
                .reduce(0, Double::sum);
    }
}
