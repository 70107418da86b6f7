package dev.compileml4j.governance;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.cutoffs.CutoffCollector;
import dev.compileml4j.governance.cutoffs.CutoffCurve;
import dev.compileml4j.governance.cutoffs.CutoffSettings;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.scoring.scan.ScanDepth;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * Measures what each cutoff would approve, catch and lose. It reads the table once, and needs no more memory for more
 * rows. Immutable and thread-safe.
 *
 * <pre>{@code
 * CutoffTable cutoffs = Cutoffs.builder().outcomeColumn("default").build().measure(artifact, holdout);
 * cutoffs.byBand().forEach(at -> show(at.cutoff(), at.approvalRate(), at.badRate()));
 * }</pre>
 */
public final class Cutoffs {
    private final CutoffSettings settings;
    private final ScanOptions options;

    private Cutoffs(CutoffSettings settings, ScanOptions options) {
        this.settings = settings;
        this.options = options;
    }

    /** Starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Scores the table, and measures every cutoff on it.
     *
     * @throws TableException if the table is empty, lacks a column or has a bad row, such as one whose weight or exposure
     *     is missing or negative
     */
    public CutoffTable measure(Artifact artifact, TableSource table) {
        try (EvidenceScan scan = new EvidenceScan(Decider.of(artifact), table, options)) {
            CutoffCollector collector =
                    new CutoffCollector(scan, settings, ApprovalLine.of(artifact, OptionalLong.empty()));
            ScanEvidence evidence = scan.run(ScanDepth.SCORE, collector);
            CutoffCurve curve = collector.finish(evidence);
            return new CutoffResult(
                    artifact.hash(), curve, BrokenColumn.of(evidence.broken()), options.messages(curve.problems()));
        }
    }

    /** Everything is optional. */
    public static final class Builder implements EvidenceBuilder<Builder> {
        private CutoffSettings settings = CutoffSettings.DEFAULTS;
        private ScanOptions options = ScanOptions.defaults();

        private Builder() {}

        /** Adds bad rates and bads caught. A row with no outcome still counts in approval rates. */
        @Override
        public Builder outcomeColumn(String column) {
            options = options.withOutcomeColumn(column);
            return this;
        }

        /** The bad outcome, where it is not {@linkplain dev.compileml4j.governance the default}. */
        @Override
        public Builder badValue(String value) {
            options = options.withBadValue(value);
            return this;
        }

        @Override
        public Builder weightColumn(String column) {
            options = options.withWeightColumn(column);
            return this;
        }

        @Override
        public Builder unweighted(boolean eachRowOnce) {
            options = options.withUnweighted(eachRowOnce);
            return this;
        }

        /** Adds the approved exposure, and the losses on it. */
        public Builder exposureColumn(String column) {
            settings = settings.withExposureColumn(column);
            return this;
        }

        /** The share of its exposure that a bad row loses: above 0, and at most 1, which is the default. */
        public Builder lossGivenDefault(double share) {
            settings = settings.withLossGivenDefault(share);
            return this;
        }

        /** How the result's text spells an option, for a front end. By default, as the methods here are named. */
        public Builder naming(Function<Sentence.Mention, String> spelling) {
            options = options.withNaming(spelling);
            return this;
        }

        /** All cores by default. The result does not depend on it. */
        @Override
        public Builder threads(int count) {
            options = options.withThreads(count);
            return this;
        }

        /** Refuses an option that would be ignored for want of another. */
        public Cutoffs build() {
            return new Cutoffs(settings.checked(), options.checked());
        }
    }
}
