package dev.compileml4j.server;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.scoring.output.DecisionColumns;
import dev.compileml4j.scoring.output.DecisionField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A model's outputs in the Open Inference Protocol: the columns that {@code score} writes, and then the whole payload. */
final class OutputTensors {
    private static final String PAYLOAD = "decision";

    /** The column is a position among the model's, and one past the last for the payload. */
    private record Output(String name, TensorType type, int column) {
        Json.Obj described(long rows) {
            return OutputTensors.described(name, type, rows);
        }
    }

    private final DecisionColumns columns;
    private final List<Output> outputs;

    /** The outputs with these names, or all if none is named. */
    OutputTensors(ServedModel model, List<String> names) {
        this.columns = model.columns();
        Map<String, Output> all = new LinkedHashMap<>();
        for (DecisionColumns.Column column : columns.list()) {
            all.put(column.name(), new Output(column.name(), typeOf(column.type()), all.size()));
        }
        all.put(PAYLOAD, new Output(PAYLOAD, TensorType.BYTES, all.size()));
        for (String name : names) {
            if (!all.containsKey(name)) {
                throw RefusedRequest.malformed(
                        "there is no output \"" + name + "\". The model has: " + String.join(", ", all.keySet()));
            }
        }
        this.outputs = names.isEmpty()
                ? List.copyOf(all.values())
                : names.stream().map(all::get).toList();
    }

    private static TensorType typeOf(DecisionField.Type type) {
        return switch (type) {
            case INTEGER -> TensorType.INT64;
            case PROBABILITY -> TensorType.FP64;
            case TEXT, NAMES -> TensorType.BYTES;
        };
    }

    static Json.Obj described(String name, TensorType type, long rows) {
        return Json.object()
                .with("name", name)
                .with("datatype", type.name())
                .with("shape", new Json.Array(List.of(Json.of(rows))));
    }

    Json metadata() {
        return Json.array(outputs, output -> output.described(-1));
    }

    Json of(List<LoggingDecider.Decided> decisions) {
        List<List<Json>> rows = new ArrayList<>();
        for (LoggingDecider.Decided decided : decisions) {
            List<Json> row = columns.tensorCells(decided.decision());
            row.add(Json.of(decided.payload()));
            rows.add(row);
        }
        return Json.array(
                outputs,
                output ->
                        output.described(rows.size()).with("data", Json.array(rows, row -> row.get(output.column()))));
    }
}
