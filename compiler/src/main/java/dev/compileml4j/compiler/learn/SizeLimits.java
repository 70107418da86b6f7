package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Folds;
import java.util.Arrays;

/**
 * How small a bin, and how large a model, may be. What a modeller sets by hand may go beyond these.
 *
 * @param leastCases of a bin, a flag or a grid's cell
 */
record SizeLimits(double leastCases, boolean scorecard) {
    static final int SCORECARD_COLUMNS = 15;

    static final int SCORECARD_GRIDS = 3;
    static final int SCORECARD_GRID_SIDE = 4;

    private static final int SCORECARD_LINES = 8;
    private static final int FEWEST_SCORECARD_BINS = 4;
    private static final double LEAST_CASES = 20;

    /** Copies of a row stand for fractions of a case, whose sum may fall a hair short. */
    private static final double ROUNDING = 1e-6;

    static SizeLimits of(ModelDesign design, Folds folds) {
        double cases = Arrays.stream(folds.cases()).sum();
        double least;
        if (design.minBinRows().isPresent() || design.minBinShare().isPresent()) {
            least = Math.max(design.minBinRows().orElse(1), design.minBinShare().orElse(0) * cases);
        } else {
            double usual = design.scorecard() ? Math.min(200, Math.max(30, cases / 100)) : LEAST_CASES;
            // A very small table could otherwise not be split at all.
            least = Math.min(usual, Math.max(Column.FEWEST_ROWS_OF_A_LABEL, cases / 10));
        }
        return new SizeLimits(least - ROUNDING, design.scorecard());
    }

    /** The bins of ordinary values that a card has room for, beside its lines for gaps, "other" and special codes. */
    static int scorecardBins(ColumnTable table) {
        int others = table.column().bins() - table.column().valueBins() + (table instanceof CategoryTable ? 1 : 0);
        return Math.max(FEWEST_SCORECARD_BINS, SCORECARD_LINES - others);
    }
}
