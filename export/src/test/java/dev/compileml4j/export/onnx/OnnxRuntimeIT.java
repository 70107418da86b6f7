package dev.compileml4j.export.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ai.onnxruntime.OrtException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.export.OnnxExport;
import dev.compileml4j.export.parity.ParityRows;
import dev.compileml4j.export.parity.PolicyRows;
import dev.compileml4j.export.program.AwkwardArtifact;
import dev.compileml4j.export.program.ContractArtifact;
import dev.compileml4j.export.program.RandomRecords;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.tables.ModelTables;
import dev.compileml4j.runtime.tables.PairTable;
import dev.compileml4j.scoring.output.DecisionColumns;
import dev.compileml4j.scoring.output.DecisionField;
import dev.compileml4j.scoring.output.Detail;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.LiteralPolicyColumns;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.RandomPolicy;
import dev.compileml4j.testkit.TestJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** On ONNX Runtime, the export gives the specification's integers, and reads records as the runtime does. */
class OnnxRuntimeIT {
    @ParameterizedTest
    @MethodSource("dev.compileml4j.testkit.ConformanceCase#all")
    void givesTheConformanceDecisionsOrRefusesDeepTrees(ConformanceCase conformance) throws Exception {
        Artifact artifact = Artifacts.seal(JsonReader.read(
                withoutEmoji(Artifact.load(conformance.artifact()).toJson())));
        if (!artifact.exactAttribution()) {
            assertThatThrownBy(OnnxExport.of(artifact)::model).hasMessageContaining("depth");
            return;
        }
        List<JsonNode> expected = conformance.expected().stream()
                .map(payload -> (JsonNode) ((ObjectNode) TestJson.parse(withoutEmoji(payload.toString())))
                        .put("artifact_hash", artifact.hash()))
                .toList();
        int topK = Decider.of(artifact).topK();
        try (OnnxSession session = new OnnxSession(artifact, topK)) {
            List<Map<String, Object>> given = session.decide(
                    conformance.rows().stream().map(OnnxRuntimeIT::record).toList());

            assertThat(given).hasSameSizeAs(expected);
            for (int row = 0; row < given.size(); row++) {
                assertThat(given.get(row)).isEqualTo(columnsOf(expected.get(row), topK));
            }
        }
    }

    /** The Java binding cannot pass such a character in a tensor's name. ExportOnnxIT runs that case from Python. */
    private static String withoutEmoji(String json) {
        return json.replaceAll("[\\x{10000}-\\x{10ffff}]", "@");
    }

    private static Map<String, Object> columnsOf(JsonNode payload, int topK) {
        Map<String, Object> columns =
                new HashMap<>(Map.of("pd", payload.get("pd").asDouble()));
        List.of("band", "artifact_hash")
                .forEach(name -> columns.put(name, payload.get(name).asText()));
        List.of("latent_int", "pd_ppm", "raw_micro")
                .forEach(name -> columns.put(name, payload.get(name).asLong()));
        for (int rank = 0; rank < topK; rank++) {
            for (String side : List.of("negative", "positive")) {
                JsonNode reason = payload.get("reasons_" + side).path(rank);
                String prefix = "reason_" + side.substring(0, 3) + "_" + (rank + 1);
                columns.put(prefix + "_code", reason.path("code").asText());
                columns.put(prefix + "_impact", reason.path("impact_int").asLong());
            }
        }
        payload.get("contributions")
                .forEach(own -> columns.put(
                        "impact_" + own.get("feature").asText(),
                        own.get("impact_int").asLong()));
        return columns;
    }

    @Test
    void randomModelsWithRandomPoliciesGiveTheLiteralNotices() throws Exception {
        int fifths = 0;
        for (int seed = 0; seed < 30; seed++) {
            RandomArtifact model =
                    seed % 2 == 0 ? RandomArtifact.irregular(2, seed) : RandomArtifact.ordinary(12, 40, seed);
            String json = RandomPolicy.addedTo(model.json(), seed);
            Artifact artifact = Artifacts.seal(JsonReader.read(json));
            LiteralPolicyColumns literal = new LiteralPolicyColumns(json);
            List<List<Object>> records = hardRecords(artifact);

            List<Map<String, Object>> given = assertAsTheRuntime(artifact, seed % 15, records);

            for (int row = 0; row < records.size(); row++) {
                Map<String, Object> own = given.get(row);
                literal.of(records.get(row).stream()
                                .mapToDouble(Double.class::cast)
                                .toArray())
                        .forEach((name, text) -> assertThat(String.valueOf(own.get(name)))
                                .isEqualTo(text != null ? text : name.endsWith("impact") ? "0" : ""));
                fifths += own.getOrDefault("notice_5_code", "").equals("") ? 0 : 1;
            }
        }
        assertThat(fifths).isPositive();
    }

    @Test
    void aPairWithManyCornersIsSplitAndStillExact() throws Exception {
        ObjectNode document =
                (ObjectNode) TestJson.parse(RandomArtifact.ordinary(2, 400, 1).json());
        Random random = new Random(1);
        for (JsonNode tree : document.at("/model/trees")) {
            for (int node = 0; node < tree.get("threshold").size(); node++) {
                ((ArrayNode) tree.get("threshold")).set(node, random.nextGaussian());
            }
        }
        Artifact artifact = Artifacts.seal(JsonReader.read(document.toString()));
        PairTable pair = ModelTables.of(Artifacts.content(artifact)).pairs().get(0);

        assertThat(pair.cellCount()).isGreaterThan(64L * pair.corners().size());
        assertAsTheRuntime(artifact, 2, hardRecords(artifact));
    }

