package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.data.RejectedRow;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.Report;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The governance commands on artifacts as {@code compile} writes them. */
class CompiledEvidenceTest {
    private static final Path RARE = Repository.fixture("faults/training/rare-labels.csv");

    @TempDir
    Path folder;

    private Path compile(Path table, Object... options) {
        Path artifact = folder.resolve("decision.json");
        Run.succeeding(with(options, "compile", "--csv", table, "--y-col", "bad", "--out", artifact));
        return artifact;
    }

    private static Object[] with(Object[] last, Object... first) {
        return Stream.concat(Stream.of(first), Stream.of(last)).toArray();
    }

    private static JsonNode check(int number, Object... arguments) {
        Run run = Run.of(with(arguments, "validate"));
        assertThat(run.out()).as(run.err()).isNotEmpty();
        return TestJson.parse(run.out()).get("checks").get(number - 1);
    }

    /** The labels are withheld both where the employer is an input, and where no tree uses it. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void noRareLabelIsPrintedForTheTrainingTable(boolean employerMatters) throws IOException {
        List<String> lines = Files.readAllLines(RARE);
        Path table = Files.write(
                folder.resolve("book.csv"),
                lines.stream()
                        .map(line -> employerMatters ? line.replace(",0,Acme", ",1,Acme") : line)
                        .toList());
        Path artifact = compile(table, "--trees", employerMatters ? 20 : 1, "--depth", 1);
        assertThat(Artifact.load(artifact).inputNames().contains("employer")).isEqualTo(employerMatters);
        long rareRow = lines.stream()
                .skip(1)
                .takeWhile(line -> !line.contains("Sole trader"))
                .count();
        Object[] outcomes = {"--y-col", "bad"};
        Object[] groups = with(outcomes, "--group-col", "employer", "--cutoff", 500);

        Run fairness = Run.succeeding(with(groups, "fairness", artifact, "--csv", table));
        assertThat(TestJson.parse(fairness.out()).at("/groups/3/group").asText())
                .isEqualTo("other (rare or unseen)");
        assertThat(TestJson.parse(fairness.out()).at("/groups/3/rows").asInt()).isEqualTo(94);
        for (Run run : List.of(
                fairness,
                Run.succeeding(with(groups, "report", artifact, "--csv", table, "--current", table, "--out", "-")),
                Run.succeeding(with(outcomes, "monitor", artifact, "--reference", table, "--current", table)),
                Run.succeeding("waterfall", artifact, "--csv", table, "--row", rareRow),
                Run.of(with(outcomes, "validate", artifact, "--csv", table)))) {
            assertThat(run.out()).isNotEmpty();
            assertThat(run.out() + run.err()).doesNotContainIgnoringCase("Sole trader");
        }
    }

    @Test
    void theReportGivesTheRecordedGinisWithTheirIntervals() throws IOException {
        Random random = new Random(1);
        Stream<String> rows = IntStream.range(0, 600)
                .mapToObj(row -> 2019 + row % 6 + "," + row % 7 + "," + (random.nextInt(9) < row % 7 ? 1 : 0));
        Path table = Files.write(
                folder.resolve("book.csv"),
                Stream.concat(Stream.of("year,late,bad"), rows).toList());
        Path artifact = compile(table, "--date-col", "year");
        String report = Run.succeeding("report", artifact, "--csv", table, "--y-col", "bad", "--out", "-")
                .out();

        for (String key : List.of("out_of_sample", "out_of_time")) {
            JsonNode recorded = TestJson.parse(Files.readString(artifact)).at("/metadata/" + key);
            assertThat(report)
                    .contains(String.format(
                            Locale.ROOT,
                            "%.3f (95%%: %.3f to %.3f)",
                            recorded.get("gini").asDouble(),
                            recorded.at("/gini_interval/0").asDouble(),
                            recorded.at("/gini_interval/1").asDouble()));
        }
    }

    @Test
    void everyCommandGivesTheSameOnEncodedFeatures() throws IOException {
        Workspace space = Workspace.create(folder);
        Files.writeString(
                folder.resolve("features.csv"),
                space.run("encode decision.json --csv book.csv --keep bad,sex").out());

        for (String command : List.of(
                "monitor decision.json --reference book.csv --current book.csv --y-col bad",
                "fairness decision.json --csv book.csv --group-col sex --cutoff 500 --y-col bad",
                "validate decision.json --csv book.csv",
                "audit decision.json --decisions log.jsonl --csv book.csv",
                "report decision.json --csv book.csv --current book.csv --out -",
                "waterfall decision.json --csv book.csv --row 3")) {
            Run encoded = space.run(command.replace("book.csv", "features.csv") + " --encoded");
            assertThat(encoded.out().replace("features.csv", "book.csv"))
                    .as(encoded.err())
                    .isNotEmpty()
                    .isEqualTo(space.run(command).out());
        }
        assertThat(space.run("report decision.json --csv book.csv --out -").out())
                .contains("give --model.", "give --y-col.");
    }

    /** In training only "early" tells anything; in the later table, only "late" does. */
    private Path shifting(String name, boolean later) throws IOException {
        Random random = new Random(later ? 1 : 2);
        List<String> lines = new ArrayList<>(List.of("early,late,bad"));
        for (int row = 0; row < 300; row++) {
            int early = random.nextInt(2);
            int late = random.nextInt(2);
            lines.add(10 * early + "," + (late == 0 ? "north" : "south") + ","
                    + (later ? late : random.nextInt(10) == 0 ? 1 - early : early));
        }
        return Files.write(folder.resolve(name), lines);
    }

