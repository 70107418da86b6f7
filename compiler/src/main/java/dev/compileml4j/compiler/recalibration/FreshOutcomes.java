package dev.compileml4j.compiler.recalibration;

import dev.compileml4j.compiler.table.RowFilter;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.read.Header;
import dev.compileml4j.data.read.Outcomes;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.Tally;
import dev.compileml4j.scoring.scan.Work;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/**
 * The rows of a table that have an outcome and a weight, as an artifact scores them. Arrays have one entry a row.
 *
 * @param flags 1 for a bad row and 0 for a good one
 */
@SuppressWarnings("ArrayRecordComponent") // Columns are large, and are never compared.
record FreshOutcomes(String badValue, long[] latentMicro, double[] flags, double[] weights) {

    static FreshOutcomes read(Decider decider, TableSource source, OutcomeColumns columns, Consumer<Problem> warnings) {
        // Which outcome comes third depends on the order in which the rows are screened.
        int threads = source.rejects().isPresent() ? 1 : Runtime.getRuntime().availableProcessors();
        try (ScoredTable table = ScoredTable.open(decider, source, threads)) {
            Header header = table.header();
            int outcomeColumn = header.require(columns.outcome(), Setting.OUTCOME_COLUMN);
            OptionalInt weightColumn = columns.weight().stream()
                    .mapToInt(name -> table.numberColumn(name, Setting.WEIGHT_COLUMN))
                    .findFirst();
            RowFilter filter = new RowFilter(OptionalInt.of(outcomeColumn), weightColumn);
            OutcomeScreen screen = new OutcomeScreen(
                    new RowFilter(OptionalInt.of(outcomeColumn), weightColumn),
                    new Outcomes(header, outcomeColumn, columns.badValue()));
            if (table.setsRowsAside()) {
                table.checkRows(screen::check);
            }
            Outcomes outcomes = new Outcomes(header, outcomeColumn, columns.badValue());
            LongStream.Builder latents = LongStream.builder();
            DoubleStream.Builder weights = DoubleStream.builder();
            Tally tally = table.forEach(Work.SCORE, block -> {
                for (int row = 0; row < block.size(); row++) {
                    double weight = filter.weight(block.records(), block.recordRow(row));
                    if (weight > 0) {
                        outcomes.add(block.records(), block.recordRow(row));
                        latents.add(block.batch().latentMicro(row));
                        weights.add(weight);
                    }
                }
            });
            tally.requireSoundFeed();
            tally.notes().forEach(warnings);
            filter.notes().forEach(warnings);
            screen.requireOnlySlips();
            outcomes.requireBothClasses();
            return new FreshOutcomes(
                    outcomes.badValue(),
                    latents.build().toArray(),
                    outcomes.flags(),
                    weights.build().toArray());
        }
    }

    int rows() {
        return flags.length;
    }
}
