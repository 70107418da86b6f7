package dev.compileml4j.scoring.output;

import dev.compileml4j.data.Problem;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.json.OneLineJson;
import dev.compileml4j.runtime.log.LogFields;
import dev.compileml4j.scoring.scan.PortableCell;
import dev.compileml4j.scoring.scan.ScanCode;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Makes the log's line for each decision, with an input that replays without the table. Several threads may use it. */
final class LogRenderer {
    /** A line that is shorter than this passes none of a reader's limits. */
    private static final int SURELY_READABLE_CHARS = 10_000;

    private static final Pattern GROUPED_OR_FRACTIONAL =
            Pattern.compile("[-+]?[0-9]*+[.,][0-9.,]*+([eE][-+]?[0-9]++)?");

    interface Ids {
        Json of(ScoredBlock block, int row);
    }

    private final Decider decider;
    private final Detail detail;
    private final List<KeptColumn> kept;
    private final Ids ids;
    private final List<String> keys;
    private final Json.Obj commonNotes;

    LogRenderer(Decider decider, Detail detail, List<KeptColumn> kept, Ids ids) {
        this.decider = decider;
        this.detail = detail;
        this.kept = kept;
        this.ids = ids;
        keys = decider.artifact().inputNames().stream().map(LogRenderer::key).toList();
        commonNotes = decider.topK() == Artifacts.content(decider.artifact()).topK()
                ? Json.object()
                : Json.object().with(LogFields.TOP_K, decider.topK());
    }

    List<LogLine> render(ScoredBlock block) {
        return IntStream.range(0, block.size())
                .mapToObj(row ->
                        readable(block.holdsFeatures() ? ofFeatures(block, row) : ofCells(block, row), block, row))
                .toList();
    }

    /** The line of a block's one row. A record that came as JSON is logged as it came, with its other members. */
    LogLine render(ScoredBlock block, Optional<Row> given) {
        return given.filter(record -> Arrays.equals(decider.encode(record), features(block, 0)))
                .map(record -> readable(line(block, 0, commonNotes, LogFields.RECORD, record.toJson()), block, 0))
                .orElseGet(() -> render(block).get(0));
    }

    private LogLine ofCells(ScoredBlock block, int row) {
        StringJoiner record = new StringJoiner(",", "{", "}");
        Map<String, Json> written = new LinkedHashMap<>();
        Set<Integer> inputColumns = new HashSet<>();
        for (int input = 0; input < keys.size(); input++) {
            PortableCell cell = block.portableCell(row, input);
            record.add(keys.get(input) + cell.json());
            inputColumns.add(block.column(input));
            if (!cell.asWritten()) {
                written.put(
                        decider.artifact().inputNames().get(input),
                        Json.of(block.records().text(block.recordRow(row), block.column(input))));
            }
        }
        for (KeptColumn column : kept) {
            if (!inputColumns.contains(column.column())) {
                record.add(key(column.name()) + JsonWriter.compact(keptValue(column, block, row, written)));
            }
        }
        return line(block, row, notesWith(written), LogFields.RECORD, record.toString());
    }

    private Json.Obj notesWith(Map<String, Json> written) {
        return written.isEmpty() ? commonNotes : commonNotes.with(LogFields.WRITTEN, new Json.Obj(written));
    }

    /** Its text, unless that is a number only by the table's own marks: a weight of 1.200 may be twelve hundred. */
    private static Json keptValue(KeptColumn column, ScoredBlock block, int row, Map<String, Json> written) {
        String text = column.text(block, row);
        double number = block.records().numberOrNaN(block.recordRow(row), column.column());
        if (!Double.isFinite(number)
                || !GROUPED_OR_FRACTIONAL.matcher(text).matches()
                || (text.indexOf(',') < 0
                        && text.indexOf('.') == text.lastIndexOf('.')
                        && Double.parseDouble(text) == number)) {
            return Json.of(text);
        }
        written.put(column.name(), Json.of(text));
        return Json.of(number);
    }

    private LogLine ofFeatures(ScoredBlock block, int row) {
        Map<String, Json> written = new LinkedHashMap<>();
        Map<String, Json> cells = new LinkedHashMap<>();
        kept.forEach(column -> cells.put(column.name(), keptValue(column, block, row, written)));
        Json.Obj notes = kept.isEmpty() ? commonNotes : notesWith(written).with(LogFields.KEPT, new Json.Obj(cells));
        String features = OneLineJson.of(JsonWriter.compact(Json.of(features(block, row))));
        return line(block, row, notes, LogFields.FEATURES, features);
    }

    private double[] features(ScoredBlock block, int row) {
        return IntStream.range(0, decider.artifact().featureNames().size())
                .mapToDouble(feature -> block.feature(row, feature))
                .toArray();
    }

    private LogLine line(ScoredBlock block, int row, Json.Obj notes, String inputField, String inputJson) {
        String decision = JsonWriter.compact(detail.payload(decider.artifact(), block, row));
        return new LogLine(ids.of(block, row), notes, inputField, inputJson, decision);
    }

    /** What an audit could not read is refused now, before any of the run is in the log. */
    private LogLine readable(LogLine line, ScoredBlock block, int row) {
        try {
            if (line.chars() > SURELY_READABLE_CHARS || block.records().lone()) {
                JsonReader.read("[" + JsonWriter.compact(line.id()) + "," + JsonWriter.compact(line.notes()) + ","
                        + line.inputJson() + "]");
                line.prepare(decider.artifact().hash(), Instant.EPOCH);
            }
            return line;
        } catch (JsonException | IllegalArgumentException e) {
            String cause = String.valueOf(e.getMessage()).replaceFirst("^line \\d+, column \\d+: ", "");
            throw block.records()
                    .badRow(
                            block.recordRow(row),
                            Problem.of(ScanCode.NOT_LOGGABLE, "the row cannot be logged: " + cause));
        }
    }

    private static String key(String name) {
        return JsonWriter.compact(Json.of(name)) + ":";
    }
}
