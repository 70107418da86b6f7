package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.testkit.LiteralRuntime;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code monitor} and {@code fairness} on the Taiwan data, with an artifact from CompileML for Python. */
class PopulationCommandsTest {
    private static final int SEX = 1;

    private final Path artifact = Repository.shared("peer/taiwan-120.json");
    private final Path data = Repository.shared("data/taiwan.csv");

    @Test
    void fairnessAgreesWithTheLiteralSpecification() throws IOException {
        Run run = Run.succeeding(
                "fairness", artifact, "--csv", data, "--group-col", "SEX", "--cutoff", 300, "--reference-group", 2);
        assertThat(run.err()).contains("warning: the group column \"SEX\" is a model input");

        LiteralRuntime literal = new LiteralRuntime(Files.readString(artifact));
        List<double[]> rows = Files.readAllLines(data).stream()
                .skip(1)
                .map(line -> Arrays.stream(line.split(",", -1), 1, 24)
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
        long[] men = rows.stream()
                .filter(row -> row[SEX] == 1)
                .mapToLong(literal::rawMicro)
                .toArray();
        long[] women = rows.stream()
                .filter(row -> row[SEX] == 2)
                .mapToLong(literal::rawMicro)
                .toArray();
        JsonNode group = TestJson.parse(run.out()).at("/groups/1");
        assertThat(group.at("/approved/count").asLong()).isEqualTo(approved(men));
        assertThat(group.at("/adverse_impact_ratio/value").asDouble())
                .isCloseTo(approved(men) / (double) men.length / approved(women) * women.length, within(1e-12));
        assertThat(group.at("/score_gap/points").asDouble())
                .isCloseTo(meanPoints(men) - meanPoints(women), within(1e-9));
        assertThat(group.at("/score_gap/features").findValues("micro_numerator").stream()
                        .map(JsonNode::bigIntegerValue)
                        .reduce(BigInteger.ZERO, BigInteger::add))
                .isEqualTo(group.at("/score_gap/micro_numerator").bigIntegerValue());
    }

    @Test
    void aTableHasNotShiftedFromItself() {
        JsonNode drift = TestJson.parse(Run.succeeding(
                        "monitor",
                        artifact,
                        "--reference",
                        data,
                        "--current",
                        data,
                        "--y-col",
                        "default_payment_next_month")
                .out());
        assertThat(drift.findValues("psi")).hasSizeGreaterThan(23).allMatch(psi -> psi.asDouble() == 0);
        assertThat(drift.at("/current/calibration/bads").asLong()).isEqualTo(6636);
    }

    @Test
    void aResultGoesToAFileButNeverOverAnInput(@TempDir Path folder) throws IOException {
        Path rows =
                Files.write(folder.resolve("rows.csv"), Files.readAllLines(data).subList(0, 100));
        Path out = folder.resolve("result.json");
        Run.succeeding("monitor", artifact, "--reference", rows, "--current", rows, "--out", out);
        assertThat(out).content().contains("score_shift");
        Run.succeeding("fairness", artifact, "--csv", rows, "--group-col", "SEX", "--cutoff", 300, "--out", out);
        assertThat(out).content().contains("adverse_impact_ratio");

        Run.failing(1, "monitor", artifact, "--reference", data, "--current", rows, "--out", rows);
        Run.failing(1, "fairness", artifact, "--csv", rows, "--group-col", "SEX", "--cutoff", 300, "--out", rows);
        assertThat(Files.readAllLines(rows)).hasSize(100);
    }

    @Test
    void mistakesGetOneMessage() {
        assertThat(Run.failing(1, "fairness", artifact, "--csv", data, "--group-col", "GENDER", "--cutoff", 300))
                .contains("--group-col");
        assertThat(Run.failing(
                        2, "fairness", artifact, "--csv", data, "--group-col", "SEX", "--cutoff", 3, "--near", 0))
                .contains("--near");
        assertThat(Run.failing(2, "monitor", artifact, "--reference", data, "--current", data, "--bad-value", 1))
                .contains("needs --y-col");
        assertThat(Run.failing(1, "monitor", artifact, "--reference", "-", "--current", "-"))
                .contains("only one");
    }

    /** A raw score of 299,500 rounds up to the cutoff. */
    private static long approved(long[] rawMicro) {
        return Arrays.stream(rawMicro).filter(raw -> raw < 299_500).count();
    }

    private static double meanPoints(long[] rawMicro) {
        return Arrays.stream(rawMicro).average().orElseThrow() / 1000;
    }
}
