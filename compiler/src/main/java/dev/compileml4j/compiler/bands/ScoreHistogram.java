package dev.compileml4j.compiler.bands;

import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.outcomes.OutcomeTable;
import dev.compileml4j.stats.ranking.Discrimination;
import dev.compileml4j.stats.sample.Sampling;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Outcomes counted at each point of the display scale. Bands are cut between these points, so they cannot collide. A
 * <em>cut</em> is the lowest score of the band above it.
 */
public final class ScoreHistogram {
    /** Running totals: entry s covers the scores below s. */
    private final List<OutcomeCounts> below = new ArrayList<>(List.of(OutcomeCounts.NONE));

    /** One entry a row in each array; scores run from 0 to {@code scale}, and outcomes from 0 (good) to 1 (bad). */
    public ScoreHistogram(int scale, int[] scores, double[] outcomes, double[] weights, Sampling sampling) {
        OutcomeTable byScore = OutcomeTable.of(scale + 1, row -> scores[row], outcomes, weights, sampling);
        for (int score = 0; score <= scale; score++) {
            below.add(below.get(score).plus(byScore.cell(score)));
        }
    }

    /** One past the highest score. */
    int end() {
        return below.size() - 1;
    }

    OutcomeCounts total() {
        return between(0, end());
    }

    /** The rows with {@code from <= score < to}. */
    OutcomeCounts between(int from, int to) {
        return below.get(to).minus(below.get(from));
    }

    /** The band with this index among those that {@code cuts} make. */
    OutcomeCounts band(List<Integer> cuts, int index) {
        return between(start(cuts, index), start(cuts, index + 1));
    }

    /** Every way to part the rows: one cut in the middle of each gap between neighbouring occupied scores. */
    List<Integer> possibleCuts() {
        int[] occupied = IntStream.range(0, end())
                .filter(score -> between(score, score + 1).weight() > 0)
                .toArray();
        return IntStream.range(1, occupied.length)
                .mapToObj(i -> (occupied[i - 1] + occupied[i]) / 2 + 1)
                .toList();
    }

    /** Each band takes an equal share of what is left, so that a large block of tied scores costs only one band. */
    List<Integer> quantileCuts(int bands) {
        List<Integer> possible = possibleCuts();
        List<Integer> cuts = new ArrayList<>();
        int from = 0;
        int next = 0;
        for (int left = Math.min(bands, possible.size() + 1); left > 1; left--) {
            double target = between(from, end()).weight() / left;
            int last = possible.size() - (left - 1);
            while (next < last
                    && Math.abs(between(from, possible.get(next + 1)).weight() - target)
                            < Math.abs(between(from, possible.get(next)).weight() - target)) {
                next++;
            }
            from = possible.get(next++);
            cuts.add(from);
        }
        return cuts;
    }

    /** What remains of {@code cuts} once neighbours are pooled until the bad rate rises strictly. */
    List<Integer> withoutInversions(List<Integer> cuts) {
        List<Integer> kept = new ArrayList<>(cuts);
        int cut = 0;
        while (cut < kept.size()) {
            if (band(kept, cut).boundedBadRate() < band(kept, cut + 1).boundedBadRate()) {
                cut++;
            } else {
                kept.remove(cut);
                cut = Math.max(0, cut - 1);
            }
        }
        return kept;
    }

    /** The Gini of the score among the rows of one band; 0 when they all have the same outcome. */
    double giniWithin(List<Integer> cuts, int index) {
        int from = start(cuts, index);
        int to = start(cuts, index + 1);
        return gini(IntStream.rangeClosed(from, to).toArray());
    }

    /** The Gini of the score less the Gini of the band. */
    public double giniLost(List<Integer> cuts) {
        int[] bounds = IntStream.rangeClosed(0, cuts.size() + 1)
                .map(index -> start(cuts, index))
                .toArray();
        return giniWithin(List.of(), 0) - gini(bounds);
    }

    private double gini(int[] bounds) {
        double[] bad = new double[bounds.length - 1];
        double[] good = new double[bounds.length - 1];
        for (int i = 0; i < bad.length; i++) {
            OutcomeCounts group = between(bounds[i], bounds[i + 1]);
            bad[i] = group.weight() * group.boundedBadRate();
            good[i] = group.weight() - bad[i];
        }
        double gini = Discrimination.ofGroups(bad, good).gini();
        return Double.isNaN(gini) ? 0 : gini;
    }

    private int start(List<Integer> cuts, int band) {
        if (band == 0) {
            return 0;
        }
        return band > cuts.size() ? end() : Math.max(0, Math.min(end(), cuts.get(band - 1)));
    }
}
