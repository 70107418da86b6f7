package dev.compileml4j.compiler.bands;

import dev.compileml4j.compiler.BandMethod;
import dev.compileml4j.stats.ranking.ChanceGini;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * The cuts between bands, each the lowest score of the band above it.
 *
 * @param shortfall why there are fewer bands than were asked for, when there are
 */
public record Banding(List<Integer> cuts, Optional<String> shortfall) {
    private static final double LITTLE_GINI = 0.05;

    /**
     * Cuts the scores into bands.
     *
     * @param population the shipped model's scores of the training rows
     * @param evidence scores that the rows' own outcomes did not shape; only these can show that two bands differ
     */
    public static Banding of(
            BandMethod method, int bands, double minShare, ScoreHistogram population, ScoreHistogram evidence) {
        List<Integer> cuts = switch (method) {
            case QUANTILE -> QuantileCuts.of(population, bands);
            case MONOTONE ->
                population.withoutInversions(evidence.withoutInversions(QuantileCuts.of(population, bands)));
            case SEMANTIC -> semantic(evidence, bands, minShare);
            case GOVERNANCE -> governance(evidence, bands, minShare);
        };
        int made = cuts.size() + 1;
        if (made == bands) {
            return new Banding(cuts, Optional.empty());
        }
        String cause = cause(method, made, bands, population.possibleCuts().size() + 1);
        return new Banding(
                cuts,
                Optional.of(String.format(
                        Locale.ROOT, "%d %s instead of %d: %s.", made, made == 1 ? "band" : "bands", bands, cause)));
    }

    private static List<Integer> semantic(ScoreHistogram evidence, int bands, double minShare) {
        List<Integer> chosen = List.of();
        for (List<Integer> cuts : new LikeliestCuts(evidence, minShare).upTo(bands)) {
            if (!ranksWithinABand(evidence, chosen)) {
                break;
            }
            if (neighboursDiffer(evidence, cuts, Tally::jeffreysBelow)) {
                chosen = cuts;
            }
        }
        return chosen;
    }

    private static List<Integer> governance(ScoreHistogram evidence, int bands, double minShare) {
        return new LikeliestCuts(evidence, minShare)
                .upTo(bands).stream()
                        .filter(cuts -> neighboursDiffer(evidence, cuts, Tally::welchBelow))
                        .reduce(List.of(), (fewer, more) -> more);
    }

    private static boolean neighboursDiffer(
            ScoreHistogram evidence, List<Integer> cuts, BiPredicate<Tally, Tally> below) {
        return IntStream.range(0, cuts.size())
                .allMatch(cut -> below.test(evidence.band(cuts, cut), evidence.band(cuts, cut + 1)));
    }

    private static boolean ranksWithinABand(ScoreHistogram evidence, List<Integer> cuts) {
        return IntStream.rangeClosed(0, cuts.size()).anyMatch(index -> {
            Tally band = evidence.band(cuts, index);
            double noise = ChanceGini.bound(band.rows() * band.badRate(), band.rows() * (1 - band.badRate()));
            return evidence.giniWithin(cuts, index) > Math.max(LITTLE_GINI, noise);
        });
    }

    private static String cause(BandMethod method, int made, int asked, int distinctScores) {
        if (distinctScores == 1) {
            return "every row gets the same score, so the model does not separate good rows from bad";
        }
        if (made == distinctScores && distinctScores < asked) {
            return "the rows have only " + distinctScores + " different scores";
        }
        if (made == 1) {
            return "wherever the score is cut, the bad rates on the two sides differ by no more than chance would"
                    + " explain, so the score does not separate good rows from bad";
        }
        return switch (method) {
            case QUANTILE, MONOTONE -> "neighbours whose bad rates did not rise reliably were merged";
            case SEMANTIC -> "more bands would have overlapping Jeffreys intervals, or little ranking left to gain";
            case GOVERNANCE -> "more bands would be too small, or would not differ from their neighbours";
        };
    }
}
