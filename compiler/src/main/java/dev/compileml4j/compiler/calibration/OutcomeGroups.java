package dev.compileml4j.compiler.calibration;

import dev.compileml4j.stats.outcomes.OutcomeTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Sums rows into groups of neighbouring scores, so that fitting a curve costs the same for any number of rows. */
final class OutcomeGroups {
    private static final int GROUPS = 1000;

    private OutcomeGroups() {}

    /** Rows at a mean latent score. Weights are scaled to add up to the effective sample size. */
    record Group(double latent, double rows, double badRate) {
        double badRows() {
            return rows * badRate;
        }
    }

    /** The groups in ascending order of score, with the latent as a share of {@code microScale}. */
    static List<Group> of(long[] latentMicro, double[] outcomes, double[] weights, long microScale) {
        // The row number rides in the low half, so that sorting needs no boxes and keeps tied rows in order.
        long[] order = new long[latentMicro.length];
        Arrays.setAll(order, row -> latentMicro[row] << Integer.SIZE | row);
        Arrays.sort(order);
        double total = Arrays.stream(weights).reduce(0, Double::sum);
        double effectiveRows =
                1 / Arrays.stream(weights).map(w -> (w / total) * (w / total)).reduce(0, Double::sum);
        int rowsPerGroup = Math.max(1, order.length / GROUPS);
        OutcomeTable table = new OutcomeTable((order.length + rowsPerGroup - 1) / rowsPerGroup);
        double[] weightedLatent = new double[table.size()];
        for (int at = 0; at < order.length; at++) {
            int row = (int) order[at];
            table.add(at / rowsPerGroup, outcomes[row], weights[row] / total);
            weightedLatent[at / rowsPerGroup] += weights[row] / total * latentMicro[row];
        }
        List<Group> groups = new ArrayList<>();
        for (int group = 0; group < table.size(); group++) {
            double share = table.cell(group).weight();
            if (share > 0) {
                groups.add(new Group(
                        weightedLatent[group] / share / microScale,
                        share * effectiveRows,
                        table.cell(group).badRate()));
            }
        }
        return softened(groups);
    }

    /** Plain addition in order: the compensation in {@code DoubleStream.sum} has changed between JDKs. */
    static double sum(List<Group> groups, ToDoubleFunction<Group> term) {
        return groups.stream().mapToDouble(term).reduce(0, Double::sum);
    }

    /** Platt's targets: one imagined row of each outcome, which keeps the fit finite when the classes separate. */
    private static List<Group> softened(List<Group> groups) {
        double bad = sum(groups, Group::badRows);
        double good = sum(groups, Group::rows) - bad;
        double ifBad = (bad + 1) / (bad + 2);
        double ifGood = 1 / (good + 2);
        return groups.stream()
                .map(g -> new Group(g.latent(), g.rows(), ifGood + (ifBad - ifGood) * g.badRate()))
                .toList();
    }
}