    @Test
    void theYardstickSeesAColumnThatTheArtifactDropped() throws IOException {
        Path artifact = compile(shifting("early.csv", false), "--trees", 1, "--depth", 1);
        assertThat(Artifact.load(artifact).inputNames()).containsExactly("early");

        JsonNode benchmark = check(10, artifact, "--csv", shifting("late.csv", true), "--y-col", "bad");

        assertThat(benchmark.at("/figures/benchmark_gini").asDouble()).isEqualTo(1);
    }

    @Test
    void theYardstickSaysWhatItCouldNotRead() throws IOException {
        // Here the text column decides, so the number is the one that no tree uses.
        Path table = shifting("late.csv", true);
        Path artifact = compile(table, "--trees", 1, "--depth", 1);
        List<String> lines = Files.readAllLines(table);

        Files.write(
                table, Stream.concat(lines.stream(), Stream.of("oops,north,0")).toList());
        assertThat(check(10, artifact, "--csv", table, "--y-col", "bad")
                        .get("findings")
                        .toString())
                .contains("early", "missing in 1 of the rows");

        Files.write(
                table,
                lines.stream()
                        .map(line -> line.substring(line.indexOf(',') + 1))
                        .toList());
        assertThat(check(10, artifact, "--csv", table, "--y-col", "bad")
                        .get("findings")
                        .toString())
                .contains("goes without", "early");
    }

    @Test
    void aModelWithoutNamesStillFindsAColumnThatNoTreeUses() throws IOException {
        Path model = Files.writeString(folder.resolve("model.txt"), """
                tree
                version=v4
                num_class=1
                num_tree_per_iteration=1
                label_index=0
                max_feature_idx=1
                objective=regression
                feature_names=Column_0 Column_1
                feature_infos=[0:9] [0:9]

                Tree=0
                num_leaves=2
                num_cat=0
                split_feature=1
                threshold=4.5
                decision_type=2
                left_child=-1
                right_child=-2
                leaf_value=0.2 0.6
                shrinkage=1

                end of trees

                parameters:
                end of parameters
                """);
        List<String> lines = new ArrayList<>(List.of("spare,debt,bad"));
        IntStream.range(0, 100)
                .forEach(row -> lines.add(row / 10 + "," + row % 10 + "," + (row % 10 + row % 3 > 7 ? 1 : 0)));
        Path table = Files.write(folder.resolve("book.csv"), lines);
        Path artifact = compile(table, "--model", model);
        assertThat(Artifact.load(artifact).inputNames()).containsExactly("debt");

        assertThat(check(3, artifact, "--csv", table, "--model", model)
                        .get("status")
                        .asText())
                .isEqualTo("passed");

        // Only the model reads the first cell, yet every section of the report must go without the row.
        lines.add("oops,7,1");
        List<RejectedRow> rejected = new ArrayList<>();
        Report report = Report.builder(
                        Artifact.load(artifact),
                        TableSource.of(Files.write(table, lines)).withRejects(rejected::add))
                .model(model)
                .build();
        assertThat(rejected).extracting(RejectedRow::line).containsExactly(102L);
        assertThat(report.toHtml()).contains("<b>100</b>", "On all 100 rows");
    }

    @Test
    void anArtifactWithNoFeaturesIsDescribed() throws IOException {
        Artifact constant = Artifacts.seal(new ArtifactContent(
                1000,
                new Model(1_000_000, 300_000, InputPrecision.FLOAT64, List.of(), List.of()),
                Optional.empty(),
                new Bands(List.of(0L, 1000L), List.of("A")),
                new Features(List.of(), List.of(), MissingPolicy.BASELINE, Map.of(), List.of()),
                Map.of(),
                5,
                Json.object()));
        constant.save(folder.resolve("decision.json"));
        Files.writeString(folder.resolve("book.csv"), Workspace.book());
        Workspace space = new Workspace(folder);

        Run report = Run.succeeding(
                space.arguments(
                        "report decision.json --csv book.csv --y-col bad --current book.csv --group-col sex --cutoff 500 --out -"));
        assertThat(report.out()).contains("The model has no inputs", "30.00%").doesNotContain("NaN");
        assertThat(check(10, space.arguments("decision.json --csv book.csv --y-col bad --champion-gini 0"))
                        .get("status")
                        .asText())
                .isEqualTo("advisory");
        Run.succeeding(space.arguments("score decision.json --csv book.csv --contributions --out log.jsonl"));
        Run.succeeding(space.arguments("audit decision.json --decisions log.jsonl --csv book.csv"));
    }
}
