package dev.compileml4j.parity.pmml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.compiler.NoticeReference;
import dev.compileml4j.export.ExportException;
import dev.compileml4j.export.PmmlExport;
import dev.compileml4j.parity.CreditData;
import dev.compileml4j.parity.sql.AwkwardArtifact;
import dev.compileml4j.parity.sql.LoanArtifact;
import dev.compileml4j.parity.sql.RequiredArtifact;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Points;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.TestJson;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.xml.sax.SAXException;

/** The PMML scorecard on an independent engine. Every document is also held to the schema. */
class PmmlIT {
    @ParameterizedTest
    @MethodSource("dev.compileml4j.testkit.ConformanceCase#all")
    void givesTheAnswersOf(ConformanceCase example) throws Exception {
        Artifact artifact = Artifact.load(example.artifact());
        if (example.name().startsWith("depth-")) {
            assertThatThrownBy(PmmlExport.of(artifact)::xml)
                    .isInstanceOf(ExportException.class)
                    .hasMessageContainingAll(
                            "SCORECARD_NOT_EXACT", "depth " + example.name().charAt(6));
            return;
        }
        PmmlEngine engine = load(artifact);
        List<double[]> rows = example.rows();
        List<JsonNode> payloads = example.expected();
        assertThat(rows).isNotEmpty().hasSameSizeAs(payloads);
        for (int row = 0; row < rows.size(); row++) {
            Map<String, String> expected = new TreeMap<>();
            JsonNode payload = payloads.get(row);
            for (String name : List.of("raw_micro", "latent_micro", "latent_int", "band_idx", "pd_ppm", "pd")) {
                expected.put(name, PmmlEngine.plain(payload.get(name).numberValue()));
            }
            expected.put("band", payload.get("band").asText());
            expected.put("artifact_hash", payload.get("artifact_hash").asText());
            int rank = 0;
            for (JsonNode reason : payload.get("reasons_negative")) {
                expected.put(
                        "reason_neg_" + ++rank + "_code", reason.get("code").asText());
            }
            List<Double> values = Arrays.stream(rows.get(row)).boxed().toList();
            assertThat(decision(engine, PmmlRecords.of(artifact.inputNames(), values)))
                    .as("row %d", row)
                    .contains(expected);
        }
        assertAgrees(artifact, engine, PmmlRecords.atTheEdges(artifact));
    }

    @ParameterizedTest
    @EnumSource
    void agreesWithTheRuntimeOnEveryRowOf(CreditData data) throws Exception {
        Artifact artifact = data.withPolicy(NoticeReference.AVERAGE);
        List<Map<String, Object>> records = new ArrayList<>(PmmlRecords.atTheEdges(artifact));
        records.addAll(PmmlRecords.of(data));
        assertThat(assertAgrees(artifact, load(artifact), records))
                .isGreaterThan(data.cells().size());
    }

