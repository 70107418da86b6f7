package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rows have log-odds of x plus a shift, and the outcome 2 is bad. */
class RecalibrateCommandTest {
    @TempDir
    static Path folder;

    static Path old;
    static Path downturn;

    @BeforeAll
    static void compileInGoodTimes() throws IOException {
        old = folder.resolve("old.json");
        downturn = table("downturn.csv", 20_000, -1);
        Run.succeeding(
                "compile",
                "--csv",
                table("past.csv", 4000, -2),
                "--y-col",
                "y",
                "--bad-value",
                2,
                "--ignore",
                "w",
                "--out",
                old);
    }

    @Test
    void onlyThePdsMoveAndTheyFollowTheNewTruth() throws Exception {
        Path renewed = folder.resolve("renewed.json");
        Run run = Run.succeeding("recalibrate", old, "--csv", downturn, "--y-col", "y", "--out", renewed);
        assertThat(run.out())
                .contains("20,000 rows", "G01", Artifact.load(renewed).hash());
        assertOnlyRecalibrated(old, renewed);
        for (double x : new double[] {-0.5, 0, 0.5}) {
            assertThat(pd(old, x)).isCloseTo(probability(x - 2), within(0.05));
            assertThat(pd(renewed, x)).isCloseTo(probability(x - 1), within(0.05));
        }
        Oracle.assertAgrees(renewed, downturn, folder);

        Path again = folder.resolve("again.json");
        Run.succeeding("recalibrate", renewed, "--csv", downturn, "--y-col", "y", "--out", again);
        assertOnlyRecalibrated(renewed, again);
        assertThat(json(again).get("calibration")).isEqualTo(json(renewed).get("calibration"));
    }

