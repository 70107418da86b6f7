package dev.compileml4j.governance;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.compare.ComparisonAccount;
import dev.compileml4j.governance.compare.ComparisonCollector;
import dev.compileml4j.governance.compare.ComparisonSettings;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/**
 * Compares a challenger with its champion. It reads a table once, and keeps a few numbers of each row. Immutable and thread-safe.
 *
 * <pre>{@code
 * ModelComparison edit = Comparer.changes(live, edited);
 * ModelComparison trial = Comparer.against(live).outcomeColumn("default").build().compare(candidate, holdout);
 * }</pre>
 */
public final class Comparer {
    private final ComparisonSettings settings;
    private final ScanOptions options;

    private Comparer(ComparisonSettings settings, ScanOptions options) {
        this.settings = settings;
        this.options = options;
    }

    /** What changed from one artifact to the other, and how far that can move any record. It needs no table. */
    public static ModelComparison changes(Artifact champion, Artifact challenger) {
        return new ModelComparison(ComparisonAccount.of(champion, challenger), ScanOptions.defaults());
    }

    /** Starts a comparison with an artifact. */
    public static Builder against(Artifact champion) {
        return new Builder(Optional.of(champion), Optional.empty());
    }

    /** Starts a comparison with an incumbent whose scores are a column of the table. */
    public static Builder againstColumn(String column) {
        return new Builder(Optional.empty(), Optional.of(column));
    }

    /**
     * Scores the table with both, and compares them on it.
     *
     * @throws TableException if the table is empty, lacks a column or has a bad row, or if the direction of the champion's
     *     column is neither stated nor plain
     */
    public ModelComparison compare(Artifact challenger, TableSource table) {
        try (EvidenceScan scan = new EvidenceScan(Decider.of(challenger), table, options)) {
            ComparisonCollector collector = new ComparisonCollector(scan, settings);
            return new ModelComparison(
                    ComparisonAccount.of(challenger, collector.finish(scan.run(collector))), options);
        }
    }

    /** Everything is optional. */
    public static final class Builder implements EvidenceBuilder<Builder> {
        private final Optional<Artifact> champion;
        private final Optional<String> championColumn;
        private Optional<Boolean> higherIsSafer = Optional.empty();
        private List<Double> gapCodes = List.of();
        private Optional<String> segmentColumn = Optional.empty();
        private OptionalDouble approvalRate = OptionalDouble.empty();
        private OptionalDouble cutoff = OptionalDouble.empty();
        private ScanOptions options = ScanOptions.defaults();

        private Builder(Optional<Artifact> champion, Optional<String> championColumn) {
            this.champion = champion;
            this.championColumn = championColumn;
        }

        /** Adds each Gini, calibration and bad rates. */
        @Override
        public Builder outcomeColumn(String column) {
            options = options.withOutcomeColumn(column);
            return this;
        }

        @Override
        public Builder badValue(String value) {
            options = options.withBadValue(value);
            return this;
        }

        /** By default the one that the challenger records, if the table has it. */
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

        @Override
        public Builder threads(int count) {
            options = options.withThreads(count);
            return this;
        }

        /** What a higher score means in the champion's column. By default it is inferred, but only where that is plain. */
        public Builder championHigher(ScoreDirection direction) {
            higherIsSafer = Optional.of(direction == ScoreDirection.SAFER);
            return this;
        }

        /** The numbers that mean no score in the champion's column, such as 9999. Such rows are left out, as empty ones are. */
        public Builder championMissing(double... codes) {
            gapCodes = DoubleStream.of(codes).boxed().toList();
            return this;
        }

        /** Adds the Ginis of each of this column's values. It needs outcomes. */
        public Builder segmentColumn(String column) {
            segmentColumn = Optional.of(column);
            return this;
        }

        /** The share that both approve in the swap sets. By default that of the champion's policy, or the challenger's, or 0.8. */
        public Builder approvalRate(double share) {
            approvalRate = OptionalDouble.of(share);
            return this;
        }

        /**
         * Sets that share by the champion's own score: the lowest {@code latent_int} or number that is declined, or in a column
         * where higher is safer, the lowest that is approved.
         */
        public Builder cutoff(double score) {
            cutoff = OptionalDouble.of(score);
            return this;
        }

        /** How the result's text spells an option, for a front end. By default, as the methods here are named. */
        public Builder naming(Function<Sentence.Mention, String> spelling) {
            options = options.withNaming(spelling);
            return this;
        }

        /** Refuses options that contradict each other, and one that would be ignored for want of another. */
        public Comparer build() {
            if (segmentColumn.isPresent() && options.outcomeColumn().isEmpty()) {
                throw new SettingException(
                        Sentence.of(Setting.SEGMENT_COLUMN).then(" needs ").then(Setting.OUTCOME_COLUMN));
            }
            return new Comparer(
                    new ComparisonSettings(
                            champion, championColumn, higherIsSafer, gapCodes, segmentColumn, approvalRate, cutoff),
                    options.checked());
        }
    }
}
