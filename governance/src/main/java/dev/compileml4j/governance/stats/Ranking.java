package dev.compileml4j.governance.stats;

import dev.compileml4j.stats.ranking.Discrimination;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** How well the score orders the rows. The figures are exact; the ROC curve keeps only the points that can be seen. */
public record Ranking(Discrimination figures, List<Point> curve) {
    private static final double LEAST_STEP = 0.004;

    /** The shares of the good and of the bad rows that score above one cutoff. */
    public record Point(double goodShare, double badShare) {}

    /** Empty without both good and bad rows. An outcome is 1 for bad, 0 for good and NaN for not known. */
    public static Optional<Ranking> of(int[] latentMicro, double[] outcome) {
        long[] sorted = IntStream.range(0, outcome.length)
                .filter(row -> !Double.isNaN(outcome[row]))
                .mapToLong(row -> 2L * latentMicro[row] + (long) outcome[row])
                .toArray();
        Arrays.sort(sorted);
        int distinct = (int) IntStream.range(0, sorted.length)
                .filter(row -> startsScore(sorted, row))
                .count();
        double[] bad = new double[distinct];
        double[] good = new double[distinct];
        int group = -1;
        for (int row = 0; row < sorted.length; row++) {
            group += startsScore(sorted, row) ? 1 : 0;
            (sorted[row] % 2 == 1 ? bad : good)[group]++;
        }
        Discrimination figures = Discrimination.ofGroups(bad, good);
        return Double.isNaN(figures.auc()) ? Optional.empty() : Optional.of(new Ranking(figures, curve(bad, good)));
    }

    private static boolean startsScore(long[] sorted, int row) {
        return row == 0 || sorted[row] / 2 != sorted[row - 1] / 2;
    }

    private static List<Point> curve(double[] bad, double[] good) {
        double allBad = DoubleStream.of(bad).sum();
        double allGood = DoubleStream.of(good).sum();
        List<Point> curve = new ArrayList<>(List.of(new Point(0, 0)));
        double badAbove = 0;
        double goodAbove = 0;
        double drawn = 0;
        for (int group = bad.length - 1; group >= 0; group--) {
            badAbove += bad[group];
            goodAbove += good[group];
            double travelled = badAbove / allBad + goodAbove / allGood;
            // A corner before a large tie must stay, or the line would cut it off.
            double next = group == 0 ? Double.POSITIVE_INFINITY : bad[group - 1] / allBad + good[group - 1] / allGood;
            if (travelled + next - drawn > LEAST_STEP) {
                curve.add(new Point(goodAbove / allGood, badAbove / allBad));
                drawn = travelled;
            }
        }
        return List.copyOf(curve);
    }
}