    @Test
    void agreesOnSeededArtifactsWithSharedCodesPointsAndFarKnots() throws Exception {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            Artifact artifact = edited(RandomArtifact.irregular(2, seed), document -> {
                document.get("reasons").forEach(entry -> ((ObjectNode) entry).put("code", "R" + random.nextInt(3)));
                if (random.nextBoolean()) {
                    long micro = document.at("/model/micro_scale").asLong();
                    ObjectNode table = document.putObject("calibration").put("mode", "linear_int");
                    table.putArray("f_micro")
                            .add(-499_999_999_999L)
                            .add(micro / 3)
                            .add(micro / 3 + 1)
                            .add(500_000_000_000L);
                    table.putArray("pd_ppm").add(0).add(499_999).add(700_000).add(1_000_000);
                }
                long offset = random.nextBoolean() ? Points.MAX_OFFSET : -Points.MAX_OFFSET;
                document.putObject("points")
                        .put("compileml4j_points", 1)
                        .put("offset", offset)
                        .put("base", 600)
                        .put("odds", 50.0)
                        .put("pdo", 20.0)
                        .put("pd_on_scale", false);
            });
            List<Map<String, Object>> records = new ArrayList<>(PmmlRecords.atTheEdges(artifact));
            for (double odd : List.of(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, -0.0)) {
                records.add(with(records.get(0), "x0", odd));
            }
            assertThat(assertAgrees(artifact, load(artifact), records)).isEqualTo(records.size());
        }
    }

    @ParameterizedTest
    @EnumSource
    void keepsAwkwardNamesAndLabels(MissingPolicy policy) throws Exception {
        Artifact artifact = AwkwardArtifact.of(policy);
        List<Map<String, Object>> records = new ArrayList<>(PmmlRecords.atTheEdges(artifact));
        AwkwardArtifact.rows()
                .forEach(cells -> records.add(PmmlRecords.of(artifact.inputNames(), Arrays.asList(cells))));
        assertThat(assertAgrees(artifact, load(artifact), records)).isPositive();
    }

    @Test
    void takesBothZerosForACodeOfZero() throws Exception {
        ArtifactContent plain = Artifacts.content(edited(RandomArtifact.ordinary(4, 200, 1), document -> {}));
        List<Input> inputs = List.of(
                new Input.Numeric("a", 0, OptionalInt.empty(), List.of(new Input.SpecialValue(0, OptionalInt.of(1)))),
                new Input.NumericCategory("b", 2, OptionalInt.empty(), List.of(5.0, 0.0, 4e9)),
                new Input.TextCategory(
                        "c",
                        3,
                        OptionalInt.empty(),
                        List.of("k"),
                        LabelRule.STANDARD,
                        new Unmatched.Other(0),
                        Optional.empty()));
        Artifact artifact = Artifacts.seal(new ArtifactContent(
                plain.scale(),
                plain.model(),
                plain.calibration(),
                plain.bands(),
                new Features(
                        plain.features().names(),
                        plain.features().baseline(),
                        MissingPolicy.BASELINE,
                        Map.of(),
                        inputs),
                Map.of(),
                4,
                plain.metadata()));
        List<Map<String, Object>> records = new ArrayList<>(PmmlRecords.atTheEdges(artifact));
        for (Map<String, Object> record : List.copyOf(records)) {
            records.addAll(List.of(with(record, "a", -0.0), with(record, "b", -0.0), with(record, "c", "\u212a")));
        }
        assertThat(assertAgrees(artifact, load(artifact), records)).isPositive();
    }

    @Test
    void refusesAGapOnlyWhereTheValueIsRequired() throws Exception {
        Artifact artifact = RequiredArtifact.of();
        PmmlEngine engine = load(artifact);
        assertAgrees(artifact, engine, PmmlRecords.atTheEdges(artifact));
        Map<String, Object> sound = Map.of("score", -9, "income", Double.NaN, "home", "boat");
        assertThat(engine.evaluate(sound)).isPresent();
        for (Object gap : Arrays.asList(null, "", "NA", "null", Double.NaN)) {
            assertThat(engine.evaluate(with(sound, "score", gap))).isEmpty();
            assertThat(engine.evaluate(with(sound, "home", gap))).isEmpty();
        }
    }

    /** In Turkish the small form of I has no dot. */
    @Test
    void readsEveryKindOfInputByTheContractInAnyLocale() throws Exception {
        Artifact artifact = LoanArtifact.all();
        List<Map<String, Object>> records = new ArrayList<>(PmmlRecords.atTheEdges(artifact));
        Map<String, Object> sound = records.get(0);
        Map<String, List<Object>> values = Map.of(
                "owner", List.of(true, false, 1, 0, 1.0, 0.0, 2, " YES ", "1.00", "maybe", "n/A"),
                "insured", List.of(true, false, "true", "FALSE", 1, "0"),
                "term", List.of(36, 36L, "36", "3.6e1", "-9.0", "NaN", "sixty", "inf"),
                "city",
                        List.of(
                                "ZÜRICH",
                                "Zurich",
                                "ΘΕΣΣΑΛΟΝΊΚΗΣ",
                                "SÃO\u00a0PAULO",
                                "Zürich \u2028",
                                "\u0001Zürich\n",
                                "(other)"),
                "home", List.of("OWN", "0", 1, 2.0, "4", "(a number in place of a label)", "\\N", "nUlL"),
                "grade", List.of(10, 10.0, "-2.000", "010", "10.", "10.0\u0085", "x"),
                "region", List.of(10, "20.0", 15, -0.0));
        values.forEach((column, cells) -> cells.forEach(cell -> records.add(with(sound, column, cell))));
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr"));
        try {
            assertThat(assertAgrees(artifact, load(artifact), records)).isBetween(200, records.size() - 10);
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void failsARecordWhereItsFloatWouldBeWidenedAcrossACut() throws Exception {
        Artifact artifact = edited(RandomArtifact.ordinary(1, 100, 1), document -> {});
        PmmlEngine engine = load(artifact);
        Decider decider = Decider.of(artifact);
        int failed = 0;
        for (int hundredths = -300; hundredths <= 300; hundredths++) {
            Map<String, Object> record = Map.of("x0", hundredths / 100f);
            Optional<Map<String, String>> given = decision(engine, record);
            Map<String, String> expected = outputs(decider.decide(Row.of(record)));
            if (given.isPresent()) {
                assertThat(given).as("%s", record).contains(expected);
            } else {
                assertThat(decision(engine, Map.of("x0", hundredths / 100.0))).contains(expected);
                failed++;
            }
        }
        assertThat(failed).isBetween(1, 30);
    }

    /** What the manual says the engine decides for itself, before the scorecard sees a value. */
    @Test
    void leavesTheReadingOfNumbersToTheEngine() throws Exception {
        PmmlEngine engine = load(LoanArtifact.only("rate"));
        for (String readOnlyByTheRuntime : List.of("19%", "NA", "")) {
            assertThat(engine.evaluate(Map.of("rate", readOnlyByTheRuntime))).isEmpty();
        }
        for (Object readOnlyByTheEngine : List.of("19d", true)) {
            assertThat(engine.evaluate(Map.of("rate", readOnlyByTheEngine))).isPresent();
        }
    }

    @Test
    void renamesAnOutputThatHasAColumnsName() throws Exception {
        List<String> names = List.of("band", "cml_band", "raw_score", "raw_micro");
        Artifact artifact = edited(RandomArtifact.ordinary(4, 20, 1), document -> {
            document.remove("reasons");
            ((ObjectNode) document.get("features")).putPOJO("names", names);
        });
        Map<String, Object> record = PmmlRecords.of(artifact.inputNames(), List.of(0.4, -1.0, 2.0, 0.3));
        Score score = Decider.of(artifact).score(Row.of(record));
        assertThat(load(artifact).evaluate(record).orElseThrow())
                .containsEntry("cml_cml_band", score.band())
                .containsEntry("cml_raw_micro", Long.toString(score.rawMicro()));
    }

    /** JPMML drops a code below its baseline score, and the standard does not. With far lower baselines, it drops none. */
    @Test
    void givesOnlyAdverseReasonsWhereEveryCodeIsRanked() throws Exception {
        Artifact artifact = Artifact.load(new ConformanceCase("ties-everywhere").artifact());
        PmmlEngine engine = new PmmlEngine(Pattern.compile("(?<=baselineScore=\")0\\.[1-4][0-9]+")
                .matcher(PmmlExport.of(artifact).xml())
                .replaceAll(score -> new BigDecimal(score.group())
                        .subtract(BigDecimal.valueOf(1_000_000))
                        .toString()));
        List<Map<String, Object>> records = PmmlRecords.atTheEdges(artifact);
        assertThat(records)
                .anyMatch(record -> engine.evaluate(record).orElseThrow().containsValue("(no further reason)"));
        assertAgrees(artifact, engine, records);
    }

    @Test
    void theSchemaCanFail() {
        String xml = PmmlExport.of(RequiredArtifact.of()).xml();
        assertThatThrownBy(() -> PmmlSchema.assertValid(xml.replace("pointsAbove", "pointsOver")))
                .isInstanceOf(SAXException.class);
    }

    private static Artifact edited(RandomArtifact random, Consumer<ObjectNode> edit) {
        ObjectNode document = (ObjectNode) TestJson.parse(random.json());
        edit.accept(document);
        return Artifacts.seal(JsonReader.read(document.toString()));
    }

    private static PmmlEngine load(Artifact artifact) throws Exception {
        String xml = PmmlExport.of(artifact).xml();
        PmmlSchema.assertValid(xml);
        PmmlEngine engine = new PmmlEngine(xml);
        assertThat(engine.inputNames()).isEqualTo(artifact.inputNames());
        return engine;
    }

    private static Map<String, Object> with(Map<String, Object> record, String column, Object value) {
        Map<String, Object> changed = new HashMap<>(record);
        changed.put(column, value);
        return changed;
    }

    /** The engine fails the records that the runtime refuses, and no others. Gives the number that were scored. */
    private static int assertAgrees(Artifact artifact, PmmlEngine engine, List<Map<String, Object>> records) {
        Decider decider = Decider.of(artifact);
        int scored = 0;
        for (Map<String, Object> record : records) {
            Row row = Row.of(record);
            boolean sound = decider.faults(row).isEmpty();
            assertThat(decision(engine, record))
                    .as("%s", record)
                    .isEqualTo(sound ? Optional.of(outputs(decider.decide(row))) : Optional.empty());
            scored += sound ? 1 : 0;
        }
        return scored;
    }

    private static Optional<Map<String, String>> decision(PmmlEngine engine, Map<String, Object> record) {
        return engine.evaluate(record).map(outputs -> {
            outputs.keySet().removeIf(name -> name.startsWith("ranked_code_"));
            return new TreeMap<>(outputs);
        });
    }

    private static Map<String, String> outputs(Decision decision) {
        Score score = decision.score();
        Map<String, String> outputs = new TreeMap<>();
        Map<String, Number> numbers = Map.of(
                "raw_micro", score.rawMicro(),
                "latent_micro", score.latentMicro(),
                "latent_int", score.latentInt(),
                "band_idx", score.bandIndex(),
                "pd_ppm", score.pdPpm(),
                "pd", score.pd());
        numbers.forEach((name, number) -> outputs.put(name, PmmlEngine.plain(number)));
        outputs.put("band", score.band());
        outputs.put("artifact_hash", decision.artifactHash());
        score.points().ifPresent(points -> outputs.put("points", Long.toString(points)));
        score.action().ifPresent(action -> outputs.put("action", action.spelling()));
        for (int rank = 1; rank <= decision.adverseReasons().size(); rank++) {
            outputs.put(
                    "reason_neg_" + rank + "_code",
                    decision.adverseReasons().get(rank - 1).code());
        }
        return outputs;
    }
}
