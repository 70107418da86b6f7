package dev.compileml4j.compiler.bands;

import dev.compileml4j.stats.inference.Significance;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** For each number of bands, the cuts with rising bad rates that explain the outcomes best. */
final class LikeliestCuts {
    private static final double FALSE_EDGE_RATE = 0.05;

    private final ScoreHistogram scores;
    private final double minWeight;
    /** Both ends of the scale and, between them, the steps of the isotonic fit: the best rising cuts are among these. */
    private final List<Integer> bounds = new ArrayList<>();

    LikeliestCuts(ScoreHistogram scores, double minShare) {
        this.scores = scores;
        minWeight = minShare * scores.total().weight();
        bounds.add(0);
        bounds.addAll(scores.withoutInversions(scores.possibleCuts()));
        bounds.add(scores.end());
    }

    /** The best cuts for 2, 3, ... {@code maxBands} bands, leaving out those with a cut that chance could explain. */
    List<List<Integer>> upTo(int maxBands) {
        int last = bounds.size() - 1;
        // The search tries every cut, so its winner must pass a test that allows for so many tries (Bonferroni).
        double critical = Significance.chiSquaredLimit(
                1, FALSE_EDGE_RATE / Math.max(1, scores.possibleCuts().size()));
        List<List<Integer>> found = new ArrayList<>();
        Partition[] best = new Partition[last + 1];
        Arrays.setAll(best, to -> new Partition(List.of(), fit(0, to)));
        for (int bands = 2; bands <= Math.min(maxBands, last); bands++) {
            best = withOneMoreBand(best);
            List<Integer> cuts = best[last].cuts();
            if (Double.isFinite(best[last].logLikelihood()) && everyCutExceeds(cuts, critical)) {
                found.add(cuts);
            }
        }
        return found;
    }

    private Partition[] withOneMoreBand(Partition[] shorter) {
        Partition[] longer = new Partition[shorter.length];
        for (int to = 0; to < longer.length; to++) {
            longer[to] = new Partition(List.of(), Double.NEGATIVE_INFINITY);
            for (int from = 1; from < to; from++) {
                double logLikelihood = shorter[from].logLikelihood() + fit(from, to);
                if (logLikelihood > longer[to].logLikelihood()) {
                    List<Integer> cuts = new ArrayList<>(shorter[from].cuts());
                    cuts.add(bounds.get(from));
                    longer[to] = new Partition(cuts, logLikelihood);
                }
            }
        }
        return longer;
    }

    private double fit(int from, int to) {
        OutcomeCounts band = scores.between(bounds.get(from), bounds.get(to));
        return band.weight() > 0 && band.weight() >= minWeight ? band.logLikelihood() : Double.NEGATIVE_INFINITY;
    }

    private boolean everyCutExceeds(List<Integer> cuts, double critical) {
        return IntStream.range(0, cuts.size())
                .allMatch(cut ->
                        Significance.likelihoodRatio(scores.band(cuts, cut), scores.band(cuts, cut + 1)) > critical);
    }

    private record Partition(List<Integer> cuts, double logLikelihood) {}
}
