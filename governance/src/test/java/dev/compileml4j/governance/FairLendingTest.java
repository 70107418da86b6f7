package dev.compileml4j.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Weights, ranges and proxies, on the model of {@link PlantedBook}. */
class FairLendingTest {
    private static final Artifact ARTIFACT = PlantedBook.artifact();

    @TempDir
    Path folder;

    private GroupComparison compare(Fairness.Builder builder, Stream<String> lines) throws IOException {
        return builder.build()
                .compare(ARTIFACT, PlantedBook.table(folder, PlantedBook.HEADER + ",w", lines.toArray(String[]::new)));
    }

    private static Fairness.Builder groups() {
        return Fairness.builder("group", 300).outcomeColumn("y");
    }

    private static List<PlantedBook.Applicant> twoGroups() {
        return Stream.concat(PlantedBook.draw(400, "a", 0, 1, 1).stream(), PlantedBook.draw(200, "b", 1, 1, 2).stream())
                .toList();
    }

    private static int copies(PlantedBook.Applicant row) {
        return row.bad() ? 1 : (int) row.age() % 4;
    }

    private static List<Double> numbers(GroupComparison result, String... keys) {
        return Stream.of(keys)
                .flatMap(key -> TestJson.parse(result.toJson()).findValues(key).stream())
                .filter(value -> value.isNumber())
                .map(value -> value.asDouble())
                .toList();
    }

    private static void assertSame(GroupComparison first, GroupComparison second, String... keys) {
        assertThat(numbers(first, keys))
                .hasSizeGreaterThan(40)
                .usingElementComparator((a, b) -> Math.abs(a - b) < 1e-9 ? 0 : Double.compare(a, b))
                .containsExactlyElementsOf(numbers(second, keys));
    }

    @Test
    void wholeWeightsAreRepeatedRowsAndTheirScaleChangesNothing() throws IOException {
        List<PlantedBook.Applicant> rows = twoGroups();
        GroupComparison weighted =
                compare(groups().weightColumn("w"), rows.stream().map(row -> row.line() + "," + copies(row)));
        GroupComparison scaled =
                compare(groups().weightColumn("w"), rows.stream().map(row -> row.line() + "," + copies(row) * 0.37));
        GroupComparison repeated = compare(
                groups(), rows.stream().flatMap(row -> Collections.nCopies(copies(row), row.line() + ",1").stream()));

        assertSame(weighted, repeated, "value", "mean_points", "mean_pd", "points", "predicted", "brier");
        assertThat(entry(weighted, "debt").uncorrected())
                .isCloseTo(entry(repeated, "debt").uncorrected(), within(1e-9));
        assertThat(entry(weighted, "debt").gapPoints())
                .isCloseTo(entry(repeated, "debt").gapPoints(), within(1e-9));
        assertSame(weighted, scaled, "value", "lower", "upper", "points", "strength", "gap_points", "rows");
        assertThat(weighted.approvalRates().get("a").lower())
                .isLessThan(repeated.approvalRates().get("a").lower());
        assertThat(weighted.weightColumn()).contains("w");
        assertThat(weighted.toText()).contains("weighted by \"w\"");
    }

    @Test
    void heavyRowsDoNotMakeASmallGroupLarge() throws IOException {
        Stream<String> heavy = PlantedBook.draw(5, "tiny", -9, 1, 3).stream().map(row -> row.line() + ",1000");
        Stream<String> unseen = Stream.of("0,0,own,30,weightless,0,0");
        GroupComparison result = compare(
                groups().weightColumn("w"),
                Stream.of(twoGroups().stream().map(row -> row.line() + ",1"), heavy, unseen)
                        .flatMap(lines -> lines));
        assertThat(result.referenceGroup()).isEqualTo("a");
        assertThat(result.warnings()).singleElement().asString().contains("\"tiny\"");
        assertThat(result.approvalRates()).containsOnlyKeys("a", "b", "tiny");
        assertThat(TestJson.parse(result.toJson()).get("proxies").toString()).doesNotContain("tiny");
    }

