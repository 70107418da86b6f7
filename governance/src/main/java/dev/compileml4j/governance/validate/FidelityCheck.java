package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Setting;
import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.Check.Kind;
import dev.compileml4j.governance.Check.Status;
import dev.compileml4j.governance.Limit;
import dev.compileml4j.model.provenance.Recorded;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.stats.ranking.RankCorrelation;
import java.util.Arrays;
import java.util.Optional;

/** Check 3: the artifact against the model that it was compiled from. */
final class FidelityCheck {
    private final Evidence evidence = new Evidence(Kind.FIDELITY);
    private final Book book;
    private final SourceScores source;
    private final Settings settings;
    private final ArtifactContent content;
    private final Recorded recorded;

    private FidelityCheck(ArtifactContent content, Book book, SourceScores source, Settings settings) {
        this.book = book;
        this.source = source;
        this.settings = settings;
        this.content = content;
        this.recorded = new Recorded(content.metadata());
    }

    static Check run(ArtifactContent content, Book book, Settings settings) {
        return book.source
                .map(source -> new FidelityCheck(content, book, source, settings).run())
                .orElseGet(() -> new Evidence(Kind.FIDELITY)
                        .skipped("It needs the source model: give " + settings.nameOf(Setting.MODEL) + "."));
    }

    private Check run() {
        // Another compiler records no mode; then as many trees as the source has mean a direct compilation.
        boolean direct = recorded.text("latent_map", "link").isPresent()
                ? recorded.text("mode").equals(Optional.of("direct"))
                : source.model().trees().size() == content.model().trees().size();
        if (!direct) {
            return byRank(Status.PASSED);
        }
        evidence.figure("rows_beyond_bound", (double) source.beyondBound())
                .figure("worst_error_micro", source.worstErrorMicro())
                .figure("bound_micro", source.boundMicro())
                .figure("rows_with_rerouted_gaps", (double) source.rerouted());
        if (source.beyondBound() == 0) {
            return withinBound();
        }
        if (recorded.number("options", "threshold_decimals").isPresent()) {
            evidence.finding(
                    "The thresholds were rounded, and %,d rows are beyond the quantization bound.",
                    source.beyondBound());
            return byRank(Status.ADVISORY);
        }
        evidence.finding("The first is on %s.", source.firstPlaceBeyond());
        return evidence.close(
                Status.FAILED,
                "%,d of %,d rows are further from the source than the quantization bound of %.1f micro units. Is this"
                        + " the model that was compiled?",
                source.beyondBound(),
                book.rows(),
                source.boundMicro());
    }

    private Check withinBound() {
        if (source.rerouted() > 0) {
            return evidence.close(
                    Status.ADVISORY,
                    "The trees match the source, but %,d of %,d rows score otherwise: they have a missing value, which"
                            + " takes the baseline here and its own route in the source.",
                    source.rerouted(),
                    book.rows());
        }
        return evidence.close(
                Status.PASSED,
                "Every row is within %.1f micro units of the source; the quantization bound is %.1f.",
                source.worstErrorMicro(),
                source.boundMicro());
    }

    private Check byRank(Status atBest) {
        double[] margins = source.takeMargins();
        double agreement = RankCorrelation.spearman(
                margins, Arrays.stream(book.latentMicro).asDoubleStream().toArray());
        double sourceGini = book.giniOf(row -> margins[row]);
        double retention = sourceGini > 0 ? book.gini() / sourceGini : Double.NaN;
        double leastAgreement = settings.limit(Limit.MIN_RANK_AGREEMENT);
        double leastRetention = settings.limit(Limit.MIN_RETENTION);
        evidence.figure("rank_agreement", agreement)
                .figure("min_rank_agreement", leastAgreement)
                .figure("gini", book.gini())
                .figure("source_gini", sourceGini)
                .figure("retention", retention)
                .figure("min_retention", leastRetention);
        if (Double.isNaN(agreement)) {
            return evidence.close(Status.FAILED, "The artifact or the source gives every row the same score.");
        }
        Status status = atBest;
        if (retention < leastRetention && book.isTrainingTable(recorded)) {
            evidence.finding(
                    "Retention is low, but these are the training rows, which flatter a deep source. Use a holdout.");
            status = Status.ADVISORY;
        } else if (retention < leastRetention) {
            evidence.finding("Retention is below %s.", leastRetention);
            status = Status.FAILED;
        }
        if (agreement < leastAgreement) {
            evidence.finding("Rank agreement is below %s.", leastAgreement);
            status = Status.FAILED;
        }
        return Double.isNaN(retention)
                ? evidence.close(
                        status,
                        "Rank agreement with the source is %.3f. Retention was not measured: it needs outcomes that the source ranks.",
                        agreement)
                : evidence.close(
                        status,
                        "Rank agreement with the source is %.3f, and the artifact keeps %.1f%% of its Gini.",
                        agreement,
                        100 * retention);
    }
}
