package dev.compileml4j.parity.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Unusual;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.testkit.TestJson;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What the query's columns must hold, as text, so that an integer that comes back as 7.0 is a mismatch. */
final class Outputs {
    private Outputs() {}

    static Map<String, String> of(Decision decision, int ranks) {
        return of(TestJson.parse(decision.toJson()), ranks);
    }

    /** With the lists of unusual inputs that {@code score} gives for this artifact, empty ones too. */
    static Map<String, String> of(Artifact artifact, Decision decision, int ranks) {
        Map<String, String> columns = of(decision, ranks);
        Features features = Artifacts.content(artifact).features();
        Unusual unusual = decision.score().unusual();
        boolean hasCategories = features.inputs().stream().anyMatch(Input.Category.class::isInstance);
        if (hasCategories) {
            columns.put(
                    "unseen_category_count", Integer.toString(unusual.unseen().size()));
        }
        if (hasCategories || features.recordsTraining()) {
            columns.put("unseen_categories", String.join(";", unusual.unseen()));
        }
        if (features.recordsTraining()) {
            columns.put("missing_inputs", String.join(";", unusual.missing()));
            columns.put("out_of_range", String.join(";", unusual.outOfRange()));
        }
        return columns;
    }

    static Map<String, String> of(JsonNode payload, int ranks) {
        Map<String, String> columns = new LinkedHashMap<>();
        for (String name : List.of(
                "band", "band_idx", "latent_int", "latent_micro", "pd", "pd_ppm", "raw_micro", "artifact_hash")) {
            columns.put(name, payload.get(name).asText());
        }
        if (payload.has("points")) {
            columns.put("points", payload.get("points").asText());
        }
        if (payload.has("action")) {
            columns.put("action", payload.get("action").asText());
        }
        for (int rank = 1; rank <= payload.path("notice").size(); rank++) {
            JsonNode reason = payload.get("notice").get(rank - 1);
            putReason(columns, "notice_" + rank, reason);
            columns.put("notice_" + rank + "_message", reason.get("message").asText());
        }
        for (int rank = 1; rank <= ranks; rank++) {
            putReason(
                    columns,
                    "reason_neg_" + rank,
                    payload.get("reasons_negative").path(rank - 1));
            putReason(
                    columns,
                    "reason_pos_" + rank,
                    payload.get("reasons_positive").path(rank - 1));
        }
        return columns;
    }

    /** The result has each {@code row_id} below the count once, with the expected columns. */
    static void assertMatch(List<Map<String, Object>> result, int count, IntFunction<Map<String, String>> expected) {
        List<Map<String, Object>> rows = new ArrayList<>(result);
        rows.sort(Comparator.comparing(row -> (Integer) row.get("row_id")));
        assertThat(rows.stream().map(row -> row.get("row_id")).toList())
                .isEqualTo(IntStream.range(0, count).boxed().toList());
        List<String> mismatches = new ArrayList<>();
        for (Map<String, Object> row : rows) {
            expected.apply((Integer) row.get("row_id")).forEach((column, value) -> {
                String actual = Objects.toString(row.get(column), null);
                if (!row.containsKey(column) || !Objects.equals(actual, value)) {
                    mismatches.add("row " + row.get("row_id") + ", " + column + ": " + actual + " for " + value);
                }
            });
        }
        assertThat(mismatches.stream().limit(5)).isEmpty();
    }

    private static void putReason(Map<String, String> columns, String name, JsonNode reason) {
        columns.put(name + "_code", reason.path("code").asText(null));
        columns.put(name + "_impact", reason.path("impact_int").asText(null));
    }
}
