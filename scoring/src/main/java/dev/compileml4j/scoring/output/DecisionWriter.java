package dev.compileml4j.scoring.output;

import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.log.LogFields;
import dev.compileml4j.scoring.scan.ScanDepth;
import dev.compileml4j.scoring.scan.ScanSummary;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.TypedRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** Decides rows and writes the results. The caller commits the output once a method has returned. */
public record DecisionWriter(Decider decider, Renderer.Layout format, Detail detail) {
    /** This many values are held back, so that a small table that is refused sends nothing down a pipe. */
    private static final int HELD_VALUES = 100_000;

    /** About what a decision's score and reasons weigh, in features. */
    private static final int VALUES_PER_DECISION = 20;

    /** Kept cells may be long, so what is held back is also bounded by the text that it may have been copied from. */
    private static final int HELD_CHARS = 1 << 23;

    private record Rendered(int rows, int keptChars, Consumer<OutputFile> bytes, List<LogLine> logLines) {}

    private record Logging(ScoreLog log, LogRenderer renderer) {}

    /**
     * Writes a result for each row of a table that was opened with this decider.
     *
     * @param progress is told the number of rows done so far
     * @throws dev.compileml4j.data.TableException for a bad row that is not set aside, or a broken feed
     */
    public ScanSummary writeTable(ScoredTable table, List<KeptColumn> kept, OutputFile out, LongConsumer progress) {
        return write(table, kept, out, progress, Optional.empty());
    }

    /**
     * The same, with each decision in the log before it can be seen.
     *
     * @param idColumn gives the lines their ids; without it they have their rows' numbers
     */
    public ScanSummary logAndWriteTable(
            ScoredTable table,
            List<KeptColumn> kept,
            OutputFile out,
            LongConsumer progress,
            ScoreLog log,
            Optional<String> idColumn) {
        LogRenderer.Ids ids = (block, row) -> Json.of(block.index(row));
        if (idColumn.isPresent()) {
            int column = table.header().require(idColumn.get(), Setting.ID_COLUMN);
            ids = (block, row) -> Json.of(block.records().text(block.recordRow(row), column));
        }
        Logging logging = new Logging(log, new LogRenderer(decider, detail, kept, ids));
        return write(table, kept, out, progress, Optional.of(logging));
    }

    private ScanSummary write(
            ScoredTable table,
            List<KeptColumn> kept,
            OutputFile out,
            LongConsumer progress,
            Optional<Logging> logging) {
        Renderer renderer = format.renderer(decider, detail, kept, table.header(), table.setsRowsAside());
        renderer.takeHelpFrom(table::offer);
        Optional<ScoreLog> log = logging.map(Logging::log);
        long heldRows = HELD_VALUES
                / (VALUES_PER_DECISION + decider.artifact().featureNames().size());
        List<Consumer<OutputFile>> held = new ArrayList<>(List.of(renderer::begin));
        AtomicLong done = new AtomicLong();
        AtomicLong keptChars = new AtomicLong();
        Function<ScoredBlock, Rendered> render = block -> new Rendered(
                block.size(),
                kept.isEmpty() ? 0 : block.records().weight(),
                renderer.render(block),
                logging.map(each -> each.renderer().render(block)).orElse(List.of()));
        ScanSummary summary = table.map(depth(), render, rendered -> {
            held.add(rendered.bytes);
            log.ifPresent(lines -> lines.hold(rendered.logLines));
            if (done.addAndGet(rendered.rows) > heldRows || keptChars.addAndGet(rendered.keptChars) > HELD_CHARS) {
                release(held, out, log);
            }
            progress.accept(done.get());
        });
        summary.requireSoundFeed();
        held.add(renderer::end);
        release(held, out, log);
        log.ifPresent(lines -> commitLast(lines, out));
        return summary;
    }

    /** What goes down a pipe is delivered at once. A file is delivered only when it is put in its place. */
    private static void release(List<Consumer<OutputFile>> held, OutputFile out, Optional<ScoreLog> log) {
        if (!out.isStaged()) {
            log.ifPresent(ScoreLog::commit);
        }
        held.forEach(bytes -> bytes.accept(out));
        held.clear();
    }

    /** A result that does not fit on its disk shows that first, and then nothing is logged. */
    private static void commitLast(ScoreLog log, OutputFile out) {
        out.finish();
        log.commit();
    }

    /** Writes the result for one row. */
    public ScanSummary writeRow(TypedRow row, OutputFile out) {
        Renderer renderer = rendererOf(row);
        return row.score(decider, depth(), block -> {
            renderer.begin(out);
            renderer.render(block).accept(out);
            renderer.end(out);
        });
    }

    /** The same, with the decision in the log first. Without an id, its line has the row's number, which is 0. */
    public ScanSummary logAndWriteRow(TypedRow row, OutputFile out, ScoreLog log, Optional<String> id) {
        Renderer renderer = rendererOf(row);
        Optional<String> named = id.or(() -> row.record().flatMap(record -> record.text(LogFields.ID)));
        LogRenderer lines = new LogRenderer(
                decider, detail, List.of(), (block, only) -> named.map(Json::of).orElse(Json.of(0)));
        return row.score(decider, depth(), block -> {
            log.hold(List.of(lines.render(block, row.record())));
            release(
                    new ArrayList<>(List.of(renderer::begin, renderer.render(block), renderer::end)),
                    out,
                    Optional.of(log));
            commitLast(log, out);
        });
    }

    private Renderer rendererOf(TypedRow row) {
        return format.renderer(decider, detail, List.of(), Header.of(row.origin(), List.of()), false);
    }

    private ScanDepth depth() {
        if (format == Format.FEATURES) {
            return ScanDepth.PARSE;
        }
        return detail == Detail.SCORE ? ScanDepth.SCORE : ScanDepth.EXPLAIN;
    }
}
