package dev.compileml4j.scoring.output;

import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.data.write.OutputHeader;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.scoring.ScoredTable;
import dev.compileml4j.scoring.Tally;
import dev.compileml4j.scoring.TypedRow;
import dev.compileml4j.scoring.Work;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Decides rows and writes the decisions. It commits its outputs when, and only when, every row has been dealt with. */
public record DecisionWriter(Decider decider, Format format, Detail detail) {
    private record Rendered(int rows, Consumer<OutputFile> bytes) {}

    /**
     * Writes a decision for each row of a table that was opened with this decider.
     *
     * @param keep the table's columns to copy beside each decision
     * @param rejects where bad rows go, or null if the first one stops the run
     * @param progress is told the number of rows written so far
     */
    public Tally writeTable(
            ScoredTable table, List<String> keep, OutputFile out, @Nullable OutputFile rejects, LongConsumer progress) {
        Renderer renderer = renderer(KeptColumn.of(table.header(), keep), rejects != null);
        if (rejects != null) {
            divertBadRows(table, rejects);
        }
        renderer.begin(out);
        AtomicLong written = new AtomicLong();
        Tally tally = table.map(work(), block -> new Rendered(block.size(), renderer.render(block)), rendered -> {
            rendered.bytes.accept(out);
            progress.accept(written.addAndGet(rendered.rows));
        });
        // The decisions come last, so that they are never in place without the rows that they leave out.
        out.finish();
        if (rejects != null) {
            rejects.commit();
        }
        out.commit();
        return tally;
    }

    /** Writes the decision for one {@link TypedRow}. */
    public Tally writeRow(String origin, String values, OutputFile out) {
        Renderer renderer = renderer(List.of(), false);
        Tally tally = TypedRow.score(decider, origin, values, work(), block -> {
            renderer.begin(out);
            renderer.render(block).accept(out);
        });
        out.commit();
        return tally;
    }

    private static void divertBadRows(ScoredTable table, OutputFile rejects) {
        CsvBuffer csv = new CsvBuffer();
        csv.row(OutputHeader.of(List.of("row", "line", "cause"), table.header().names()))
                .drainTo(rejects);
        table.onRejection(rejection -> {
            csv.integer(rejection.index())
                    .integer(rejection.line())
                    .text(rejection.cause().fault());
            csv.row(rejection.cells()).drainTo(rejects);
        });
    }

    private Renderer renderer(List<KeptColumn> kept, boolean numbered) {
        return format == Format.CSV
                ? new CsvRenderer(decider, detail, kept)
                : new JsonRenderer(decider.artifact(), detail, kept, numbered, format == Format.JSON);
    }

    private Work work() {
        return detail == Detail.SCORE ? Work.SCORE : Work.EXPLAIN;
    }
}
