package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.Documentation;
import dev.compileml4j.governance.Documentation.HandEdit;
import dev.compileml4j.governance.Documentation.Step;
import dev.compileml4j.governance.Documentation.Step.Kind;
import dev.compileml4j.governance.Report;
import dev.compileml4j.governance.ReportFinding;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A model's documentation and lineage, from the recipe through its revisions to the report and {@code inspect}. */
class DocumentationIT {
    private static final String RECIPE = """
            outcome: y
            weight: w
            date: day
            style: scorecard
            ignore: [note]
            prohibited: [sex]
            metadata: {title: "<b>Loans", owner: Retail risk, exclusions: [Staff, Fraud], ticket: {id: MR-1}}
            columns:
              x: {cuts: [30, 60.5], direction: 1, missing: worst, special: {-9: no file}}
              home: {groups: [[own, mortgage], [rent]], points: [12, 0]}
            """;

    @TempDir
    static Path folder;

    private static Path book;
    private static Path later;
    private static Path card;

    @BeforeAll
    static void compileTheCard() throws IOException {
        book = book("book.csv", 1, 0);
        later = book("later.csv", 2, 1);
        card = folder.resolve("card.json");
        Run.succeeding(
                "compile",
                "--csv",
                book,
                "--recipe",
                Files.writeString(folder.resolve("r.yaml"), RECIPE),
                "--out",
                card);
    }

    @Test
    void tellsWhatWasStatedWhatTheSampleWasAndWhatWasSetByHand() throws IOException {
        Documentation documented = Documentation.of(Artifact.load(card));

        assertThat(documented.title()).hasValue("<b>Loans");
        assertThat(documented.exclusions()).hasValue("Staff; Fraud");
        assertThat(documented.purpose()).isEmpty();
        assertThat(documented.otherStatements()).containsOnlyKeys("ticket").containsValue("id: MR-1");
        assertThat(documented.sample())
                .containsEntry("Dates", "2023-01-15 to 2023-10-15, in “day”")
                .containsEntry("Out of time", "Tested from 2023-09-15, on 200 rows")
                .containsEntry("Weights", "“w”")
                .containsEntry("Ignored columns", "note")
                .containsEntry("Prohibited columns", "sex");
        assertThat(documented.handEdits())
                .containsExactly(
                        new HandEdit("home", "groups", "“own”, “mortgage”; “rent”"),
                        new HandEdit("home", "points", "12; 0"),
                        new HandEdit("x", "cuts", "30; 60.5"),
                        new HandEdit("x", "missing", "scored as the riskiest value"),
                        new HandEdit("x", "special -9", "“no file”, scored by its own outcomes"),
                        new HandEdit("x", "direction", "risk may not fall as it rises"));
        JsonNode inspected = inspect(card);
        assertThat(inspected.get("documentation")).isEqualTo(TestJson.parse(documented.toJson()));
        assertThat(documented.recipeDigest())
                .hasValue(inspected.at("/metadata/recipe/sha256").asText());
    }

    @Test
    void flagsOverrideTheRecipeAndStayText() {
        String page = Run.succeeding(
                        "report", card, "--csv", later, "--owner", "<i>Audit", "--purpose", "Approvals", "--out", "-")
                .out();

        assertThat(page)
                .contains(
                        "<h1>&lt;b&gt;Loans</h1>",
                        "&lt;i&gt;Audit<span class=\"note\"> (given for this report)",
                        "Not stated")
                .contains("does not state the model’s sample window.")
                .doesNotContain("Retail risk", "<i>", "<b>Loans");
    }

    @Test
    void trainingRowsAreAFindingAndOthersOfTheSameNumberAreNot() throws IOException {
        assertThat(findings(book)).anyMatch(text -> text.contains("rows that the model was compiled from"));
        assertThat(findings(later)).noneMatch(text -> text.contains("rows that the model was compiled from"));
    }

    @Test
    void keepsEveryRevisionInOrderWithItsHashes() throws IOException {
        Path first = recalibrated(card);
        Path second = withPolicy(first, later, 500);
        Path third = recalibrated(second);
        Path fourth = withPolicy(third, later, 480);
        Documentation documented = Documentation.of(Artifact.load(fourth));

        assertThat(documented.lineageIsComplete()).isTrue();
        assertThat(documented.lineage())
                .extracting(Step::kind, Step::fromHash, Step::toHash)
                .containsExactly(
                        tuple(Kind.COMPILATION, Optional.empty(), hash(card)),
                        tuple(Kind.RECALIBRATION, hash(card), hash(first)),
                        tuple(Kind.POLICY, hash(first), hash(second)),
                        tuple(Kind.RECALIBRATION, hash(second), hash(third)),
                        tuple(Kind.POLICY, hash(third), hash(fourth)));
        assertThat(documented.lineage().get(2).account()).endsWith("declines from a score of 500.");
    }

