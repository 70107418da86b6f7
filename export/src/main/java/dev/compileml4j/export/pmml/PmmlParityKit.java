package dev.compileml4j.export.pmml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Mustache;
import dev.compileml4j.export.parity.ParityRows;
import dev.compileml4j.export.parity.PolicyRows;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dmg.pmml.InlineTable;
import org.dmg.pmml.ModelVerification;
import org.dmg.pmml.Row;
import org.dmg.pmml.VerificationField;
import org.dmg.pmml.VerificationFields;

/** The scorecard with records, the runtime's answers to them, and two ways to learn whether an engine agrees. */
public final class PmmlParityKit {
    private final ScorecardDocument document;
    private final Artifact artifact;
    private final Decider decider;
    private final List<String> outputs;
    /** By input, the numbers that the scorecard fails and the runtime does not. */
    private final List<List<Double>> misplacedFloats;

    private final List<List<Object>> scored = new ArrayList<>();
    private final List<List<Object>> refused = new ArrayList<>();

    public PmmlParityKit(ScorecardDocument document) {
        this.document = document;
        this.artifact = document.artifact();
        this.decider = Decider.of(artifact).withTopK(document.topK());
        this.outputs = List.copyOf(document.outputs().answers().keySet());
        this.misplacedFloats =
                document.columns().stream().map(ColumnLines::misplacedFloats).toList();
        Set<List<Object>> records = new LinkedHashSet<>(ParityRows.of(Artifacts.content(artifact)));
        records.addAll(PolicyRows.of(artifact, false));
        records.forEach(record -> (isScored(record) ? scored : refused).add(record));
        scored.stream().findFirst().ifPresent(this::addMisreadNumbers);
    }

    private boolean isScored(List<Object> record) {
        return decider.faults(ParityRows.row(artifact, record)).isEmpty()
                && IntStream.range(0, record.size())
                        .noneMatch(i -> record.get(i) instanceof Double number
                                && misplacedFloats.get(i).contains(number));
    }

    /** An engine may widen a float, or take text that is no number for a gap. */
    private void addMisreadNumbers(List<Object> sound) {
        for (int input = 0; input < sound.size(); input++) {
            if (!misplacedFloats.get(input).isEmpty()) {
                refuseWith(sound, input, misplacedFloats.get(input).get(0));
            }
        }
        IntStream.range(0, sound.size())
                .filter(input -> sound.get(input) instanceof Double)
                .findFirst()
                .ifPresent(input -> refuseWith(sound, input, "sixty"));
    }

    private void refuseWith(List<Object> sound, int input, Object value) {
        List<Object> record = new ArrayList<>(sound);
        record.set(input, value);
        refused.add(record);
    }

    public Map<String, String> files() {
        List<List<Optional<String>>> records =
                scored.stream().map(PmmlParityKit::cells).toList();
        List<List<Optional<String>>> answers =
                scored.stream().map(this::answers).toList();
        List<String> taken =
                Stream.concat(artifact.inputNames().stream(), outputs.stream()).toList();
        String id = new DistinctNames(taken).claim("row");
        Map<String, Object> values =
                Map.of("hash", artifact.hash(), "id", id, "scored", scored.size(), "refused", refused.size());

        Map<String, String> files = new TreeMap<>();
        files.put("scorecard.pmml", document.xml());
        files.put("self-check.pmml", document.xmlWith(verification(taken, records, answers)));
        files.put("records.csv", csv(id, artifact.inputNames(), records));
        files.put("expected.csv", csv(id, outputs, answers));
        files.put(
                "refused.csv",
                csv(
                        id,
                        artifact.inputNames(),
                        refused.stream().map(PmmlParityKit::cells).toList()));
        files.put("Compare.java", render("Compare.java", values));
        files.put("README.txt", render("README.txt", values));
        return files;
    }

    private static List<Optional<String>> cells(List<Object> record) {
        return record.stream()
                .map(field -> field instanceof Double number
                        ? Optional.of(number).filter(value -> !value.isNaN()).map(ShortestDouble::brief)
                        : Optional.of((String) field).filter(label -> !label.isEmpty()))
                .toList();
    }

    private List<Optional<String>> answers(List<Object> record) {
        Decision decision = decider.decide(ParityRows.row(artifact, record));
        return document.outputs().answers().values().stream()
                .map(answer -> answer.apply(decision))
                .toList();
    }

    private static ModelVerification verification(
            List<String> fields, List<List<Optional<String>>> records, List<List<Optional<String>>> answers) {
        VerificationFields columns = new VerificationFields();
        for (int i = 0; i < fields.size(); i++) {
            columns.addVerificationFields(new VerificationField(fields.get(i), "c" + i)
                    .setPrecision(0)
                    .setZeroThreshold(0));
        }
        InlineTable table = new InlineTable();
        for (int record = 0; record < records.size(); record++) {
            List<Optional<String>> cells = new ArrayList<>(records.get(record));
            cells.addAll(answers.get(record));
            Row row = new Row();
            IntStream.range(0, cells.size())
                    .forEach(i -> cells.get(i).ifPresent(text -> row.addContent(PmmlMarkup.cell("c" + i, text))));
            table.addRows(row);
        }
        return new ModelVerification(columns, table)
                .setRecordCount(records.size())
                .setFieldCount(fields.size());
    }

    private static String csv(String id, List<String> columns, List<List<Optional<String>>> rows) {
        StringBuilder csv = new StringBuilder(line(id, columns.stream()));
        for (int row = 0; row < rows.size(); row++) {
            csv.append(line(Integer.toString(row + 1), rows.get(row).stream().map(cell -> cell.orElse(""))));
        }
        return csv.toString();
    }

    private static String line(String id, Stream<String> cells) {
        return Stream.concat(Stream.of(id), cells)
                .map(cell -> cell.matches("[\\w.+-]*") ? cell : '"' + cell.replace("\"", "\"\"") + '"')
                .collect(joining(",", "", "\n"));
    }

    private static String render(String file, Map<String, Object> values) {
        try (InputStream in = requireNonNull(PmmlParityKit.class.getResourceAsStream(file + ".template"), file)) {
            return Mustache.compiler()
                    .escapeHTML(false)
                    .compile(new String(in.readAllBytes(), UTF_8))
                    .execute(values);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
