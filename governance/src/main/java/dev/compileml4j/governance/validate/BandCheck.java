package dev.compileml4j.governance.validate;

import dev.compileml4j.stats.ranking.Discrimination;
import java.util.Arrays;
import java.util.List;

/** Check 4: every band is used, the score tells rows apart, and the bands keep its ranking. */
public final class BandCheck {
    private static final double PPM = 1e6;

    private BandCheck() {}

    public static CheckResult run(ValidationRows table, double maxTieShare, double maxGiniLoss) {
        CheckResult.Builder evidence = new CheckResult.Builder();
        List<String> labels = table.content.bands().labels();

        int used = 0;
        for (int band = 0; band < labels.size(); band++) {
            if (table.bands.rows(band) > 0) {
                used++;
            } else {
                evidence.finding("No row falls in band %s.", labels.get(band));
            }
        }

        // A share settles as rows are added. Distinct scores per row would fall towards zero for any integer score.
        double tieShare = Arrays.stream(table.rowsAtScore).max().orElseThrow() / (double) table.rows();
        if (tieShare > maxTieShare) {
            evidence.finding("%.1f%% of the rows share one score, so no cutoff can part them.", 100 * tieShare);
        }

        double lost = table.hasBothOutcomes() ? table.gini() - table.bands.gini() : expectedLoss(table);
        if (lost > maxGiniLoss) {
            evidence.finding(
                    "The bands give up %.3f of the score's Gini. Use more of them, or move their edges.", lost);
        }
        return evidence.figure("bands", labels.size())
                .figure("bands_used", used)
                .figure("distinct_scores", table.rowsAtScore.length)
                .figure("largest_tie_share", tieShare)
                .figure("max_tie_share", maxTieShare)
                .figure("gini_lost", lost)
                .figure("max_gini_loss", maxGiniLoss)
                .close(
                        evidence.hasFindings() ? CheckStatus.FAILED : CheckStatus.PASSED,
                        "%d of %d bands are used, the commonest score has %.1f%% of the rows, and banding costs %.3f"
                                + " of Gini%s.",
                        used,
                        labels.size(),
                        100 * tieShare,
                        lost,
                        table.hasBothOutcomes() ? "" : ", going by the artifact's own PDs");
    }

    /** The loss if each row were bad as often as its PD says. */
    private static double expectedLoss(ValidationRows table) {
        double[] pds = Arrays.stream(table.pdPpm).mapToDouble(ppm -> ppm / PPM).toArray();
        double lost = gini(table.latentMicro, pds) - gini(table.band, pds);
        return Double.isNaN(lost) ? 0 : lost;
    }

    private static double gini(int[] scores, double[] target) {
        return Discrimination.of(Arrays.stream(scores).asDoubleStream().toArray(), target)
                .gini();
    }
}
