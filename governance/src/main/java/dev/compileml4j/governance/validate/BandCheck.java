package dev.compileml4j.governance.validate;

import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.Check.Kind;
import dev.compileml4j.governance.Check.Status;
import dev.compileml4j.governance.Limit;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.stats.ranking.Discrimination;
import java.util.Arrays;
import java.util.List;

/** Check 4: every band is used, the score tells rows apart, and the bands keep its ranking. */
final class BandCheck {
    private static final double PPM = 1e6;

    private BandCheck() {}

    static Check run(ArtifactContent content, Book book, Settings settings) {
        Evidence evidence = new Evidence(Kind.BANDS);
        List<String> labels = content.bands().labels();
        ScoreCounts scores = new ScoreCounts(book);
        double[] rowsByBand = scores.rowsByBand(labels.size());
        int used = 0;
        for (int band = 0; band < labels.size(); band++) {
            if (rowsByBand[band] > 0) {
                used++;
            } else {
                evidence.finding("No row falls in band %s.", labels.get(band));
            }
        }

        // A share settles as rows are added. Distinct scores per row would fall towards zero for any integer score.
        double tieShare = Arrays.stream(scores.rows).max().orElseThrow() / (double) book.rows();
        if (tieShare > settings.limit(Limit.MAX_TIE_SHARE)) {
            evidence.finding("%.1f%% of the rows share one score, so no cutoff can part them.", 100 * tieShare);
        }

        double lost = book.hasBothOutcomes() ? book.gini() - book.giniOf(row -> book.band[row]) : expectedLoss(book);
        if (lost > settings.limit(Limit.MAX_GINI_LOSS)) {
            evidence.finding(
                    "The bands give up %.3f of the score's Gini. Use more of them, or move their edges.", lost);
        }
        return evidence.figure("bands", labels.size())
                .figure("bands_used", used)
                .figure("distinct_scores", scores.rows.length)
                .figure("largest_tie_share", tieShare)
                .figure("max_tie_share", settings.limit(Limit.MAX_TIE_SHARE))
                .figure("gini_lost", lost)
                .figure("max_gini_loss", settings.limit(Limit.MAX_GINI_LOSS))
                .close(
                        evidence.hasFindings() ? Status.FAILED : Status.PASSED,
                        "%d of %d bands are used, the commonest score has %.1f%% of the rows, and banding costs %.3f"
                                + " of Gini%s.",
                        used,
                        labels.size(),
                        100 * tieShare,
                        lost,
                        book.hasBothOutcomes() ? "" : ", going by the artifact's own PDs");
    }

    /** The loss if each row were bad as often as its PD says. */
    private static double expectedLoss(Book book) {
        double[] pds = Arrays.stream(book.pdPpm).mapToDouble(ppm -> ppm / PPM).toArray();
        double lost = gini(book.latentMicro, pds) - gini(book.band, pds);
        return Double.isNaN(lost) ? 0 : lost;
    }

    private static double gini(int[] scores, double[] target) {
        return Discrimination.of(Arrays.stream(scores).asDoubleStream().toArray(), target)
                .gini();
    }
}
