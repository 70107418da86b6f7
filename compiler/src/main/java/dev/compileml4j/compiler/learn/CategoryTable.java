package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.binning.CategoryBins;
import dev.compileml4j.stats.logistic.GradientHistogram;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A category column's effect, with a step for each label. */
final class CategoryTable extends ColumnTable {

    /** Merging is quadratic in cells, so a column of very many categories is first thinned to this many. */
    private static final int MAX_CELLS = 512;

    private int[] codeOfBin = new int[0];
    private int baselineBin = -1;

    private @Nullable CellAxis axis;

    CategoryTable(ColumnPlan plan, SizeLimits limits) {
        super(plan, limits);
    }

    @Override
    int baselineBin() {
        return baselineBin;
    }

    @Override
    CellAxis axis() {
        return Objects.requireNonNull(axis, "the codes are not settled");
    }

    /** That of a label's bin or of "other", or else the baseline's. */
    int codeOf(int bin) {
        return codeOfBin[bin < codeOfBin.length ? bin : baselineBin];
    }

    @Override
    void settleAxis(GradientHistogram byBin) {
        CellAxis byCode = CellAxis.values(column(), codeOfBin, baselineBin, plan()::cutAboveCode, 0);
        int[] groupOfCode = new int[codeOfBin.length];
        IntStream.range(0, codeOfBin.length).forEach(bin -> groupOfCode[codeOfBin[bin]] = plan().handCell()[bin]);
        int[] thinned = byCode.regroup(byBin).evenCuts(MAX_CELLS);
        int[] cuts = IntStream.range(0, groupOfCode.length - 1)
                .filter(code -> groupOfCode[code] != groupOfCode[code + 1]
                        || (groupOfCode[code] == ColumnPlan.AUTOMATIC && Arrays.binarySearch(thinned, code) >= 0))
                .toArray();
        axis = withoutSmallCells(byCode.keepingCutsAbove(cuts), byBin);
    }

    /**
     * Codes the categories in order of fitted risk, and takes the median one as the baseline. The modeller's groups come
     * first, so that the other labels are neighbours and can be merged.
     *
     * @param atPrior the histogram before any boosting; its smoothed risk settles ties
     */
    void settleCodes(GradientHistogram atPrior) {
        int[] ranked = IntStream.range(0, column().valueBins())
                .boxed()
                .sorted(Comparator.<Integer, Boolean>comparing(bin -> plan().handCell()[bin] == ColumnPlan.AUTOMATIC)
                        .thenComparingDouble(bin -> values[bin])
                        .thenComparingInt(bin -> plan().handCell()[bin])
                        .thenComparingDouble(bin -> atPrior.at(bin).step()))
                .mapToInt(Integer::intValue)
                .toArray();
        codeOfBin = new int[ranked.length];
        for (int code = 0; code < ranked.length; code++) {
            codeOfBin[ranked[code]] = code;
        }
        baselineBin = medianLabel(ranked, atPrior);
        impute();
    }

    /** Never "other" if there is any label, since a gap with no flag takes the baseline's points. */
    private int medianLabel(int[] ranked, GradientHistogram atPrior) {
        int[] labels = Arrays.stream(ranked)
                .filter(bin -> bin < ((CategoryBins) column()).labels())
                .boxed()
                .sorted(Comparator.comparingDouble(bin -> values[bin]))
                .mapToInt(Integer::intValue)
                .toArray();
        double half = Arrays.stream(labels).mapToDouble(atPrior::hessian).sum() / 2;
        int median = labels.length == 0 ? 0 : labels[0];
        double reached = 0;
        for (int at = 0; at < labels.length && reached < half; at++) {
            median = labels[at];
            reached += atPrior.hessian(median);
        }
        return median;
    }

    @Override
    boolean addsTwoSteps() {
        return false;
    }

    @Override
    double evidenceOfValues(GradientHistogram valueBins, double dispersion) {
        return new CellEffects(valueBins, dispersion).evidence();
    }

    @Override
    double[] proposeForValues(GradientHistogram histogram, double dispersion) {
        double[] step = new double[histogram.cells()];
        new CellEffects(histogram, dispersion).addTo(step, 0);
        return step;
    }
}
