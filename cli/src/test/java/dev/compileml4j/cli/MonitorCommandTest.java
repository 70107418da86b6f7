package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiled artifacts against their record of training, against tables, and with decision logs. */
class MonitorCommandTest {
    private static final String HEADER = "x,rate,zip,month,w,bad";
    private static final double[] RATES = {0.0425, 0.0549, 0.0725, 0.0999, 0.1299};

    @TempDir
    static Path folder;

    private static Path training;
    private static Path artifact;

    /** Of 400 postcodes, one in twenty is common. The others have about five rows each in 4,000, too few to be stored. */
    private static Path book(String name, int rows, long seed, IntPredicate zips, DoubleUnaryOperator rate)
            throws IOException {
        Random random = new Random(seed);
        List<String> lines = new ArrayList<>(List.of(HEADER));
        while (lines.size() <= rows) {
            boolean common = random.nextBoolean();
            int zip = common ? random.nextInt(20) : 20 + random.nextInt(380);
            while (!common && !zips.test(zip)) {
                zip = 20 + random.nextInt(380);
            }
            double x = Math.rint(100 * random.nextGaussian()) / 100;
            int grade = random.nextInt(RATES.length);
            double logOdds = -2.5 + x + 0.4 * grade + (common ? 2.0 * (zip % 2) - 1 : 0);
            boolean bad = random.nextDouble() < 1 / (1 + Math.exp(-logOdds));
            lines.add(x + "," + rate.applyAsDouble(RATES[grade]) + ",Z" + zip + ",2024-" + (1 + random.nextInt(3))
                    + (bad ? ",1,1" : ",5,0"));
        }
        return Files.write(folder.resolve(name), lines);
    }

    private static Path book(String name, int rows, long seed) throws IOException {
        return book(name, rows, seed, zip -> true, rate -> rate);
    }

    @BeforeAll
    static void compile() throws IOException {
        training = book("training.csv", 4000, 1);
        artifact = compile("plain.json", "--ignore", "month,w");
    }

    private static Path compile(String name, Object... flags) {
        Path out = folder.resolve(name);
        Run.succeeding(
                Stream.concat(Stream.of("compile", "--csv", training, "--y-col", "bad", "--out", out), Stream.of(flags))
                        .toArray());
        return out;
    }

    private static JsonNode monitor(Object... arguments) {
        return TestJson.parse(Run.succeeding(Stream.concat(Stream.of("monitor"), Stream.of(arguments))
                        .toArray())
                .out());
    }

    /** Against the record, and against the table. */
    private static List<JsonNode> bothWays(Path model, Path reference, Path current) {
        return List.of(
                monitor(model, "--current", current), monitor(model, "--reference", reference, "--current", current));
    }

    private static double psi(JsonNode drift, String feature) {
        return drift.get("features").findParents("feature").stream()
                .filter(each -> each.get("feature").asText().equals(feature))
                .findFirst()
                .orElseThrow()
                .get("psi")
                .asDouble();
    }

    @Test
    void manyPostcodesThatVanishAreALargeShift() {
        Path fault = Repository.fixture("faults/monitoring/many-categories");
        Path model = folder.resolve("zips.json");
        Run.succeeding("compile", "--csv", fault.resolve("reference.csv"), "--y-col", "bad", "--out", model);

        assertThat(bothWays(model, fault.resolve("reference.csv"), fault.resolve("current.csv")))
                .allSatisfy(drift -> {
                    assertThat(psi(drift, "zip")).isGreaterThan(1);
                    assertThat(drift.at("/verdict/alerts").findValuesAsText("feature"))
                            .contains("zip");
                });
        assertThat(Run.failing(1, "monitor", model, "--current", fault.resolve("current.csv"), "--fail-on-alert"))
                .contains("a shift in a feature");
        Run.succeeding(
                "monitor", model, "--current", fault.resolve("current.csv"), "--fail-on-alert", "--max-feature-psi", 9);
    }