    @Test
    void weighingGoodRowsThreefoldDividesTheOddsByThree() throws IOException {
        Path weighted = folder.resolve("weighted.json");
        Run.succeeding("recalibrate", old, "--csv", downturn, "--y-col", "y", "--weight-col", "w", "--out", weighted);
        assertThat(pd(weighted, 0)).isCloseTo(probability(-1 - Math.log(3)), within(0.02));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "typical",
                "largest-micro-scale",
                "ratio-one",
                "no-calibration-one-band",
                "no-trees",
                "stumps-step-calibration",
                "optional-fields-absent-integer-literals"
            })
    void anotherCompilersArtifactKeepsEveryOtherField(String name) throws IOException {
        Path source = Repository.fixture("conformance/valid/" + name);
        List<String> rows = Files.readAllLines(source.resolve("rows.csv"));
        List<String> lines = new ArrayList<>(List.of(rows.get(0) + ",outcome"));
        for (String row : rows.subList(1, rows.size())) {
            List.of(",0", ",0", ",0", ",1").forEach(outcome -> lines.add(row + outcome));
        }
        Path csv = Files.write(folder.resolve(name + ".csv"), lines);
        Path renewed = folder.resolve(name + ".json");
        Run run = Run.succeeding(
                "recalibrate", source.resolve("artifact.json"), "--csv", csv, "--y-col", "outcome", "--out", renewed);
        assertThat(run.err()).contains("no better than chance");
        assertOnlyRecalibrated(source.resolve("artifact.json"), renewed);
        assertThat(json(renewed).at("/calibration/pd_ppm"))
                .isNotEmpty()
                .allSatisfy(ppm -> assertThat(ppm.asInt()).isBetween(240_000, 260_000));
    }

    @Test
    void outcomesThatCannotCarryATableAreRefused() throws IOException {
        Path out = folder.resolve("never.json");
        assertThat(Run.failing(
                        1, "recalibrate", old, "--csv", downturn, "--y-col", "y", "--bad-value", 1, "--out", out))
                .contains("good rows the higher scores");
        Path few = Files.writeString(folder.resolve("few.csv"), "x,y\n0,1\n1,2\n2,\n");
        assertThat(Run.failing(1, "recalibrate", old, "--csv", few, "--y-col", "y", "--out", out))
                .contains("1 bad and 1 good");
        Path allGood = Files.writeString(folder.resolve("good.csv"), "x,y\n0,1\n1,1\n");
        assertThat(Run.failing(1, "recalibrate", old, "--csv", allGood, "--y-col", "y", "--out", out))
                .contains("only one class");
        assertThat(Run.failing(1, "recalibrate", old, "--csv", downturn, "--y-col", "y", "--out", old))
                .contains("same file");
        assertThat(out).doesNotExist();
    }

    @Test
    void aBrokenFeedIsRefusedUnlessItsShiftIsAccepted() throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(table("fresh.csv", 400, -1)));
        for (int line = 101; line < lines.size(); line++) {
            lines.set(line, lines.get(line).replaceFirst("[^,]*", ""));
        }
        Path csv = Files.write(folder.resolve("emptied.csv"), lines);
        Path out = folder.resolve("emptied.json");

        assertThat(Run.failing(1, "recalibrate", old, "--csv", csv, "--y-col", "y", "--out", out))
                .contains("300 of 400 rows", "--accept-shift x");
        assertThat(out).doesNotExist();
        Run accepted =
                Run.succeeding("recalibrate", old, "--csv", csv, "--y-col", "y", "--accept-shift", "x", "--out", out);
        assertThat(accepted.err()).contains("300 of 400 rows");
        assertOnlyRecalibrated(old, out);
    }

    @Test
    void badRowsAreSetAsideAndCountForNothing() throws IOException {
        Path clean = table("clean.csv", 500, -1);
        Path dirty = Files.writeString(
                folder.resolve("dirty.csv"), Files.readString(clean).replace("x,y,w", "x,y,w\nlots,2,1\n0,2,-1\n0,2"));
        Path rejects = folder.resolve("rejects.csv");
        Path fromClean = folder.resolve("clean.json");
        Path fromDirty = folder.resolve("dirty.json");

        assertThat(Run.failing(1, "recalibrate", old, "--csv", dirty, "--y-col", "y", "--out", fromDirty))
                .contains("line 2", "lots");
        Run.succeeding("recalibrate", old, "--csv", clean, "--y-col", "y", "--weight-col", "w", "--out", fromClean);
        Run.succeeding(
                "recalibrate",
                old,
                "--csv",
                dirty,
                "--y-col",
                "y",
                "--weight-col",
                "w",
                "--rejects",
                rejects,
                "--out",
                fromDirty);
        assertThat(fromDirty).hasSameBinaryContentAs(fromClean);
        assertThat(Files.readString(rejects)).hasLineCount(4).contains("not a number", "not a weight", "ragged");
    }

    @Test
    void aThirdOutcomeIsSetAsideOnlyAsASlip() throws IOException {
        String clean = Files.readString(table("slips.csv", 500, -1));
        Path csv = Files.writeString(folder.resolve("slips.csv"), clean + "0,7,1\n");
        Path out = folder.resolve("slips.json");
        Object[] command = {
            "recalibrate", old, "--csv", csv, "--y-col", "y", "--rejects", folder.resolve("third.csv"), "--out", out
        };

        assertThat(Run.succeeding(command).err()).contains("rejected 1 of 501 rows");
        Files.delete(out);
        Files.writeString(csv, clean.replace("x,y,w", "x,y,w\n0,7,1\n0,2,1"));
        assertThat(Run.failing(1, command)).contains("third outcome", "too many to set aside");
        assertThat(out).doesNotExist();
    }

    @Test
    void featuresAreTakenOnlyWhenSaidToBeAndGiveTheSameArtifact() throws IOException {
        Path lender = Repository.fixture("faults/records/numbers-as-codes/ynu.json");
        String records = "util,home,o,y\n" + "0.4,rent,Y,0\n0.4,rent,Y,1\n0.2,own,N,0\n0.2,own,N,1\n".repeat(20);
        String features = records.replace("rent,Y", "2,0").replace("own,N", "0,2");
        Path recordsCsv = Files.writeString(folder.resolve("records.csv"), records);
        Path featuresCsv = Files.writeString(folder.resolve("features.csv"), features);
        Path fromRecords = folder.resolve("records.json");
        Path fromFeatures = folder.resolve("features.json");

        assertThat(Run.failing(1, "recalibrate", lender, "--csv", featuresCsv, "--y-col", "y", "--out", fromFeatures))
                .contains("--encoded");
        Run.succeeding("recalibrate", lender, "--csv", recordsCsv, "--y-col", "y", "--out", fromRecords);
        Run.succeeding("recalibrate", lender, "--csv", featuresCsv, "--y-col", "y", "--encoded", "--out", fromFeatures);
        assertThat(fromFeatures).hasSameBinaryContentAs(fromRecords);
    }

    private static void assertOnlyRecalibrated(Path before, Path after) throws IOException {
        assertThat(json(after).at("/metadata/recalibration/recalibrated_from").asText())
                .isEqualTo(json(before).get("artifact_hash").asText())
                .isNotEqualTo(Artifact.load(after).hash());
        List<String> changed = List.of("calibration", "metadata", "artifact_hash");
        JsonNode kept = json(after).remove(changed);
        assertThat(kept).isEqualTo(json(before).remove(changed));
    }

    private static ObjectNode json(Path file) throws IOException {
        return (ObjectNode) new ObjectMapper().readTree(file.toFile());
    }

    private static double pd(Path artifact, double x) throws IOException {
        return Decider.load(artifact).score(new double[] {x}).pd();
    }

    private static double probability(double logOdds) {
        return 1 / (1 + Math.exp(-logOdds));
    }

    private static Path table(String name, int rows, double shift) throws IOException {
        Random random = new Random(rows);
        List<String> lines = new ArrayList<>(List.of("x,y,w"));
        for (int row = 0; row < rows; row++) {
            double x = random.nextGaussian();
            lines.add(x + (random.nextDouble() < probability(x + shift) ? ",2,1" : ",1,3"));
        }
        return Files.write(folder.resolve(name), lines);
    }
}
