package dev.compileml4j.governance.compare;

import dev.compileml4j.stats.ranking.ChanceGini;
import dev.compileml4j.stats.ranking.PairedGini;
import dev.compileml4j.stats.ranking.RankCorrelation;
import dev.compileml4j.stats.ranking.RankingEstimate;
import java.util.Locale;
import java.util.Optional;

/**
 * Which way an incumbent's score runs.
 *
 * @param evidence what it was inferred from, in words; empty if it was stated
 */
public record ColumnDirection(boolean higherIsSafer, Optional<String> evidence) {
    /** Standard errors. Chance alone goes so far about once in 16,000 tables. */
    private static final double BEYOND_DOUBT = 4;

    private static final double LEAST_GINI = 0.1;
    private static final double LEAST_CORRELATION = 0.3;

    /** Empty unless the outcomes make it plain, or agreement with the challenger does and the outcomes lean the same way. */
    static Optional<ColumnDirection> infer(PairedRows rows) {
        RankingDuel asRisk = RankingDuel.of("", rows, rows.all(), rows::champion);
        Optional<RankingEstimate> ranking = asRisk.gini().map(PairedGini::champion);
        double gini = ranking.map(found -> found.gini().value()).orElse(0.0);
        // A perfect ranking of a few rows has no standard error of its own.
        double error = Math.max(
                ranking.map(RankingEstimate::giniStandardError).orElse(0.0),
                ChanceGini.bound((double) asRisk.bads(), (double) (asRisk.rows() - asRisk.bads())) / 2);
        if (Math.abs(gini) > Math.max(LEAST_GINI, BEYOND_DOUBT * error)) {
            return found(gini < 0, "that way it has a Gini of %.3f", Math.abs(gini));
        }
        double agreement = RankCorrelation.spearman(
                rows.all().mapToDouble(rows::champion).toArray(),
                rows.all().mapToDouble(rows::challengerMicro).toArray());
        boolean plain = Math.abs(agreement) > Math.max(LEAST_CORRELATION, BEYOND_DOUBT / Math.sqrt(rows.size()));
        return plain && gini * agreement >= 0
                ? found(agreement < 0, "that way its rank correlation with the challenger is %.2f", Math.abs(agreement))
                : Optional.empty();
    }

    private static Optional<ColumnDirection> found(boolean higherIsSafer, String words, double figure) {
        return Optional.of(new ColumnDirection(higherIsSafer, Optional.of(String.format(Locale.ROOT, words, figure))));
    }

    public String higher() {
        return higherIsSafer ? "safer" : "riskier";
    }
}