    private static ProxyScreen.Entry entry(GroupComparison result, String input) {
        return result.proxyScreens().get(0).inputs().stream()
                .filter(each -> each.name().equals(input))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void findsAPlantedProxyAndTheGapThatItCarries() throws IOException {
        GroupComparison result = compare(groups(), twoGroups().stream().map(row -> row.line() + ",1"));
        assertThat(result.proxyScreens().get(0).flagged()).containsExactly("debt");
        assertThat(result.proxyScreens().get(0).score().beyondChance()).isTrue();
        double[] means = Stream.of("a", "b")
                .mapToDouble(group -> twoGroups().stream()
                        .filter(row -> row.group().equals(group))
                        .mapToInt(PlantedBook.Applicant::debtPoints)
                        .average()
                        .orElseThrow())
                .toArray();
        assertThat(entry(result, "debt").group()).isEqualTo("b");
        assertThat(entry(result, "debt").gapPoints()).isCloseTo(means[1] - means[0], within(1e-9));
        assertThat(result.toText())
                .startsWith("In \"group\", the adverse impact ratio against \"a\" is under four fifths");
        assertThat(result.toText().lines()).allMatch(line -> line.length() <= 100);
        assertThat(compare(groups().proxyThreshold(0.9), twoGroups().stream().map(row -> row.line() + ",1"))
                        .proxyScreens()
                        .get(0)
                        .flagged())
                .isEmpty();
    }

    @Test
    void seesASmallGroupInTheMiddleOfANumberAndInItsGaps() throws IOException {
        Random random = new Random(5);
        GroupComparison result = compare(groups(), IntStream.range(0, 5000).mapToObj(row -> {
            boolean few = row % 100 == 0;
            double age = few ? 39 + 2 * random.nextDouble() : 20 + 40 * random.nextDouble();
            String late = random.nextDouble() < (few ? 0.7 : 0.05) ? "" : "0";
            return random.nextGaussian() + "," + late + ",own," + age + "," + (few ? "few" : "g" + row % 3) + ","
                    + row % 2 + ",1";
        }));
        assertThat(result.proxyScreens().get(0).flagged()).containsExactly("age", "late");
        assertThat(entry(result, "age").group()).isEqualTo("few");
        assertThat(entry(result, "age").gapPoints()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 200, 2000})
    void noiseIsNotFlagged(int rows) throws IOException {
        for (int seed = 0; seed < 10; seed++) {
            Random random = new Random(seed + 1000L * rows);
            GroupComparison result = compare(
                    Fairness.builder("group", 300),
                    PlantedBook.draw(rows, "G", 0, 1, seed).stream()
                            .map(row -> row.line().replace("G", random.nextInt(3) == 0 ? "a" : "b") + ",1"));
            assertThat(result.proxyScreens().get(0).flagged()).isEmpty();
        }
    }

    @Test
    void aValueOnACutIsInTheRangeAboveIt() throws IOException {
        List<String> ages = List.of("62", "62.0", "90", "61.99", "25", "24.9", "", "-1");
        for (String column : List.of("age", "group")) {
            ComparisonResult result = (ComparisonResult) compare(
                    Fairness.builder(column, 300)
                            .groupCuts(25, 62)
                            .groupSpecialValues(-1)
                            .referenceGroup("40"),
                    ages.stream().map(age -> "0,0,own," + age + "," + age + ",0,1"));
            assertThat(result.disparity().groups().stream().map(group -> group.name() + ": " + group.rows()))
                    .containsExactly(
                            "under 25: 1", "25 to under 62: 2", "62 and over: 3", "(empty): 1", "special code -1: 1");
            assertThat(result.referenceGroup()).isEqualTo("25 to under 62");
        }
    }

    @Test
    void refusesRangesThatCannotBeMade() {
        assertThatThrownBy(() -> groups().groupCuts(62, 25)).hasMessageContaining("greater than the one before");
        assertThatThrownBy(() -> groups().groupSpecialValues(-1).build()).hasMessageContaining("groupCuts");
        assertThatThrownBy(() -> compare(groups().groupCuts(62), Stream.of("0,0,own,30,old,0,1")))
                .hasMessageContaining("not a number");
        assertThatThrownBy(() -> compare(
                        Fairness.builder("age", 300), twoGroups().stream().map(row -> row.line() + ",1")))
                .hasMessageContaining("groupCuts");
    }

    @Test
    void theReportRaisesWhatTheCommandFinds() throws IOException {
        Report report = Report.builder(ARTIFACT, PlantedBook.table(folder, twoGroups()))
                .groups("group", 300)
                .build();
        assertThat(report.findings().toString()).contains("under four fifths", "Possible proxies of \"group\"");
        assertThat(report.toHtml()).contains("The age-62 rule holds");

        Artifact refuted = DrawnModel.of(new Random(1), List.of("age"), new double[] {40}, 0, false)
                .edited(50, 0, 9000, 0)
                .artifact;
        assertThat(Report.builder(refuted, PlantedBook.table(folder, twoGroups()))
                        .build()
                        .findings())
                .anyMatch(finding -> finding.severity() == ReportFinding.Severity.ACT
                        && finding.toString().contains("age-62 rule is refuted"));
    }
}
