package dev.compileml4j.parity.pmml;

import dev.compileml4j.export.parity.ParityRows;
import dev.compileml4j.export.parity.PolicyRows;
import dev.compileml4j.parity.CreditData;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Records by column name, as both the engine and the runtime take them. */
final class PmmlRecords {
    private PmmlRecords() {}

    static Map<String, Object> of(List<String> columns, List<?> values) {
        Map<String, Object> record = new HashMap<>();
        IntStream.range(0, values.size()).forEach(i -> record.put(columns.get(i), values.get(i)));
        return record;
    }

    /** Every row, with its cells as text. */
    static List<Map<String, Object>> of(CreditData data) throws IOException {
        List<String> header = data.header();
        return data.cells().stream()
                .map(cells -> of(header, Arrays.asList(cells)))
                .toList();
    }

    /** The records of the parity kits. Every second one has null for its gaps, in place of NaN and empty text. */
    static List<Map<String, Object>> atTheEdges(Artifact artifact) {
        List<List<Object>> rows = new ArrayList<>(ParityRows.of(Artifacts.content(artifact)));
        rows.addAll(PolicyRows.of(artifact, false));
        List<Map<String, Object>> records =
                rows.stream().map(values -> of(artifact.inputNames(), values)).toList();
        for (int i = 1; i < records.size(); i += 2) {
            records.get(i).replaceAll((column, value) -> List.of("", Double.NaN).contains(value) ? null : value);
        }
        return records;
    }
}
