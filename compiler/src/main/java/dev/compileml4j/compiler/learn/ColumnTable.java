package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.stats.binning.BinnedColumn;
import dev.compileml4j.stats.binning.CategoryBins;
import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.GradientSums;
import dev.compileml4j.stats.logistic.RowCells;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A column's own effect, by bin. A bin held apart moves with the baseline, as its rows will when they are imputed, until
 * its residuals show that it deserves a flag.
 */
abstract sealed class ColumnTable extends BoostedTable permits NumberTable, CategoryTable {
    /** The chi-square, on one degree of freedom, that earns a flag. */
    private static final double FLAG_GAIN = 6;

    private static final int BY_ITSELF = -1;

    private final ColumnPlan plan;
    private final SizeLimits limits;
    private final boolean[] flagged;

    /** By value bin, the first of those that move as one: a group of labels, or all whose points are fixed. */
    private final int[] leader;

    private final int fixedLeader;

    ColumnTable(ColumnPlan plan, SizeLimits limits) {
        super(plan.bins().bins());
        this.plan = plan;
        this.limits = limits;
        int valueBins = plan.bins().valueBins();
        int[] fixed = IntStream.range(0, values.length)
                .filter(bin -> plan.fixedLogOdds(bin).isPresent())
                .toArray();
        fixedLeader = fixed.length > 0 && fixed[0] < valueBins ? fixed[0] : BY_ITSELF;
        // Starting near 0 leaves the overall bad rate alone, and gives any other label an average score.
        double mean = IntStream.of(fixed)
                        .mapToDouble(bin ->
                                plan.cases()[bin] * plan.fixedLogOdds(bin).orElseThrow())
                        .sum()
                / Math.max(
                        1,
                        IntStream.of(fixed)
                                .mapToDouble(bin -> plan.cases()[bin])
                                .sum());
        IntStream.of(fixed).forEach(bin -> values[bin] = plan.fixedLogOdds(bin).orElseThrow() - mean);

        Map<Integer, Integer> firstOfGroup = new HashMap<>();
        leader = new int[valueBins];
        for (int bin = 0; bin < valueBins; bin++) {
            int group = plan.handCell()[bin];
            firstOfGroup.putIfAbsent(group, bin);
            leader[bin] = group == ColumnPlan.AUTOMATIC
                    ? bin
                    : fixed.length > 0 ? fixedLeader : firstOfGroup.getOrDefault(group, bin);
        }
        flagged = new boolean[values.length];
        for (int bin = valueBins; bin < values.length; bin++) {
            flagged[bin] = plan.followsRule(bin) || plan.fixedLogOdds(bin).isPresent();
        }
    }

    static ColumnTable of(ColumnPlan plan, SizeLimits limits) {
        return plan.bins() instanceof CategoryBins ? new CategoryTable(plan, limits) : new NumberTable(plan, limits);
    }

    /** The value bin that imputed rows fall in, or -1 while that is not known. */
    abstract int baselineBin();

    /** The column's own feature, with every cut that the model may have. */
    abstract CellAxis axis();

    /** Fixes the axis, once the main effects show which of the small bins belong together. */
    abstract void settleAxis(GradientHistogram byBin);

    /** The next change to each value bin, give or take a constant. */
    abstract double[] proposeForValues(GradientHistogram valueBins, double dispersion);

    /** The log of the odds that the value bins' residuals are more than noise. */
    abstract double evidenceOfValues(GradientHistogram valueBins, double dispersion);

    ColumnPlan plan() {
        return plan;
    }

    BinnedColumn column() {
        return plan.bins();
    }

    List<CellAxis> flags() {
        return apart().filter(bin -> flagged[bin])
                .mapToObj(bin -> CellAxis.flag(column(), bin, plan.cutAboveCode(0)))
                .toList();
    }

    private IntStream apart() {
        return IntStream.range(column().valueBins(), column().bins());
    }

    /** Sums bins into the value bins that they score as; flagged bins are left out. */
    GradientHistogram byValueBin(GradientHistogram histogram) {
        return histogram.regroup(
                IntStream.range(0, values.length).map(this::scoresAs).toArray(), column().valueBins());
    }

