package dev.compileml4j.compiler;

import dev.compileml4j.compiler.bands.BandTable;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.scoring.scan.ScanDepth;
import dev.compileml4j.scoring.scan.ScanSummary;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.stats.read.OutcomeSample;
import dev.compileml4j.stats.read.RowWeights;
import dev.compileml4j.stats.read.WeightChoice;
import dev.compileml4j.stats.sample.Sampling;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * The rows of a table that have an outcome and a weight, as an artifact scores them. Arrays have one entry a row.
 *
 * @param flags 1 for a bad row and 0 for a good one
 */
@SuppressWarnings("ArrayRecordComponent") // Columns are large, and are never compared.
record FreshOutcomes(
        String badValue, Optional<String> weightColumn, long[] latentMicro, double[] flags, double[] weights) {
    /** Where a table holds its outcomes and weights, and which outcome is the bad one. */
    record OutcomeColumns(String outcome, Optional<String> badValue, WeightChoice weights) {}

    static FreshOutcomes read(Decider decider, TableSource source, OutcomeColumns columns, Consumer<Problem> warnings) {
        // Which outcome comes third depends on the order in which the rows are screened.
        int threads = source.rejects().isPresent() ? 1 : Runtime.getRuntime().availableProcessors();
        try (ScoredTable table = ScoredTable.open(decider, source, threads)) {
            Header header = table.header();
            OptionalInt outcomeColumn = OptionalInt.of(header.require(columns.outcome(), Setting.OUTCOME_COLUMN));
            Optional<String> recorded =
                    new RecordedProvenance(Artifacts.content(decider.artifact()).metadata()).latestWeightColumn();
            RowWeights weights = new RowWeights(
                    header, columns.weights(), recorded, name -> table.numberColumn(name, Setting.WEIGHT_COLUMN));
            weights.warning().ifPresent(warnings);
            table.checkRows(weights::of);
            OptionalInt weightColumn = weights.column();
            // The screen runs ahead of scoring and sees rows that are then set aside, so it keeps its own sample.
            OutcomeSample screen = new OutcomeSample(header, outcomeColumn, columns.badValue(), weightColumn);
            if (table.setsRowsAside()) {
                table.checkRows(screen::offer);
            }
            OutcomeSample sample = new OutcomeSample(header, outcomeColumn, columns.badValue(), weightColumn);
            LongStream.Builder latents = LongStream.builder();
            ScanSummary summary = table.forEach(ScanDepth.SCORE, block -> {
                for (int row = 0; row < block.size(); row++) {
                    if (sample.offer(block.records(), block.recordRow(row))) {
                        latents.add(block.batch().latentMicro(row));
                    }
                }
            });
            summary.requireSoundFeed();
            summary.notes().forEach(warnings);
            sample.notes().forEach(warnings);
            screen.requireOnlySlips();
            sample.requireBothClasses();
            return new FreshOutcomes(
                    sample.badValue(),
                    weights.columnName(),
                    latents.build().toArray(),
                    sample.flags(),
                    sample.takeWeights());
        }
    }

    /** These rows in the bands, and with the PDs, of an artifact. */
    BandTable byBand(ArtifactContent content) {
        return new BandTable(content, latentMicro, flags, weights, sampling());
    }

    Sampling sampling() {
        return Sampling.independent(rows());
    }

    int rows() {
        return flags.length;
    }
}