    @Test
    void soAreThoseTooRareToStore() throws IOException {
        Path current = book("fewer.csv", 4000, 2, zip -> zip % 5 == 0, rate -> rate);

        assertThat(bothWays(artifact, training, current)).allSatisfy(drift -> {
            assertThat(psi(drift, "zip")).isGreaterThan(0.25);
            assertThat(drift.at("/verdict/alerts").findValuesAsText("feature")).contains("zip");
            assertThat(drift.toString()).doesNotContainPattern("Z[1-3]\\d\\d");
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {60, 600, 20_000})
    void aStablePopulationOfManyLabelsRaisesNoAlert(int rows) throws IOException {
        assertThat(bothWays(artifact, training, book("same.csv", rows, rows))).allSatisfy(drift -> {
            assertThat(drift.at("/verdict/status").asText()).isEqualTo("ok");
            assertThat(psi(drift, "zip")).isLessThan(0.02 + 50.0 / rows);
        });
    }

    @Test
    void ratesThatPassedThroughFloat32HaveNotMoved() throws IOException {
        Path rounded = book("float.csv", 4000, 1, zip -> true, rate -> (float) rate);
        Path repriced = book("repriced.csv", 4000, 1, zip -> true, rate -> rate + 0.005);

        assertThat(bothWays(artifact, training, rounded))
                .allSatisfy(drift -> assertThat(psi(drift, "rate")).isZero());
        assertThat(psi(monitor(artifact, "--reference", rounded, "--current", training), "rate"))
                .isZero();
        assertThat(bothWays(artifact, training, repriced))
                .allSatisfy(drift -> assertThat(psi(drift, "rate")).isGreaterThan(1));
    }

    @Test
    void theRecordGivesWhatTheTrainingTableGives() throws IOException {
        Path current = book("later.csv", 3000, 3, zip -> true, rate -> Math.max(rate, RATES[1]));
        Path weighted = compile("weighted.json", "--ignore", "month", "--weight-col", "w");

        for (Path model : List.of(artifact, weighted)) {
            List<JsonNode> both = bothWays(model, training, current);
            // Weights are recorded in steps, and means to a thousandth of a point.
            double slack = model.equals(weighted) ? 0.005 : 1e-12;
            assertThat(both.get(0).at("/reference/source").asText()).isEqualTo("training_record");
            assertThat(both.get(0).at("/bands/psi").asDouble())
                    .isCloseTo(both.get(1).at("/bands/psi").asDouble(), within(slack));
            assertThat(psi(both.get(0), "x")).isCloseTo(psi(both.get(1), "x"), within(slack));
            for (String figure :
                    List.of("/score_shift/points", "/score_shift/features/0/points", "/reference/mean_pd")) {
                assertThat(both.get(0).at(figure).asDouble())
                        .isNotZero()
                        .isCloseTo(both.get(1).at(figure).asDouble(), within(0.003));
            }
        }
    }

    @Test
    void anOlderArtifactSaysWhatItDoesNotRecord() {
        Path old = Repository.fixture("compatibility/v1");

        JsonNode drift = monitor(old.resolve("decision.json"), "--current", old.resolve("applicants.csv"));

        assertThat(drift.at("/bands/bins")).isNotEmpty();
        assertThat(drift.get("features")).isEmpty();
        assertThat(drift.get("score_shift").isNull()).isTrue();
        assertThat(drift.at("/verdict/notes").toString()).contains("only the training rows in each band");
        ConformanceCase foreign = new ConformanceCase("typical");
        assertThat(Run.failing(1, "monitor", foreign.artifact(), "--current", foreign.rowsCsv()))
                .contains("does not record its training rows", "--reference");
    }

    private static Path log(String name, Path table, Object... flags) {
        Path out = folder.resolve(name);
        Run.succeeding(Stream.concat(
                        Stream.of("score", artifact, "--csv", table, "--format", "jsonl", "--out", out),
                        Stream.of(flags))
                .toArray());
        return out;
    }

    @Test
    void aLogGivesTheFiguresOfItsTable() throws IOException {
        Path table = book("logged.csv", 900, 4);
        Function<List<Object>, JsonNode> periods = source -> monitor(Stream.concat(
                                Stream.of(
                                        artifact,
                                        "--y-col",
                                        "bad",
                                        "--weight-col",
                                        "w",
                                        "--period-col",
                                        "month",
                                        "--cutoff",
                                        500),
                                source.stream())
                        .toArray())
                .get("periods");
        JsonNode ofTable = periods.apply(List.of("--current", table));
        JsonNode ofLog = periods.apply(
                List.of("--decisions", log("full.log", table, "--keep", "month,w,bad", "--contributions")));
        JsonNode ofShortLog = periods.apply(List.of("--current", log("short.jsonl", table, "--keep", "month,w,bad")));

        assertThat(ofLog).hasSize(3);
        for (int period = 0; period < 3; period++) {
            for (String field :
                    List.of("period", "rows", "psi", "approved", "gini", "ks", "calibration", "shift_points")) {
                assertThat(ofLog.get(period).get(field))
                        .isNotNull()
                        .isEqualTo(ofTable.get(period).get(field));
                assertThat(ofShortLog.get(period).get(field))
                        .isEqualTo(ofTable.get(period).get(field));
            }
            assertThat(ofLog.get(period).get("drivers"))
                    .isNotEmpty()
                    .isEqualTo(ofTable.get(period).get("drivers"));
            assertThat(ofShortLog.get(period).get("drivers")).isEmpty();
        }
        assertThat(Run.succeeding(
                                "monitor",
                                artifact,
                                "--reference",
                                table,
                                "--current",
                                folder.resolve("short.jsonl"),
                                "--format",
                                "text")
                        .out())
                .startsWith("No alert")
                .contains("holds no inputs", "is not split by feature");
    }

    @Test
    void aLogThatDoesNotFitIsRefused() throws IOException {
        List<String> lines = Files.readAllLines(log("few.jsonl", book("few.csv", 5, 5), "--keep", "bad"));
        BiFunction<String, String, String> refusal = (third, column) -> {
            try {
                Path log = Files.write(folder.resolve("odd.jsonl"), List.of(lines.get(0), lines.get(1), third));
                return Run.failing(1, "monitor", artifact, "--decisions", log, "--y-col", column);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };

        assertThat(refusal.apply(lines.get(2).replaceFirst("(artifact_hash\":\")..", "$1zz"), "bad"))
                .contains("line 3", "this decision is of the artifact \"zz");
        assertThat(refusal.apply(lines.get(2).substring(0, 40), "bad")).contains("line 3", "not a payload");
        assertThat(refusal.apply(lines.get(2).replace("\"kept\"", "\"other\""), "bad"))
                .contains("line 3", "kept");
        assertThat(refusal.apply(lines.get(2), "status")).contains("keeps only \"bad\"", "--y-col", "--keep");
    }

    @Test
    void aBrokenFeedIsAnAlert() throws IOException {
        Path empty = Files.write(
                folder.resolve("empty.csv"),
                Files.readAllLines(training).stream()
                        .map(line -> line.replaceFirst("^[^x,]+", ""))
                        .toList());

        assertThat(monitor(artifact, "--current", empty)
                        .at("/verdict/alerts/0/kind")
                        .asText())
                .isEqualTo("broken_feed");
        assertThat(Run.failing(
                        1,
                        "monitor",
                        artifact,
                        "--current",
                        empty,
                        "--fail-on-alert",
                        "--max-psi",
                        99,
                        "--max-feature-psi",
                        99))
                .contains("1 alert: a broken feed");
    }

    @Test
    void wrongUsageIsNamed() {
        assertThat(Run.failing(2, "monitor", artifact)).contains("--current or --decisions");
        assertThat(Run.failing(2, "monitor", artifact, "--current", training, "--period", "week"))
                .contains("--period needs --period-col");
        assertThat(Run.failing(2, "monitor", artifact, "--current", training, "--max-odds-ratio", 0.5))
                .contains("--max-odds-ratio must be 1 or more");
    }
}
