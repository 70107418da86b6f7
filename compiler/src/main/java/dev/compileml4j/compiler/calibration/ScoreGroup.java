package dev.compileml4j.compiler.calibration;

import dev.compileml4j.stats.outcomes.OutcomeTable;
import dev.compileml4j.stats.sample.Sampling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Rows of neighbouring scores, summed so that fitting a curve costs the same for any number of rows.
 *
 * @param latent their mean score
 * @param rows their weight, scaled so that all groups add up to the effective sample size
 */
record ScoreGroup(double latent, double rows, double badRate) {
    private static final int GROUPS = 1000;

    double badRows() {
        return rows * badRate;
    }

    /** The groups in ascending order of score, with the latent as a share of {@code microScale}. */
    static List<ScoreGroup> of(
            long[] latentMicro, double[] outcomes, double[] weights, Sampling sampling, long microScale) {
        // The row number rides in the low half, so that sorting needs no boxes and keeps tied rows in order.
        long[] order = new long[latentMicro.length];
        Arrays.setAll(order, row -> latentMicro[row] << Integer.SIZE | row);
        Arrays.sort(order);
        double total = Arrays.stream(weights).reduce(0, Double::sum);
        double effectiveRows = sampling.effectiveCases(weights);
        int rowsPerGroup = Math.max(1, order.length / GROUPS);
        OutcomeTable table = new OutcomeTable((order.length + rowsPerGroup - 1) / rowsPerGroup);
        double[] weightedLatent = new double[table.size()];
        for (int at = 0; at < order.length; at++) {
            int row = (int) order[at];
            table.add(at / rowsPerGroup, outcomes[row], weights[row] / total);
            weightedLatent[at / rowsPerGroup] += weights[row] / total * latentMicro[row];
        }
        List<ScoreGroup> groups = new ArrayList<>();
        for (int group = 0; group < table.size(); group++) {
            double share = table.cell(group).weight();
            if (share > 0) {
                double latent = weightedLatent[group] / share / microScale;
                groups.add(new ScoreGroup(
                        latent, share * effectiveRows, table.cell(group).badRate()));
            }
        }
        return softened(groups);
    }

    /** Plain addition in order: the compensation in {@code DoubleStream.sum} has changed between JDKs. */
    static double sum(List<ScoreGroup> groups, ToDoubleFunction<ScoreGroup> term) {
        return groups.stream().mapToDouble(term).reduce(0, Double::sum);
    }

    /** Platt's targets: one imagined row of each outcome, which keeps the fit finite when the classes separate. */
    private static List<ScoreGroup> softened(List<ScoreGroup> groups) {
        double bad = sum(groups, ScoreGroup::badRows);
        double good = sum(groups, ScoreGroup::rows) - bad;
        double ifBad = (bad + 1) / (bad + 2);
        double ifGood = 1 / (good + 2);
        return groups.stream()
                .map(g -> new ScoreGroup(g.latent(), g.rows(), ifGood + (ifBad - ifGood) * g.badRate()))
                .toList();
    }
}
