package dev.compileml4j.export.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.export.parity.ParityRows;
import dev.compileml4j.export.parity.PolicyRows;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.scoring.output.DecisionColumns;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Hard records with the runtime's decisions, and a script that holds a model file to them on the user's own runtime. */
record OnnxParityKit(Decider decider, DecisionColumns columns, List<String> outputNames) {
    Map<String, String> files() {
        Artifact artifact = decider.artifact();
        List<List<Object>> records = new ArrayList<>(ParityRows.of(Artifacts.content(artifact)));
        records.addAll(PolicyRows.of(artifact, true));
        StringBuilder rows = new StringBuilder(JsonWriter.compact(Json.object()
                        .with("inputs", Json.array(artifact.inputNames(), Json::of))
                        .with("outputs", Json.array(outputNames, Json::of))))
                .append('\n');
        records.forEach(record -> rows.append(JsonWriter.compact(line(record))).append('\n'));
        return new TreeMap<>(Map.of(
                "README.md", resource("README.md").replace("{hash}", artifact.hash()),
                "check.py", resource("check.py"),
                "rows.jsonl", rows.toString()));
    }

    private Json line(List<Object> record) {
        Row row = ParityRows.row(decider.artifact(), record);
        Json.Obj line = Json.object().with("record", Json.array(record, OnnxParityKit::json));
        if (!decider.faults(row).isEmpty()) {
            return line.with("decision", Json.NULL);
        }
        return line.with("decision", new Json.Array(columns.tensorCells(decider.decide(row))));
    }

    private static Json json(Object field) {
        if (field instanceof Double real) {
            return real.isNaN() ? Json.NULL : Json.of(real.doubleValue());
        }
        return Json.of(field.toString());
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(OnnxParityKit.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
