package dev.compileml4j.compiler;

import dev.compileml4j.compiler.FreshOutcomes.OutcomeColumns;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.stats.read.WeightChoice;
import java.util.Objects;
import java.util.Optional;

/**
 * Fits a new PD table to fresh outcomes. No account changes its score, band or reasons. Immutable and thread-safe.
 *
 * <pre>{@code
 * Compilation renewed = Recalibrator.builder("status").build().recalibrate(artifact, TableSource.of(Path.of("recent.csv")));
 * renewed.artifact().save(Path.of("decision-2.json"));
 * }</pre>
 */
public final class Recalibrator {
    private final OutcomeColumns columns;

    private Recalibrator(OutcomeColumns columns) {
        this.columns = columns;
    }

    /** For tables whose outcomes are in this column. Rows without one are left out. */
    public static Builder builder(String outcomeColumn) {
        return new Builder(outcomeColumn);
    }

    /**
     * Makes a new artifact that differs in its PD table, its record of this recalibration, and its hash. Its inputs
     * keep the ranges and shares of training. Points do not move, so it also records that their stated odds no longer hold.
     *
     * @throws dev.compileml4j.data.TableException if the table cannot be read or scored, lacks a column, or is a broken feed
     * @throws CompileException if the outcomes are too few, or run against the score
     */
    public Compilation recalibrate(Artifact artifact, TableSource table) {
        return CompileException.thrownBy(() -> new Recalibration(artifact, table, columns).fit());
    }

    /** Everything here is optional. */
    public static final class Builder {
        private final String outcomeColumn;
        private Optional<String> badValue = Optional.empty();
        private WeightChoice weights = WeightChoice.RECORDED;

        private Builder(String outcomeColumn) {
            this.outcomeColumn = Objects.requireNonNull(outcomeColumn);
        }

        /** The bad outcome. By default the one that the artifact records for that column, or else 1, true, yes or bad. */
        public Builder badValue(String value) {
            badValue = Optional.of(value);
            return this;
        }

        /** The column of sample weights. Only their ratios matter. By default the one that the artifact records, if the table has it. */
        public Builder weightColumn(String column) {
            weights = weights.withColumn(column);
            return this;
        }

        /** Counts each row once, even if the table has the weight column that the artifact records. */
        public Builder unweighted(boolean eachRowOnce) {
            weights = weights.withUnweighted(eachRowOnce);
            return this;
        }

        /** A recalibrator with the options so far. */
        public Recalibrator build() {
            return new Recalibrator(new OutcomeColumns(outcomeColumn, badValue, weights));
        }
    }
}