    /** A change to each value bin, as one to every bin. */
    double[] spread(double[] byValueBin) {
        return IntStream.range(0, values.length)
                .map(this::scoresAs)
                .mapToDouble(bin -> bin == BY_ITSELF ? 0 : byValueBin[bin])
                .toArray();
    }

    private int scoresAs(int bin) {
        if (bin < column().valueBins()) {
            return bin;
        }
        return flagged[bin] ? BY_ITSELF : baselineBin();
    }

    private int moverOf(int bin) {
        if (bin >= leader.length && plan.fixedLogOdds(bin).isPresent()) {
            return fixedLeader;
        }
        return scoresAs(bin) == BY_ITSELF ? BY_ITSELF : leader[scoresAs(bin)];
    }

    /** Gives the bins without a flag the baseline's value. */
    final void impute() {
        apart().filter(bin -> !flagged[bin]).forEach(bin -> values[bin] = values[baselineBin()]);
    }

    /** The axis with its small cells merged into the neighbours that they are most like. */
    final CellAxis withoutSmallCells(CellAxis fine, GradientHistogram byBin) {
        return Strip.axisOf(
                Strip.merge(
                        Strip.ofColumn(this, fine, values, byBin),
                        new Strip.Limits(-1, limits.leastCases(), Integer.MAX_VALUE)),
                fine);
    }

    /** The log of the odds that the column has something to add to the model so far. */
    final double evidence(GradientHistogram histogram, double dispersion) {
        double ofValues = evidenceOfValues(byValueBin(histogram), dispersion);
        double ofFlags = apart().filter(this::mayEarnFlag)
                .mapToDouble(
                        bin -> (histogram.at(bin).against(histogram.total()).gain() / dispersion - FLAG_GAIN) / 2)
                .filter(evidence -> evidence > 0)
                .sum();
        return ofValues + ofFlags;
    }

    private boolean mayEarnFlag(int bin) {
        return plan.treatment(bin) == Treatment.Rule.LEARNED && plan.cases()[bin] >= limits.leastCases();
    }

    @Override
    final RowCells cellOfRow() {
        return column().binOfRow();
    }

    @Override
    final Advance boost(Visit visit) {
        return take(propose(visit.histogram(), visit.residuals().dispersion(), visit.pace()), visit);
    }

    /** The next change to each bin, give or take a constant. */
    private double[] propose(GradientHistogram histogram, double dispersion, double pace) {
        GradientSums total = histogram.total();
        double[] step = new double[values.length];
        apart().filter(this::mayEarnFlag).forEach(bin -> {
            GradientSums contrast = histogram.at(bin).against(total);
            flagged[bin] |= contrast.gain() > FLAG_GAIN * dispersion;
            if (flagged[bin]) {
                step[bin] = pace * Blend.rate(Blend.logRatio(contrast.gain(), dispersion)) * contrast.step();
            }
        });
        int[] mover = IntStream.range(0, values.length).map(this::moverOf).toArray();
        GradientHistogram byMover = histogram.regroup(mover, leader.length);
        double[] moves = byMover.centred(proposeForValues(byMover, dispersion));
        for (int bin = 0; bin < step.length; bin++) {
            step[bin] += mover[bin] == BY_ITSELF ? 0 : pace * moves[mover[bin]];
        }
        apart().filter(plan::followsRule).forEach(bin -> step[bin] = byRule(bin, step) - values[bin]);
        return step;
    }

    /** Near enough for the other tables to be fitted around it. {@link GapRules} makes it exact in the end. */
    private double byRule(int bin, double[] step) {
        double worst = Double.NEGATIVE_INFINITY;
        double sum = 0;
        double cases = 0;
        for (int ordinary = 0; ordinary < leader.length; ordinary++) {
            worst = Math.max(worst, values[ordinary] + step[ordinary]);
            sum += plan.cases()[ordinary] * (values[ordinary] + step[ordinary]);
            cases += plan.cases()[ordinary];
        }
        return plan.treatment(bin) == Treatment.Rule.WORST || cases == 0 ? worst : sum / cases;
    }
}
