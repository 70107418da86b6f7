package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.binning.BinnedColumn;
import dev.compileml4j.stats.binning.BinningRules;
import dev.compileml4j.stats.binning.CategoryBins;
import dev.compileml4j.stats.binning.NumberBins;
import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.GradientSums;
import dev.compileml4j.stats.sample.Column;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A column's own effect, by bin. A bin held apart moves with the baseline, as its rows will when they are imputed, until
 * its residuals show that it deserves a flag.
 */
abstract sealed class ColumnTable extends BoostedTable permits NumberTable, CategoryTable {
    /** The chi-square, on one degree of freedom, that earns a flag. */
    private static final double FLAG_GAIN = 6;

    private final String name;
    private final BinnedColumn column;
    private final boolean[] flagged;
    private final int flaggableBins;

    /** How far above a whole-number code, or a flag's 0, its cut lies. */
    private final double codeGap;

    ColumnTable(String name, BinnedColumn column, BinningRules rules) {
        super(column.bins());
        this.name = name;
        this.column = column;
        flagged = new boolean[column.bins()];
        flaggableBins = rules.rejectMissing() ? column.bins() - 1 : column.bins();
        codeGap = rules.thresholdDecimals().orElse(1) > 0 ? 0.5 : 0;
    }

    /** Makes an empty table for each fit that asks. */
    static Supplier<ColumnTable> maker(Column column, BinnedColumn bins, LearnOptions options) {
        BinningRules rules = options.trees().binning();
        if (bins instanceof CategoryBins categories) {
            return () -> new CategoryTable(column.name(), categories, rules);
        }
        NumberTable.NumberPlan plan = NumberTable.NumberPlan.of((Column.Numbers) column, (NumberBins) bins, options);
        return () -> new NumberTable(column.name(), plan, rules);
    }

    /** The value bin that imputed rows fall in, or -1 while that is not known. */
    abstract int baselineBin();

    /** The column's own feature. */
    abstract CellAxis axis();

    /** The next change to each value bin, give or take a constant. */
    abstract double[] proposeForValues(GradientHistogram valueBins, double dispersion);

    String name() {
        return name;
    }

    double cutAboveCode(int code) {
        return code + codeGap;
    }

    BinnedColumn column() {
        return column;
    }

    List<CellAxis> flags() {
        return IntStream.range(column.valueBins(), column.bins())
                .filter(bin -> flagged[bin])
                .mapToObj(bin -> CellAxis.flag(column, bin, cutAboveCode(0)))
                .toList();
    }

    /** Sums bins into the value bins that move them; flagged bins move by themselves. */
    GradientHistogram byValueBin(GradientHistogram histogram) {
        int[] mover = IntStream.range(0, column.bins()).map(this::moverOf).toArray();
        return histogram.regroup(mover, column.valueBins());
    }

    private int moverOf(int bin) {
        if (bin < column.valueBins()) {
            return bin;
        }
        return flagged[bin] ? -1 : baselineBin();
    }

    @Override
    final char[] cellOfRow(char[] scratch) {
        return column.binOfRow();
    }

    @Override
    final double[] propose(GradientHistogram histogram, double dispersion) {
        GradientSums total = histogram.total();
        double[] step = new double[column.bins()];
        for (int bin = column.valueBins(); bin < flaggableBins; bin++) {
            GradientSums contrast = histogram.at(bin).against(total);
            flagged[bin] |= contrast.gain() > FLAG_GAIN * dispersion;
            if (flagged[bin]) {
                step[bin] = Blend.rate(Blend.logRatio(contrast.gain(), dispersion)) * contrast.step();
            }
        }
        GradientHistogram byValueBin = byValueBin(histogram);
        double[] valueSteps = byValueBin.centred(proposeForValues(byValueBin, dispersion));
        for (int bin = 0; bin < step.length; bin++) {
            int mover = moverOf(bin);
            step[bin] += mover < 0 ? 0 : valueSteps[mover];
        }
        return step;
    }
}
