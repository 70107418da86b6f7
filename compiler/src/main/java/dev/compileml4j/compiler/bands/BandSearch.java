package dev.compileml4j.compiler.bands;

import dev.compileml4j.stats.inference.Significance;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.ranking.ChanceGini;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * The ways to cut scores into at most so many bands: one method here for each public band method.
 *
 * @param minShare the least share of the weight in a band, for the methods that search by likelihood
 * @param population the shipped model's scores of the training rows
 * @param evidence scores that the rows' own outcomes did not shape; only these can show that two bands differ
 */
public record BandSearch(int bands, double minShare, ScoreHistogram population, ScoreHistogram evidence) {
    private static final double LITTLE_GINI = 0.05;

    /**
     * The cuts between bands, each the lowest score of the band above it.
     *
     * @param shortfall why there are fewer bands than were asked for, when there are
     */
    public record Banding(List<Integer> cuts, Optional<String> shortfall) {}

    public Banding quantile() {
        return banding(population.quantileCuts(bands), "the rows have too few different scores");
    }

    public Banding monotone() {
        return banding(
                population.withoutInversions(evidence.withoutInversions(population.quantileCuts(bands))),
                "neighbours whose bad rates did not rise reliably were merged");
    }

    public Banding semantic() {
        List<Integer> chosen = List.of();
        for (List<Integer> cuts : new LikeliestCuts(evidence, minShare).upTo(bands)) {
            if (!ranksWithinABand(chosen)) {
                break;
            }
            if (neighboursDiffer(cuts, Significance::jeffreysBelow)) {
                chosen = cuts;
            }
        }
        return banding(chosen, "more bands would have overlapping Jeffreys intervals, or little ranking left to gain");
    }

    public Banding governance() {
        List<Integer> chosen = new LikeliestCuts(evidence, minShare)
                .upTo(bands).stream()
                        .filter(cuts -> neighboursDiffer(cuts, Significance::welchBelow))
                        .reduce(List.of(), (fewer, more) -> more);
        return banding(chosen, "more bands would be too small, or would not differ from their neighbours");
    }

    private boolean neighboursDiffer(List<Integer> cuts, BiPredicate<OutcomeCounts, OutcomeCounts> below) {
        return IntStream.range(0, cuts.size())
                .allMatch(cut -> below.test(evidence.band(cuts, cut), evidence.band(cuts, cut + 1)));
    }

    private boolean ranksWithinABand(List<Integer> cuts) {
        return IntStream.rangeClosed(0, cuts.size()).anyMatch(index -> {
            OutcomeCounts band = evidence.band(cuts, index);
            double rate = band.boundedBadRate();
            double noise = ChanceGini.bound(band.effectiveRows() * rate, band.effectiveRows() * (1 - rate));
            return evidence.giniWithin(cuts, index) > Math.max(LITTLE_GINI, noise);
        });
    }

    /** @param methodsCause why this method gives fewer bands, where nothing plainer explains it */
    private Banding banding(List<Integer> cuts, String methodsCause) {
        int made = cuts.size() + 1;
        if (made == bands) {
            return new Banding(cuts, Optional.empty());
        }
        String count = made + (made == 1 ? " band" : " bands");
        return new Banding(cuts, Optional.of(count + " instead of " + bands + ": " + cause(made, methodsCause) + "."));
    }

    private String cause(int made, String methodsCause) {
        int distinctScores = population.possibleCuts().size() + 1;
        if (distinctScores == 1) {
            return "every row gets the same score, so the model does not separate good rows from bad";
        }
        if (made == distinctScores && distinctScores < bands) {
            return "the rows have only " + distinctScores + " different scores";
        }
        if (made == 1) {
            return "wherever the score is cut, the bad rates on the two sides differ by no more than chance would"
                    + " explain, so the score does not separate good rows from bad";
        }
        return methodsCause;
    }
}