    @ParameterizedTest
    @EnumSource
    void awkwardRecordsAreDecidedOrRefusedAsTheRuntimeDoes(MissingPolicy policy) throws Exception {
        for (Artifact plain : List.of(
                ContractArtifact.of(policy), AwkwardArtifact.of(policy), ContractArtifact.withRequiredColumns())) {
            for (int seed = 0; seed < 2; seed++) {
                // An emoji goes from one column's name, for the Java binding's sake. Those in labels stay.
                Artifact artifact = Artifacts.seal(JsonReader.read(
                        RandomPolicy.addedTo(plain.toJson().replaceAll("(?<=r.gion )[^\\x00-\\x{ffff}]", "@"), seed)));
                List<List<Object>> records = hardRecords(artifact);
                records.addAll(strayRecords(artifact, seed));
                assertAsTheRuntime(artifact, 3, records);
            }
        }
    }

    @Test
    void thousandsOfLabelsAreToldApart() throws Exception {
        Artifact artifact = ContractArtifact.withLabels(3000);

        assertAsTheRuntime(artifact, 1, hardRecords(artifact));
    }

    @Test
    void aRefusalNamesTheColumnAndTheRow() throws Exception {
        Artifact artifact = ContractArtifact.withRequiredColumns();
        List<List<Object>> records =
                new ArrayList<>(ParityRows.of(Artifacts.content(artifact)).subList(0, 5));
        List<Object> gap = new ArrayList<>(records.get(2));
        gap.set(artifact.inputNames().indexOf("home"), " N/A");
        records.set(2, gap);

        try (OnnxSession session = new OnnxSession(artifact, 1)) {
            assertThatThrownBy(() -> session.decide(records)).hasMessageContainingAll("\"home\" is required", "idx=3");
        }
        assertThatThrownBy(OnnxExport.of(ContractArtifact.withoutInputs())::model)
                .hasMessageContaining("at least one input");
    }

    @Test
    void aColumnKeepsANameThatAnOutputOrANodeWouldHave() throws Exception {
        String json = RandomArtifact.ordinary(3, 9, 1)
                .json()
                .replace("\"x0\"", "\"band\"")
                .replace("\"x1\"", "\"t3\"");
        Artifact artifact = Artifacts.seal(JsonReader.read(json));
        double[] row = {1, -1, 0.5};

        try (OnnxSession session = new OnnxSession(artifact, 1)) {
            assertThat(session.decide(List.of(record(row))).get(0))
                    .containsEntry("band_", Decider.of(artifact).score(row).band());
        }
    }

    private static List<Object> record(double[] features) {
        return Arrays.stream(features).<Object>mapToObj(value -> value).toList();
    }

    private static List<List<Object>> hardRecords(Artifact artifact) {
        List<List<Object>> records = new ArrayList<>(ParityRows.of(Artifacts.content(artifact)));
        records.addAll(PolicyRows.of(artifact, true));
        return records;
    }

    /** Labels as they might be mistyped. A cell that is no number cannot be put in a tensor of doubles, so it is an infinity. */
    private static List<List<Object>> strayRecords(Artifact artifact, long seed) {
        ArtifactContent content = Artifacts.content(artifact);
        List<Input> inputs = content.features().inputs();
        return Stream.generate(new RandomRecords(content, seed)::next)
                .limit(400)
                .map(cells -> IntStream.range(0, cells.size())
                        .<Object>mapToObj(at ->
                                inputs.get(at) instanceof Input.TextCategory ? cells.get(at) : number(cells.get(at)))
                        .toList())
                .toList();
    }

    private static Object number(String cell) {
        return cell.isEmpty()
                ? Double.NaN
                : cell.matches("-?[0-9]+(\\.[0-9]+)?") ? Double.parseDouble(cell) : Double.POSITIVE_INFINITY;
    }

    /** Gives the outputs of the records that are decided. */
    private static List<Map<String, Object>> assertAsTheRuntime(Artifact artifact, int topK, List<List<Object>> records)
            throws OrtException {
        Decider decider = Decider.of(artifact).withTopK(topK);
        DecisionColumns columns = DecisionColumns.of(artifact, DecisionColumns.Medium.CSV, Detail.CONTRIBUTIONS, topK);
        Map<Boolean, List<List<Object>>> accepted = records.stream()
                .collect(Collectors.partitioningBy(record ->
                        decider.faults(ParityRows.row(artifact, record)).isEmpty()));
        try (OnnxSession session = new OnnxSession(artifact, topK)) {
            for (List<Object> refused : accepted.get(false)) {
                assertThatThrownBy(() -> session.decide(List.of(refused)), "%s", refused)
                        .hasMessageContaining("refused:");
            }
            List<Map<String, Object>> given = session.decide(accepted.get(true));
            for (int row = 0; row < given.size(); row++) {
                List<Object> record = accepted.get(true).get(row);
                Decision decision = decider.decide(ParityRows.row(artifact, record));
                List<Object> expected =
                        columns.values(decision, decision.score().unusual());
                for (int at = 0; at < expected.size(); at++) {
                    if (expected.get(at) == null) {
                        expected.set(at, columns.list().get(at).type() == DecisionField.Type.TEXT ? "" : (Object) 0L);
                    } else if (expected.get(at) instanceof List<?> names) {
                        expected.set(at, names.stream().map(String::valueOf).collect(Collectors.joining(";")));
                    }
                }
                assertThat(List.copyOf(given.get(row).values()))
                        .as("%s", record)
                        .isEqualTo(expected);
            }
            return given;
        }
    }
}
