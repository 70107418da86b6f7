package dev.compileml4j.governance.compare;

import dev.compileml4j.stats.ranking.DistinctValues;
import java.util.function.IntToDoubleFunction;

/** The weight of the rows at each of one model's scores, from which a line at any approval rate follows. */
final class RiskLevels {
    /** Of the whole weight: less than this is the rounding of a sum. */
    private static final double ROUNDING = 1e-11;

    /** Every safer row is approved, and each row at this risk counts as approved with this share of its weight. */
    record Line(double risk, double shareOfTies) {
        /** 0 for a safer row, 1 for one at the line and 2 for a riskier one. */
        int side(double rowRisk) {
            return rowRisk < risk ? 0 : rowRisk == risk ? 1 : 2;
        }

        double approvedShare(int side) {
            return side == 0 ? 1 : side == 1 ? shareOfTies : 0;
        }
    }

    private final DistinctValues levels;

    /** Entry i covers the levels below i. */
    private final double[] below;

    RiskLevels(PairedRows rows, IntToDoubleFunction risk) {
        levels = new DistinctValues(rows.all().mapToDouble(risk));
        below = new double[levels.size() + 1];
        rows.all().forEach(row -> below[levels.indexOf(risk.applyAsDouble(row)) + 1] += rows.weight(row));
        for (int level = 1; level < below.length; level++) {
            below[level] += below[level - 1];
        }
    }

    double total() {
        return below[levels.size()];
    }

    double weightUnder(double risk) {
        return below[levels.indexOf(risk)];
    }

    Line lineAt(double approvedWeight) {
        double slack = ROUNDING * total();
        int level = 0;
        while (level + 1 < levels.size() && below[level + 1] < approvedWeight - slack) {
            level++;
        }
        boolean whole = below[level + 1] <= approvedWeight + slack;
        return new Line(
                levels.value(level), whole ? 1 : (approvedWeight - below[level]) / (below[level + 1] - below[level]));
    }
}
