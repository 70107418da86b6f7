package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BlockSource;
import dev.compileml4j.data.block.CellBlock;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.governance.audit.LogReader;
import dev.compileml4j.governance.monitor.LoggedCells.LoggedValue;
import dev.compileml4j.governance.monitor.MonitoredLines.ChosenLine;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.log.LogFields;
import dev.compileml4j.runtime.spec.Features;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * One artifact's lines of a chained log as a table, so that they are scanned like any other. Its columns are the
 * artifact's inputs, the other members of the first records, and each line's time and model.
 */
public final class LoggedTable implements BlockSource {
    private static final int SAMPLED_LINES = 1000;
    private static final int SAMPLED_BYTES = 1 << 22;
    private static final int MOST_OTHER_COLUMNS = 500;

    private final MonitoredLines lines;
    private final Deque<ChosenLine> sampled = new ArrayDeque<>();
    private final Map<String, Function<ChosenLine, LoggedValue>> columns = new LinkedHashMap<>();
    private final boolean holdsFeatures;
    private final Header header;

    private LoggedTable(MonitoredLines lines, String name, Features features) {
        this.lines = lines;
        sample();
        if (sampled.isEmpty()) {
            throw lines.nothingChosen();
        }
        holdsFeatures = sampled.element().holdsFeatures();
        if (holdsFeatures) {
            features.names().forEach(this::addFeature);
        } else {
            features.inputs().forEach(this::addInput);
        }
        sampled.stream()
                .flatMap(line -> members(line).keySet().stream())
                .distinct()
                // A record's member is never a feature, whatever it is called.
                .filter(member ->
                        !columns.containsKey(member) && !features.names().contains(member))
                .limit(MOST_OTHER_COLUMNS)
                .toList()
                .forEach(member -> columns.put(member, line -> trimmed(member(line, member))));
        for (String own : List.of(LogFields.TIME, LogFields.MODEL)) {
            if (sampled.stream().anyMatch(line -> !line.entry().get(own).equals(Json.NULL))) {
                columns.put(
                        columns.containsKey(own) ? "log_" + own : own,
                        line -> trimmed(line.entry().get(own)));
            }
        }
        header = Header.of(name, List.copyOf(columns.keySet()));
    }

    /**
     * Opens a scan of the lines that this decider's artifact served, or of those that it decided in shadow.
     *
     * @throws dev.compileml4j.data.TableException if there is no such line
     */
    public static EvidenceScan scan(
            LogReader log, TableSource source, Decider decider, boolean shadow, ScanOptions options) {
        LoggedTable table = new LoggedTable(
                new MonitoredLines(log, source.toString(), decider, shadow),
                source.toString(),
                Artifacts.content(decider.artifact()).features());
        return EvidenceScan.ofLog(decider, table.holdsFeatures ? source.withEncodedFeatures() : source, table, options);
    }

    private void sample() {
        long bytes = 0;
        while (sampled.size() < SAMPLED_LINES && bytes < SAMPLED_BYTES) {
            Optional<ChosenLine> line = lines.next();
            if (line.isEmpty()) {
                return;
            }
            sampled.add(line.get());
            bytes += line.get().bytes();
        }
    }

    private void addFeature(String feature) {
        int index = columns.size();
        columns.put(
                feature,
                line -> valueOf(((Json.Array) line.entry().get(LogFields.FEATURES))
                        .items()
                        .get(index)));
    }

    /** A number that came as text is read as the runtime read it, since a table has rules of its own. */
    private void addInput(Input input) {
        Encoder numbers = Encoder.ofBareNumber(input);
        columns.put(input.column(), line -> {
            LoggedValue value = valueOf(member(line, input.column()));
            if (input instanceof Input.TextCategory || !Double.isNaN(value.number())) {
                return value;
            }
            double[] read = {Double.NaN};
            numbers.putText(value.text(), read);
            return Double.isNaN(read[0])
                    ? LoggedValue.EMPTY
                    : new LoggedValue(value.text().strip(), read[0]);
        });
    }

    private static Map<String, Json> members(ChosenLine line) {
        return line.entry().get(line.holdsFeatures() ? LogFields.KEPT : LogFields.RECORD) instanceof Json.Obj object
                ? object.members()
                : Map.of();
    }

    private static Json member(ChosenLine line, String name) {
        return members(line).getOrDefault(name, Json.NULL);
    }

    private static LoggedValue trimmed(Json json) {
        LoggedValue value = valueOf(json);
        return new LoggedValue(TextCells.trim(value.text()), value.number());
    }

    private static LoggedValue valueOf(Json json) {
        if (json instanceof Json.Text text) {
            return new LoggedValue(text.value(), Double.NaN);
        } else if (json instanceof Json.Int whole) {
            return new LoggedValue(Long.toString(whole.value()), (double) whole.value());
        } else if (json instanceof Json.BigInt whole) {
            return new LoggedValue(whole.value().toString(), whole.value().doubleValue());
        } else if (json instanceof Json.Real real) {
            return Double.isNaN(real.value())
                    ? LoggedValue.EMPTY
                    : new LoggedValue(ShortestDouble.plain(real.value()), real.value());
        }
        return json.equals(Json.NULL) ? LoggedValue.EMPTY : new LoggedValue(JsonWriter.compact(json), Double.NaN);
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public CellBlock read(int maxRows, int maxWeight) {
        LoggedCells block = new LoggedCells(columns.size());
        while (block.rows() < maxRows && block.weight() < maxWeight) {
            Optional<ChosenLine> line = sampled.isEmpty() ? lines.next() : Optional.of(sampled.remove());
            if (line.isEmpty()) {
                break;
            }
            List<LoggedValue> row = new ArrayList<>(columns.size());
            columns.values().forEach(column -> row.add(column.apply(line.get())));
            block.add(line.get().position(), row);
        }
        return block;
    }

    @Override
    public List<Problem> notes() {
        return lines.leftOut();
    }

    @Override
    public double fractionRead() {
        return Double.NaN;
    }

    /** Whoever opened the log closes it. */
    @Override
    public void close() {}
}
