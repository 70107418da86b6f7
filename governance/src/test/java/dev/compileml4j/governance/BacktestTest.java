package dev.compileml4j.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.data.RefusedException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The expected figures are from the formulas of the ECB's instructions, worked row by row in NumPy and SciPy 1.18. */
class BacktestTest {
    private static final String HEADER = "id,debt,late,home,age,y,w";

    /** The cells that give grades A to D, whose PDs are 10%, 20%, 30% and 50%. */
    private static final List<String> GRADES = List.of("0,0", "0,1", "1,0", "1,1");

    private static final int[] CUSTOMERS = {40, 30, 20, 10};
    private static final int[] DEFAULTS = {3, 11, 6, 7};
    private static final int[][] MOVES = {{20, 2, 11, 0}, {3, 10, 4, 1}, {1, 2, 8, 3}, {1, 0, 0, 1}};

    @TempDir
    Path folder;

    private final List<String> start = new ArrayList<>();
    private final List<String> end = new ArrayList<>();

    @BeforeEach
    void makeThePortfolio() {
        for (int from = 0; from < 4; from++) {
            for (int to = 0; to < 4; to++) {
                for (int customer = 0; customer < MOVES[from][to]; customer++) {
                    end.add(line(start.size() + ".0", to, ""));
                    start.add(line("00" + start.size(), from, "0"));
                }
            }
            int others = CUSTOMERS[from] - IntStream.of(MOVES[from]).sum();
            for (int customer = 0; customer < others; customer++) {
                // Those who defaulted are still on the book, but in no cell. The rest left.
                if (customer < DEFAULTS[from]) {
                    end.add(line(" " + start.size(), 3, ""));
                }
                start.add(line("00" + start.size(), from, customer < DEFAULTS[from] ? "1" : "0"));
            }
        }
        end.add(line("new", 0, ""));
        Collections.shuffle(end, new Random(1));
    }

    private static String line(String id, int grade, String outcome) {
        return id + "," + GRADES.get(grade) + ",own,40," + outcome + ",7";
    }

    private TableSource table(List<String> lines) throws IOException {
        return PlantedBook.table(folder, HEADER, lines.toArray(String[]::new));
    }

