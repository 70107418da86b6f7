package dev.compileml4j.governance.recourse;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.scoring.output.KeptColumn;
import dev.compileml4j.scoring.scan.ScanDepth;
import dev.compileml4j.scoring.scan.ScanSummary;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.TypedRow;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Searches rows and writes a finding for each, as JSON lines or in words. The caller commits the output. */
public final class RecourseWriter {
    /** This much is held back, so that a small table that is refused sends nothing down a pipe. */
    private static final int HELD_CHARS = 1 << 21;

    private record Rendered(String text, List<SearchStatus> statuses) {}

    private final RecourseFinder finder;
    private final Optional<FindingWords> words;
    private final Map<SearchStatus, Long> counts = new EnumMap<>(SearchStatus.class);
    private final StringBuilder held = new StringBuilder();

    public RecourseWriter(RecourseFinder finder, boolean inWords) {
        this.finder = finder;
        this.words = inWords ? Optional.of(new FindingWords(finder)) : Optional.empty();
    }

    /**
     * For a table that the finder opened.
     *
     * @param progress is told the number of rows done so far
     */
    public ScanSummary writeTable(
            ScoredTable table, List<KeptColumn> kept, Consumer<String> out, LongConsumer progress) {
        ScanSummary summary = table.map(ScanDepth.SCORE, block -> render(block, kept), rendered -> {
            hold(rendered);
            if (held.length() > HELD_CHARS) {
                release(out);
            }
            progress.accept(counts.values().stream().mapToLong(count -> count).sum());
        });
        summary.requireSoundFeed();
        release(out);
        return summary;
    }

    public ScanSummary writeRow(TypedRow row, Consumer<String> out) {
        ScanSummary summary = row.score(finder.decider(), ScanDepth.SCORE, block -> hold(render(block, List.of())));
        release(out);
        return summary;
    }

    /** How many of the rows so far ended in this way. */
    public long count(SearchStatus status) {
        return counts.getOrDefault(status, 0L);
    }

    private void hold(Rendered rendered) {
        held.append(rendered.text());
        rendered.statuses().forEach(status -> counts.merge(status, 1L, Long::sum));
    }

    private void release(Consumer<String> out) {
        out.accept(held.toString());
        held.setLength(0);
    }

    private Rendered render(ScoredBlock block, List<KeptColumn> kept) {
        StringBuilder text = new StringBuilder();
        List<SearchStatus> statuses = new ArrayList<>();
        for (int row = 0; row < block.size(); row++) {
            Finding finding = finder.find(block, row);
            Map<String, Json> cells = new LinkedHashMap<>();
            for (KeptColumn column : kept) {
                cells.put(column.name(), Json.of(block.records().text(block.recordRow(row), column.column())));
            }
            long index = block.index(row);
            text.append(words.map(some -> heading(index, cells) + some.text(finding))
                            .orElseGet(() -> json(index, finding, cells)))
                    .append('\n');
            statuses.add(finding.status());
        }
        return new Rendered(text.toString(), statuses);
    }

    private static String heading(long row, Map<String, Json> kept) {
        StringBuilder heading = new StringBuilder("Row " + row);
        kept.forEach(
                (name, cell) -> heading.append(", ").append(name).append(' ').append(JsonWriter.compact(cell)));
        return heading.append('\n').toString();
    }

    private String json(long row, Finding finding, Map<String, Json> kept) {
        Json.Obj json = FindingJson.addTo(Json.object().with("row", row), finding, finder);
        return JsonWriter.compact(kept.isEmpty() ? json : json.with("kept", new Json.Obj(kept)));
    }
}
