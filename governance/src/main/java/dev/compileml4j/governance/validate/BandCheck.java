package dev.compileml4j.governance.validate;

import dev.compileml4j.stats.inference.Proportion;
import dev.compileml4j.stats.inference.Significance;
import dev.compileml4j.stats.inference.WeightSum;
import dev.compileml4j.stats.ranking.Discrimination;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Check 4: every band is used, the score tells rows apart, and the bands keep its ranking. */
public final class BandCheck {
    private static final double PPM = 1e6;

    /** An empty band is material if it held this share of the training rows. A smaller one may well go unused. */
    private static final double SIZEABLE_BAND = 0.05;

    private final CheckResult.Builder evidence = new CheckResult.Builder();
    private final ValidationRows table;
    private final GateLimits limits;

    public BandCheck(ValidationRows table, GateLimits limits) {
        this.table = table;
        this.limits = limits;
    }

    public CheckResult run() {
        int bands = table.content.bands().labels().size();
        int used = bandsUsed();
        double tieShare = tieShare();
        double lost = giniLost();
        return evidence.figure("bands", bands)
                .figure("bands_used", used)
                .figure("distinct_scores", (double)
                        Stream.of(table.atScore).filter(tied -> tied.rows() > 0).count())
                .figure("largest_tie_share", tieShare)
                .figure("max_tie_share", limits.maxTieShare())
                .figure("gini_lost", lost)
                .figure("max_gini_loss", limits.maxGiniLoss())
                .conclude(
                        "%d of %d bands are used, the commonest score has %.1f%% of the rows, and banding costs %.3f"
                                + " of Gini%s.",
                        used,
                        bands,
                        100 * tieShare,
                        lost,
                        table.hasBothOutcomes() ? "" : ", going by the artifact's own PDs");
    }

    private int bandsUsed() {
        List<String> labels = table.content.bands().labels();
        double[] trained = table.trainingShares().orElse(new double[labels.size()]);
        int used = 0;
        for (int band = 0; band < labels.size(); band++) {
            if (table.bands.rows(band) > 0) {
                used++;
            } else if (trained[band] < SIZEABLE_BAND) {
                evidence.advise("No row falls in band %s.", labels.get(band));
            } else {
                double chance =
                        Significance.chanceOfCount(Proportion.of(WeightSum.NONE, table.bands.total()), trained[band]);
                evidence.material(
                        chance < limits.significance() / labels.size(),
                        "No row falls in band %s, which held %.1f%% of the rows when compiled.",
                        labels.get(band),
                        100 * trained[band]);
            }
        }
        return used;
    }

    /** A share settles as rows are added. Distinct scores per row would fall towards zero for any integer score. */
    private double tieShare() {
        List<WeightSum> ascending = Stream.of(table.atScore)
                .sorted(Comparator.comparingDouble(WeightSum::weight))
                .toList();
        WeightSum tied = ascending.get(ascending.size() - 1);
        WeightSum rest = ascending.stream().limit(ascending.size() - 1).reduce(WeightSum.NONE, WeightSum::plus);
        double share = tied.weight() / tied.plus(rest).weight();
        if (share > limits.maxTieShare()) {
            evidence.material(
                    Significance.chanceOfCount(Proportion.of(tied, rest), limits.maxTieShare()) < limits.significance(),
                    "%.1f%% of the rows share one score, so no cutoff can part them.",
                    100 * share);
        }
        return share;
    }

    /** Bands always lose something, so chance is measured from the limit, and not from no loss. */
    private double giniLost() {
        String fault = "The bands give up %.3f of the score's Gini. Use more of them, or move their edges.";
        if (!table.hasBothOutcomes()) {
            double[] pds =
                    Arrays.stream(table.pdPpm).mapToDouble(ppm -> ppm / PPM).toArray();
            double expected = gini(table.latentMicro, pds) - gini(table.band, pds);
            if (expected > limits.maxGiniLoss()) {
                // No outcome adds noise here. The error is taken as that of a share of so many rows, at its largest.
                double rows = table.bands.total().effectiveRows();
                double chance =
                        Significance.chanceOfExcess(expected - limits.maxGiniLoss(), 0.5 / Math.sqrt(rows), rows);
                evidence.material(chance < limits.significance(), fault, expected);
            }
            return Double.isNaN(expected) ? 0 : expected;
        }
        double lost = table.gini() - table.bands.gini();
        if (lost > limits.maxGiniLoss()) {
            GiniGap gap = table.behind(row -> table.band[row]).orElseThrow();
            double chance = Significance.chanceOfExcess(lost - limits.maxGiniLoss(), gap.standardError(), gap.cases());
            evidence.material(chance < limits.significance(), fault, lost);
        }
        return lost;
    }

    /** If each row were bad as often as its PD says. */
    private double gini(int[] scores, double[] pds) {
        return Discrimination.of(Arrays.stream(scores).asDoubleStream().toArray(), pds, table.weight)
                .gini();
    }
}
