package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.stats.binning.BinnedColumn;
import dev.compileml4j.stats.binning.BinningRules;
import dev.compileml4j.stats.binning.CategoryBins;
import dev.compileml4j.stats.binning.FoldedData;
import dev.compileml4j.stats.binning.NumberBins;
import dev.compileml4j.stats.logistic.RowBins;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Folds;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * What is settled about a column before any outcome is seen. The fits of all folds share it.
 *
 * @param cases by bin, over all the folds, so that every fit knows which bins the final model may have
 * @param direction the modeller's: +1 or -1 for monotone and 0 for free. Absent if the held-out folds decide
 * @param baseline the modeller's own, or the median; unused for a category
 * @param handCell by value bin, the position of the modeller's own bin or group that holds it, or {@link #AUTOMATIC}
 * @param inStatedPair whether the modeller named it in a pair
 */
@SuppressWarnings("ArrayRecordComponent") // Plans are never compared, and nobody changes their arrays.
record ColumnPlan(
        Column column,
        BinnedColumn bins,
        double[] cases,
        OptionalInt direction,
        double baseline,
        int[] handCell,
        boolean inStatedPair,
        LearnOptions options) {
    static final int AUTOMATIC = -1;

    /** The correlation of near copies, and the share of the rows in which both must have a value. */
    private static final double NEAR_COPY = 0.95;

    static ColumnPlan of(Column column, FoldedData data, LearnOptions options) {
        Folds folds = data.folds();
        ColumnDesign design = options.design().column(column.name());
        BinnedColumn bins = bins(column, data, options);
        double[] cases = new double[bins.bins()];
        for (int row = 0; row < folds.rows(); row++) {
            cases[bins.binOfRow().at(row)] += folds.cases()[row];
        }
        Integer stated = options.monotone().get(column.name());
        boolean quantity = column instanceof Column.Numbers numbers && !numbers.trueOrFalse();
        OptionalInt direction = stated != null
                ? OptionalInt.of(stated)
                : quantity && design.points().isEmpty() ? OptionalInt.empty() : OptionalInt.of(0);
        double baseline = bins instanceof NumberBins numbers
                ? options.baseline().getOrDefault(column.name(), numbers.median())
                : 0;
        int[] handCell = IntStream.range(0, bins.valueBins())
                .map(bin -> bins instanceof CategoryBins labels
                        ? groupOf(bin, labels, column, design.groups())
                        : design.cuts().isPresent() ? bin : AUTOMATIC)
                .toArray();
        boolean inStatedPair = options.design().pairs().stream()
                .flatMap(List::stream)
                .anyMatch(pair ->
                        pair.first().equals(column.name()) || pair.second().equals(column.name()));
        return new ColumnPlan(
                column,
                bins,
                cases,
                direction,
                quantity ? baseline : baseline > 0.5 ? 1 : 0,
                handCell,
                inStatedPair,
                options);
    }

    private static BinnedColumn bins(Column column, FoldedData data, LearnOptions options) {
        Folds folds = data.folds();
        BinningRules rules = options.trees().binning();
        if (column instanceof Column.Numbers numbers) {
            Optional<List<Double>> cuts = options.design().column(column.name()).cuts();
            if (cuts.isPresent()) {
                return NumberBins.at(cuts.get(), numbers, folds);
            }
            if (options.design().scorecard() && !numbers.trueOrFalse()) {
                return NumberBins.round(numbers, folds, rules);
            }
        }
        return BinnedColumn.of(column, data, rules);
    }

    private static int groupOf(int bin, CategoryBins bins, Column column, List<List<String>> groups) {
        if (bin >= bins.labels()) {
            return AUTOMATIC;
        }
        int row = bins.exampleRow(bin);
        Predicate<String> isLabel = column instanceof Column.Labels text
                ? label -> LabelRule.STANDARD
                        .key(label)
                        .equals(LabelRule.STANDARD.key(text.labels().get(text.labelOfRow()[row])))
                : label -> Double.parseDouble(label)
                        == ((Column.Codes) column).values().get(row);
        return IntStream.range(0, groups.size())
                .filter(group -> groups.get(group).stream().anyMatch(isLabel))
                .findFirst()
                .orElse(AUTOMATIC);
    }

    String name() {
        return column.name();
    }

    ColumnDesign design() {
        return options.design().column(column.name());
    }

    /** Of a bin that is held apart. */
    Treatment treatment(int bin) {
        if (bin < bins.bins() - 1) {
            return design().treatmentOf(((NumberBins) bins).specialValues().get(bin - bins.valueBins()));
        }
        return options.trees().binning().rejectMissing() ? Treatment.Rule.REJECT : design().missing();
    }

    /** The log-odds of the points that the modeller fixed for a bin, if any. */
    OptionalDouble fixedLogOdds(int bin) {
        OptionalInt points = OptionalInt.empty();
        if (bin >= bins.valueBins()) {
            points = treatment(bin) instanceof Treatment.FixedPoints fixed ? OptionalInt.of(fixed.points()) : points;
        } else if (handCell[bin] != AUTOMATIC && !design().points().isEmpty()) {
            points = OptionalInt.of(design().points().get(handCell[bin]));
        }
        return points.stream()
                .mapToDouble(whole ->
                        -whole * options.design().points().orElseThrow().logOddsPerPoint())
                .findFirst();
    }

    /** Whether a bin that is held apart is scored by a rule on the ordinary values, and not by its own outcomes. */
    boolean followsRule(int bin) {
        return treatment(bin) == Treatment.Rule.NEUTRAL || treatment(bin) == Treatment.Rule.WORST;
    }

    /** Whether two numbers put the rows in nearly the same order, or its reverse. A card with both could give them opposite signs. */
    boolean isNearCopyOf(ColumnPlan other) {
        if (!(bins instanceof NumberBins && other.bins instanceof NumberBins)) {
            return false;
        }
        RowBins own = bins.binOfRow();
        RowBins others = other.bins.binOfRow();
        // Bins hold similar numbers of rows, so the correlation of their positions is near that of the ranks.
        long rows = 0;
        long x = 0;
        long y = 0;
        long xx = 0;
        long yy = 0;
        long xy = 0;
        for (int row = 0; row < own.rows(); row++) {
            if (own.at(row) < bins.valueBins() && others.at(row) < other.bins.valueBins()) {
                rows++;
                x += own.at(row);
                y += others.at(row);
                xx += (long) own.at(row) * own.at(row);
                yy += (long) others.at(row) * others.at(row);
                xy += (long) own.at(row) * others.at(row);
            }
        }
        double covariance = xy - (double) x * y / rows;
        double variances = (xx - (double) x * x / rows) * (yy - (double) y * y / rows);
        return rows >= NEAR_COPY * own.rows() && covariance * covariance > NEAR_COPY * NEAR_COPY * variances;
    }

    /** Whether the modeller wants it in the model, whatever it adds. */
    boolean isRequired() {
        return design().hasOwnBins() || inStatedPair;
    }

    /** An interaction would take away from fixed points, and blur a rule for gaps, so nobody gets one unasked. */
    boolean mayInteract() {
        return isLeftToTheLearner() || (inStatedPair && design().points().isEmpty());
    }

    /** Whether all its values are fitted, with no fixed points and no rule for its gaps or special codes. */
    boolean isLeftToTheLearner() {
        return design().points().isEmpty()
                && IntStream.range(bins.valueBins(), bins.bins()).noneMatch(this::followsRule);
    }

    /** How far above a whole-number code, or a flag's 0, its cut lies. */
    double cutAboveCode(int code) {
        return code + (options.trees().binning().thresholdDecimals().orElse(1) > 0 ? 0.5 : 0);
    }
}
