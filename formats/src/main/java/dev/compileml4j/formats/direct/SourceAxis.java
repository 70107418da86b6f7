package dev.compileml4j.formats.direct;

import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.runtime.contract.Input;
import java.util.BitSet;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * How one of a source's features lies on the artifact's feature of the same column. A gap and a missing code put that
 * feature at its baseline, and are told from it by their flags.
 */
public final class SourceAxis {
    private final SourceFeature feature;
    private final double baseline;
    private final List<Double> missingCodes;
    private final Function<ValueSet, ValueSet> translation;

    private SourceAxis(
            SourceFeature feature,
            double baseline,
            List<Double> missingCodes,
            Function<ValueSet, ValueSet> translation) {
        this.feature = feature;
        this.baseline = baseline;
        this.missingCodes = List.copyOf(missingCodes);
        this.translation = translation;
    }

    /**
     * A feature that holds the number itself. A number for which the source has no prediction counts as the nearest one
     * below that has, or else the nearest above.
     *
     * @param missingCodes those that will have flags
     * @param rounding gives the threshold to write for a cut
     */
    public static SourceAxis ofNumbers(
            SourceRoutes routes, int index, double baseline, List<Double> missingCodes, DoubleUnaryOperator rounding) {
        SourceFeature feature = routes.source().features().get(index);
        // A code's own value never reaches the feature. Its neighbours that round to it as a float32 still do.
        double[] flagged = feature.float32()
                ? new double[0]
                : missingCodes.stream().mapToDouble(Double::doubleValue).toArray();
        ValueSet ordinary = routes.scoredValues(index).and(ValueSet.of(flagged).complement());
        return new SourceAxis(feature, baseline, missingCodes, values -> {
            ValueSet filled = values.filledBeyond(ordinary);
            // An artifact has no infinite threshold, and nothing but minus infinity lies below this one.
            return (feature.float32() ? filled.beforeFloatRounding() : filled)
                    .withCuts(cut -> rounding.applyAsDouble(Math.max(cut, -Double.MAX_VALUE)));
        });
    }

    /** A feature that holds a category's code, given the source's value for each code. */
    public static SourceAxis ofCodes(
            SourceFeature feature, List<Double> valueOfCode, double baseline, DoubleUnaryOperator rounding) {
        return new SourceAxis(feature, baseline, List.of(), values -> {
            double[] cuts = IntStream.range(1, valueOfCode.size())
                    .filter(code ->
                            values.contains(valueOfCode.get(code - 1)) != values.contains(valueOfCode.get(code)))
                    .mapToDouble(code -> rounding.applyAsDouble(code - 0.5))
                    .toArray();
            return ValueSet.flippingAt(values.contains(valueOfCode.get(0)), cuts);
        });
    }

    /** The features in which some split sends a gap another way than the baseline, so that it needs a flag. */
    public static BitSet separatingGaps(SourceRoutes routes, List<SourceAxis> axes) {
        BitSet separating = new BitSet();
        routes.source().splits().forEach(split -> {
            int feature = split.feature();
            if (routes.scoresGap(feature) && !separating.get(feature)) {
                SourceAxis axis = axes.get(feature);
                ValueSet left = axis.translate(FeatureValues.goingLeft(split));
                separating.set(feature, left.contains(axis.baseline) != split.missingLeft());
            }
        });
        return separating;
    }

    public double baseline() {
        return baseline;
    }

    public List<Double> missingCodes() {
        return missingCodes;
    }

    /** The values of the artifact's own feature that stand for these, while no flag is set. */
    ValueSet translate(FeatureValues values) {
        return translation.apply(values.present());
    }

    /** The input's flags that stand for something among these values, or else those that stand for something outside. */
    List<Integer> flags(Input input, FeatureValues values, boolean among) {
        IntStream special = input.specialValues().stream()
                .filter(code -> values.present().contains(feature.rounded(code.value())) == among)
                .flatMapToInt(code -> code.flag().stream());
        return IntStream.concat(values.gap() == among ? input.missingFlag().stream() : IntStream.empty(), special)
                .boxed()
                .toList();
    }
}
