package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.monitor.DriftCollector;
import dev.compileml4j.governance.monitor.PopulationShift;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * Compares two populations through an artifact. It reads each table once, counts every row, and needs no more memory
 * for more rows. Immutable and thread-safe.
 *
 * <pre>{@code
 * Drift drift = Monitor.builder().outcomeColumn("default").build().compare(artifact, lastYear, thisMonth);
 * if (drift.bandPsi() > 0.1) {
 *     alert(drift.featureShiftPoints());
 * }
 * }</pre>
 */
public final class Monitor {
    private final OptionalLong cutoff;
    private final ScanOptions options;

    private Monitor(OptionalLong cutoff, ScanOptions options) {
        this.cutoff = cutoff;
        this.options = options;
    }

    /** Starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Measures how {@code current} differs from {@code reference}.
     *
     * @throws TableException if a table is empty, lacks a column or has a bad row
     */
    public Drift compare(Artifact artifact, TableSource reference, TableSource current) {
        DriftCollector.requireSeparate(reference, current);
        Decider decider = Decider.of(artifact);
        try (EvidenceScan before = new EvidenceScan(decider, reference, options);
                EvidenceScan after = new EvidenceScan(decider, current, options)) {
            DriftCollector collector = new DriftCollector(before, after, ApprovalLine.of(artifact, cutoff));
            PopulationShift shift = collector.finish(before.run(collector));
            List<Problem> problems = shift.problems();
            return new DriftResult(
                    artifact.hash(), shift, BrokenColumn.of(shift.broken()), problems, options.messages(problems));
        }
    }

    /** Everything is optional. */
    public static final class Builder implements EvidenceBuilder<Builder> {
        private OptionalLong cutoff = OptionalLong.empty();
        private ScanOptions options = ScanOptions.defaults();

        private Builder() {}

        /** The lowest {@code latent_int} that is declined, for approval rates. By default, the artifact's policy decides. */
        public Builder cutoff(long lowestDeclined) {
            cutoff = OptionalLong.of(lowestDeclined);
            return this;
        }

        /** Adds calibration by band. One of the tables may lack the column, as recent applications do. */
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
        public Monitor build() {
            return new Monitor(cutoff, options.checked());
        }
    }
}