    @Test
    void aChainThatAnEarlierReleaseBeganStaysIncomplete() throws IOException {
        Path stored = Repository.fixture("compatibility/policy/decision.json");
        Optional<String> addedTo =
                Optional.of(inspect(stored).at("/metadata/policy/added_to").asText());
        Path applicants = stored.resolveSibling("applicants.csv");
        Path renewed = withPolicy(stored, applicants, 500);
        Documentation documented = Documentation.of(Artifact.load(renewed));

        assertThat(Documentation.of(Artifact.load(stored)).lineageIsComplete()).isFalse();
        assertThat(documented.lineageIsComplete()).isFalse();
        assertThat(documented.lineage())
                .extracting(Step::kind, Step::fromHash, Step::toHash)
                .containsExactly(
                        tuple(Kind.COMPILATION, Optional.empty(), Optional.empty()),
                        tuple(Kind.POLICY, addedTo, hash(stored)),
                        tuple(Kind.POLICY, hash(stored), hash(renewed)));
        assertThat(report(renewed, applicants)).contains("This chain may be incomplete");
    }

    @Test
    void claimsNothingOfAnotherCompilersArtifact() throws IOException {
        Documentation documented = Documentation.of(Artifact.load(new ConformanceCase("typical").artifact()));

        assertThat(documented.sample()).isEmpty();
        assertThat(documented.lineageIsComplete()).isFalse();
    }

    @Test
    void aPointsScaleHoldsUntilARecalibration() throws IOException {
        Path renewed = recalibrated(card);

        assertThat(report(card, later)).contains("The PDs follow the scale of 600", "double every 20");
        assertThat(inspect(card).at("/documentation/odds/holds_for_pd").asBoolean())
                .isTrue();
        assertThat(Run.succeeding("recipe", card).out()).doesNotContain("no longer");

        assertThat(report(renewed, later))
                .contains("no longer follow the scale of 600")
                .doesNotContain("PDs follow the scale", "double every");
        assertThat(inspect(renewed).at("/documentation/odds/holds_for_pd").asBoolean(true))
                .isFalse();
        assertThat(Run.succeeding("recipe", renewed).out()).contains("no longer follow the scale");
        assertThat(Run.succeeding("scorecard", renewed).out())
                .contains("refitted since")
                .doesNotContain("double every");
    }

    @Test
    void withoutAPointsScaleThePdsAreNeverSaidToFollowOne() throws IOException {
        Path plain = folder.resolve("plain.json");
        Run.succeeding("compile", "--csv", book, "--y-col", "y", "--only", "x,home", "--trees", 10, "--out", plain);
        Path renewed = recalibrated(plain);

        for (Path artifact : List.of(plain, renewed)) {
            assertThat(report(artifact, later)).contains("no fixed scale").doesNotContainIgnoringCase("double every");
            assertThat(inspect(artifact).at("/documentation/odds/holds_for_pd").asBoolean(true))
                    .isFalse();
            assertThat(Run.succeeding("scorecard", artifact).out()).doesNotContain("double");
        }
        assertThat(report(renewed, later)).contains("Since recalibration");
    }

    private static List<String> findings(Path table) throws IOException {
        return Report.builder(Artifact.load(card), TableSource.of(table)).outcomeColumn("y").build().findings().stream()
                .map(ReportFinding::sentence)
                .toList();
    }

    private static String report(Path artifact, Path table) {
        return Run.succeeding("report", artifact, "--csv", table, "--out", "-").out();
    }

    private static JsonNode inspect(Path artifact) {
        return TestJson.parse(Run.succeeding("inspect", artifact).out());
    }

    private static Optional<String> hash(Path artifact) throws IOException {
        return Optional.of(Artifact.load(artifact).hash());
    }

    private static Path recalibrated(Path artifact) {
        Path out = folder.resolve("r" + artifact.getFileName());
        Run.succeeding("recalibrate", artifact, "--csv", later, "--y-col", "y", "--out", out);
        return out;
    }

    private static Path withPolicy(Path artifact, Path table, int cutoff) {
        Path out = folder.resolve("p" + artifact.getFileName());
        Run.succeeding("policy", artifact, "--csv", table, "--cutoff", cutoff, "--out", out);
        return out;
    }

    /** A hundred rows in each of ten months, and five more of a later year that a compilation leaves out. */
    private static Path book(String name, int seed, double shift) throws IOException {
        Random random = new Random(seed);
        StringBuilder rows = new StringBuilder("day,x,home,sex,note,w,y\n");
        for (int row = 0; row < 1000; row++) {
            double x = random.nextInt(100_000) / 1000.0;
            boolean bad = random.nextDouble() < 1 / (1 + Math.exp(3.5 - shift - x / 25));
            rows.append("2023-" + (row % 10 == 9 ? "" : "0") + (1 + row % 10) + "-15," + (row % 40 == 0 ? -9 : x) + ","
                    + List.of("own", "mortgage", "rent").get(random.nextInt(3)) + ","
                    + (random.nextBoolean() ? "f" : "m") + ",n," + (1 + row % 2) + "," + (bad ? 1 : 0) + "\n");
        }
        return Files.writeString(
                folder.resolve(name),
                rows + "2030-01-01,5,own,f,n,1,\n".repeat(3) + "2030-01-01,5,own,f,n,0,1\n".repeat(2));
    }
}
