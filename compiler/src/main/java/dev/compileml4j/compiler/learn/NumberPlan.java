package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.binning.NumberBins;
import dev.compileml4j.stats.sample.Column;
import java.util.List;

/**
 * What is settled about a number column before any outcome is seen. The fits of all folds share it.
 *
 * @param direction +1 or -1 under a monotone constraint, and otherwise 0
 * @param shapes over the value bins
 */
record NumberPlan(NumberBins bins, double baseline, int direction, List<Shape> shapes) {
    private static final int RAMP_SEGMENTS = 6;

    static NumberPlan of(Column.Numbers column, NumberBins bins, LearnOptions options) {
        double chosen = options.baseline().getOrDefault(column.name(), bins.median());
        return new NumberPlan(
                bins,
                column.trueOrFalse() ? (chosen > 0.5 ? 1 : 0) : chosen,
                options.monotone().getOrDefault(column.name(), 0),
                Shape.rising(bins.valueBins(), RAMP_SEGMENTS));
    }
}