    private Backtest.Builder everyTest() throws IOException {
        int[] atDevelopment = {30, 25, 25, 20};
        List<String> development = IntStream.range(0, 4)
                .boxed()
                .flatMap(grade ->
                        IntStream.range(0, atDevelopment[grade]).mapToObj(row -> line("x", grade, "" + row % 2)))
                .toList();
        return Backtest.builder()
                .outcomeColumn("y")
                .later(table(end), "id")
                .development(table(development))
                .developmentAuc(0.85);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theFiveTestsMatchAnIndependentCalculationWhateverTheScaleOfEqualWeights(boolean weighted) throws IOException {
        Backtest.Builder builder = weighted ? everyTest().weightColumn("w") : everyTest();
        BacktestFigures found = builder.build().run(PlantedBook.artifact(), table(start));

        assertThat(found.jeffreysPValues().values().stream()
                        .mapToDouble(Double::doubleValue)
                        .toArray())
                .containsExactly(
                        new double[] {0.6813523768685505, 0.01583623379441672, 0.48668861555911075, 0.10201547808033994
                        },
                        within(1e-12));
        assertThat(Stream.of(
                                found.jeffreysPValue(),
                                found.auc(),
                                found.aucPValue(),
                                found.upperBandwidth(),
                                found.lowerBandwidth(),
                                found.migrationPValue(0, 2),
                                found.migrationPValue(2, 0),
                                found.migrationPValue(1, 2),
                                found.herfindahlIndex(),
                                found.concentrationPValue())
                        .mapToDouble(OptionalDouble::orElseThrow)
                        .toArray())
                .containsExactly(
                        new double[] {
                            0.07355894577728112,
                            0.7333840690005073,
                            0.013197585149647861,
                            0.6,
                            2 / 3.0,
                            0.003296906779000149,
                            0.7197915934017616,
                            0.9532337436554534,
                            0.13151720291689684,
                            0.07845467400454886
                        },
                        within(1e-12));
        assertThat(found.findings())
                .containsExactly(
                        "Grade B's PD of 20.00% is too low for a default rate of 36.67% (p = 0.016).",
                        "The grades' AUC has fallen from 0.850 to 0.733 (p = 0.013).",
                        "More of grade A ended in C than in the nearer B (p = 0.003).");
        JsonNode migration = TestJson.parse(found.toJson()).get("migration");
        assertThat(migration.findValuesAsText("defaulted")).containsExactly("3", "11", "6", "7");
        assertThat(migration.findValuesAsText("left")).containsExactly("4", "1", "0", "1");
        assertThat(migration.get("new_customers").asInt()).isOne();
    }

    @Test
    void theReportFollowsTheCustomersIntoItsLaterTable() throws IOException {
        Report report = Report.builder(PlantedBook.artifact(), table(start))
                .outcomeColumn("y")
                .current(table(end))
                .idColumn("id")
                .build();

        assertThat(report.toHtml())
                .contains(
                        "id=\"backtest\"", "The bandwidth is 0.600 for downgrades and 0.667 for upgrades.", ">*27.5<");
    }

    @Test
    void wholeWeightsGiveTheEstimatesOfRepeatedRows() throws IOException {
        List<String> weighted = start.stream()
                .map(line -> line.replaceFirst(",0,7$", ",0,3").replaceFirst(",7$", ",1"))
                .toList();
        List<String> repeated = weighted.stream()
                .flatMap(line -> Collections.nCopies(line.endsWith("3") ? 3 : 1, line).stream())
                .toList();
        BacktestFigures byWeight = Backtest.builder()
                .outcomeColumn("y")
                .weightColumn("w")
                .build()
                .run(PlantedBook.artifact(), table(weighted));
        BacktestFigures byRows =
                Backtest.builder().outcomeColumn("y").build().run(PlantedBook.artifact(), table(repeated));

        assertThat(byWeight.auc().orElseThrow()).isCloseTo(byRows.auc().orElseThrow(), within(1e-12));
        assertThat(byWeight.herfindahlIndex().orElseThrow())
                .isCloseTo(byRows.herfindahlIndex().orElseThrow(), within(1e-12));
        assertThat(TestJson.parse(byWeight.toJson())
                        .at("/jeffreys/overall/default_rate")
                        .asDouble())
                .isCloseTo(27 / (27 + 3 * 73.0), within(1e-12));
    }

    @Test
    void whatIsNotDefinedIsNullWithItsReason() throws IOException {
        BacktestFigures found = Backtest.builder()
                .outcomeColumn("y")
                .build()
                .run(PlantedBook.artifact(), table(List.of(line("1", 0, "0"), line("2", 0, "0"))));

        assertThat(List.of(found.auc(), found.aucPValue(), found.upperBandwidth(), found.concentrationPValue()))
                .allMatch(OptionalDouble::isEmpty);
        assertThat(found.herfindahlIndex().orElseThrow()).isCloseTo(1, within(1e-12));
        assertThat(found.skipped()).hasSize(3);
        assertThat(found.toJson() + found.toText()).doesNotContain("NaN", "Infinity");
    }

    @Test
    void identifiersThatRepeatAreEmptyOrDoNotMatchAreRefused() throws IOException {
        TableSource portfolio = table(start);
        Map<List<String>, String> causes = Map.of(
                List.of(line("1", 0, ""), line("01", 0, "")), "line 3: column \"id\": \"01\" is in an earlier row too",
                List.of(line("1", 0, ""), line("", 0, "")), "is no identifier",
                List.of(line("C1", 0, ""), line("C2", 0, "")), "only 0 of its 2 identifiers");
        for (Map.Entry<List<String>, String> cause : causes.entrySet()) {
            Backtest backtest =
                    Backtest.builder().later(table(cause.getKey()), "id").build();
            assertThatThrownBy(() -> backtest.run(PlantedBook.artifact(), portfolio))
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContaining(cause.getValue());
        }
    }
}
