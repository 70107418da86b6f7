package dev.compileml4j.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.compiler.ProfiledColumn.Trend;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.Table;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.InputColumn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfilerTest {
    /** The status of the checking account in the German credit data, whose published information value is 0.666. */
    private static final List<Cell> CHECKING = List.of(
            new Cell("overdrawn", 139, 135),
            new Cell("low", 164, 105),
            new Cell("high", 49, 14),
            new Cell("none", 348, 46));

    @TempDir
    Path folder;

    /** The rows that have one value of the column {@code x}. */
    private record Cell(Object value, int good, int bad) {}

    private static DataProfile profile(List<Cell> cells, CompileOptions.Builder options) {
        List<Object> values = new ArrayList<>();
        List<Integer> outcomes = new ArrayList<>();
        for (Cell cell : cells) {
            for (int row = 0; row < cell.good + cell.bad; row++) {
                values.add(cell.value);
                outcomes.add(row < cell.bad ? 1 : 0);
            }
        }
        Table table = Table.builder().column("x", values).column("y", outcomes).build();
        return Profiler.profile(TableSource.of(table), options.build());
    }

    private static ProfiledColumn column(Cell... cells) {
        return profile(List.of(cells), SampleTable.options()).columns().get(0);
    }

    private static DataProfile profile(SampleTable table, CompileOptions.Builder options) {
        return Profiler.profile(table.saved(UnaryOperator.identity()), options.build());
    }

    private static ProfiledColumn named(DataProfile profile, String name) {
        return profile.columns().stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static ProfiledBin.Outcomes outcomes(ProfiledColumn column, int bin) {
        return column.bins().get(bin).outcomes().orElseThrow();
    }

    private static double[] weightsOfEvidence(ProfiledColumn column) {
        return column.bins().stream()
                .mapToDouble(bin -> bin.outcomes().orElseThrow().weightOfEvidence())
                .toArray();
    }

    @Test
    void givesThePublishedGermanFigures() {
        ProfiledColumn checking = column(CHECKING.toArray(Cell[]::new));

        assertThat(checking.bins()).flatMap(ProfiledBin::labels).containsExactly("none", "high", "low", "overdrawn");
        assertThat(checking.bins()).map(ProfiledBin::rows).containsExactly(394L, 63L, 269L, 274L);
        assertThat(weightsOfEvidence(checking))
                .containsExactly(new double[] {1.1763, 0.4055, -0.4014, -0.8181}, within(5e-5));
        assertThat(checking.informationValue()).isCloseTo(0.6660, within(5e-5));
    }

    @Test
    void countsGiveTheFiguresOfTheRowsThatTheyStandFor() {
        Table aggregated = Table.builder()
                .column(
                        "x",
                        CHECKING.stream()
                                .flatMap(cell -> Stream.of(cell.value, cell.value))
                                .toList())
                .column(
                        "n",
                        CHECKING.stream()
                                .flatMap(cell -> Stream.of(cell.good, cell.bad))
                                .toList())
                .integers("y", 0, 1, 0, 1, 0, 1, 0, 1)
                .build();
        ProfiledColumn counted = Profiler.profile(
                        TableSource.of(aggregated),
                        SampleTable.options().countColumn("n").build())
                .columns()
                .get(0);
        assertThat(counted.bins()).map(ProfiledBin::rows).containsExactly(394L, 63L, 269L, 274L);
        assertThat(counted.informationValue()).isCloseTo(0.6660, within(5e-5));
    }

    @Test
    void weightingTheGoodRowsUpChangesEachBadRateAndNoWeightOfEvidence() {
        SampleTable table = new SampleTable(folder, 900, 1);
        ProfiledColumn plain = named(profile(table, SampleTable.options()), "kind");
        table.set("w", row -> table.isBad(row) ? 1 : 4);
        ProfiledColumn weighted = named(profile(table, SampleTable.options().weightColumn("w")), "kind");
        double rate = outcomes(plain, 0).badRate();
        assertThat(outcomes(weighted, 0).badRate()).isCloseTo(rate / (rate + 4 * (1 - rate)), within(1e-12));
        assertThat(weightsOfEvidence(weighted)).containsExactly(weightsOfEvidence(plain), within(1e-12));
    }

    @Test
    void aBinWithOneOutcomeHasAFiniteWeightOfTheRightSign() {
        ProfiledColumn leak = column(new Cell("paid", 700, 0), new Cell("lost", 0, 300));
        // Half a bad row and 7/6 of a good one join the first bin, and half a good row and 3/14 of a bad one the
        // second.
        double paid = Math.log((700 + 7 / 6.0) / 700 / (0.5 / 300));
        double lost = Math.log(0.5 / 700 / ((300 + 3 / 14.0) / 300));
        assertThat(weightsOfEvidence(leak)).containsExactly(new double[] {paid, lost}, within(1e-9));
        assertThat(outcomes(leak, 0).badRate()).isZero();

        ProfiledColumn rareOutcome = column(new Cell("small", 40, 0), new Cell("large", 4000, 10));
        assertThat(outcomes(rareOutcome, 0).weightOfEvidence()).isBetween(0.01, 0.5);
    }

    @Test
    void rareLabelsAreNeverNamed() {
        DataProfile profile = profile(
                List.of(
                        new Cell("own", 300, 40),
                        new Cell("rent", 200, 90),
                        new Cell("castle", 0, 9),
                        new Cell("yacht", 1, 0)),
                SampleTable.options());

        assertThat(profile.toText() + profile.toCsv() + profile.toJson())
                .contains("rent")
                .doesNotContain("castle", "yacht");
        assertThat(profile.columns().get(0).distinctValues()).isEqualTo(4);
        assertThat(profile.columns().get(0).bins())
                .map(ProfiledBin::description)
                .containsExactly("\"own\"", "\"rent\", 2 rare labels");
    }

    @Test
    void aLineOfFewRowsHidesItsOutcomesEvenFromSubtraction() {
        // The tables differ only in which of a gap and a zero went bad.
        DataProfile gapIsBad = profile(
                List.of(new Cell(0, 400, 50), new Cell(1, 100, 60), new Cell(null, 0, 1)), SampleTable.options());
        DataProfile gapIsGood = profile(
                List.of(new Cell(0, 399, 51), new Cell(1, 100, 60), new Cell(null, 1, 0)), SampleTable.options());

        ProfiledColumn column = gapIsBad.columns().get(0);
        assertThat(column.bins()).map(ProfiledBin::rows).containsExactly(450L, 160L, 1L);
        assertThat(column.bins().get(2).outcomes()).isEmpty();
        assertThat(outcomes(column, 0).rows()).isEqualTo(451);
        assertThat(gapIsBad.toJson()).isEqualTo(gapIsGood.toJson());
    }

    @Test
    void noiseInManyLabelsEarnsNothingWhileRealDifferencesDo() {
        int rows = 6000;
        for (int seed = 0; seed < 3; seed++) {
            Random random = new Random(seed);
            double[] risk = random.doubles(200)
                    .map(uniform -> uniform < 0.5 ? 0.1 : 0.3)
                    .toArray();
            SampleTable table = new SampleTable(folder, rows, seed)
                    .set("real", row -> "R" + (char) ('a' + row % 200 / 20) + (char) ('a' + row % 20))
                    .set("noise", row -> "N" + (char) ('a' + random.nextInt(15)) + (char) ('a' + random.nextInt(20)))
                    .set("y", row -> random.nextDouble() < risk[row % 200] ? 1 : 0);
            DataProfile profile = profile(table, SampleTable.options());

            // A sum over the 300 labels would be about 299 / (6000 * 0.2 * 0.8), or 0.31.
            assertThat(named(profile, "noise").informationValue()).isLessThan(0.02);
            // Fresh rows would show each bin at the true rates of its labels.
            ProfiledColumn real = named(profile, "real");
            double mean = Arrays.stream(risk).average().orElseThrow();
            double fresh = 0;
            for (ProfiledBin bin : real.bins()) {
                double rate = bin.labels().stream()
                        .mapToDouble(label -> risk[20 * (label.charAt(1) - 'a') + label.charAt(2) - 'a'])
                        .average()
                        .orElseThrow();
                double good = bin.share() * (1 - rate) / (1 - mean);
                double bad = bin.share() * rate / mean;
                fresh += (good - bad) * Math.log(good / bad);
            }
            assertThat(real.informationValue()).isCloseTo(fresh, within(0.1));
            assertThat(real.informationValueOfBins()).isGreaterThan(fresh + 0.2);
        }
    }

    @Test
    void aNumberGetsFewRoundBinsAndItsTrend() {
        record Case(DoubleUnaryOperator badRate, Trend trend) {}
        for (Case each : List.of(
                new Case(x -> 0.05 + 0.4 * x, Trend.RISING),
                new Case(x -> 0.45 - 0.4 * x, Trend.FALLING),
                new Case(x -> 0.05 + 0.8 * Math.abs(x - 0.5), Trend.TURNING),
                new Case(x -> 0.2, Trend.UNCLEAR))) {
            Random random = new Random(5);
            double[] x = random.doubles(4000).toArray();
            SampleTable table = new SampleTable(folder, x.length, 1)
                    .set("amount", row -> Math.rint(x[row] * 1e6) / 100)
                    .set("y", row -> random.nextDouble() < each.badRate.applyAsDouble(x[row]) ? 1 : 0);
            ProfiledColumn amount = named(profile(table, SampleTable.options()), "amount");

            assertThat(amount.trend()).contains(each.trend);
            assertThat(amount.bins())
                    .hasSizeBetween(each.trend == Trend.UNCLEAR ? 1 : 4, 8)
                    .allMatch(bin -> bin.rows() >= 200);
            for (ProfiledBin bin : amount.bins()) {
                ProfiledBin.Range range = bin.range().orElseThrow();
                assertThat(Double.isInfinite(range.upTo()) || range.upTo() % 100 == 0)
                        .as("%s", range)
                        .isTrue();
                assertThat(bin.rows())
                        .isEqualTo(Arrays.stream(x)
                                .map(value -> Math.rint(value * 1e6) / 100)
                                .filter(value -> value > range.above() && value <= range.upTo())
                                .count());
            }
            if (each.trend == Trend.FALLING) {
                assertThat(weightsOfEvidence(amount)).isSorted();
            }
        }
    }

    @Test
    void aRareFlagKeepsItsOwnLine() {
        assertThat(column(new Cell(0, 4500, 450), new Cell(1, 10, 40)).bins())
                .map(ProfiledBin::description)
                .containsExactly("≤ 0", "> 0");
        ProfiledColumn flag = column(new Cell(false, 450, 50), new Cell(true, 450, 50));
        assertThat(flag.type()).isEqualTo(InputColumn.Type.BOOLEAN);
        assertThat(flag.bins()).flatMap(ProfiledBin::labels).containsExactlyInAnyOrder("false", "true");
    }

    @Test
    void aSmallLabelAmongFewKeepsItsOwnLine() {
        ProfiledColumn column =
                column(new Cell("new", 3200, 300), new Cell("failure", 390, 65), new Cell("success", 50, 90));
        assertThat(column.bins()).map(ProfiledBin::rows).containsExactly(3500L, 455L, 140L);
    }

    @Test
    void theRecipesCutsAndGroupsGiveTheBins() {
        ColumnRecipe cuts = ColumnRecipe.builder()
                .cuts(List.of(580.0, 640.0, 900.0))
                .special(-9, "no file")
                .build();
        List<Cell> scores = List.of(
                new Cell(580, 20, 20),
                new Cell(581, 30, 10),
                new Cell(640, 30, 10),
                new Cell(700, 90, 10),
                new Cell(-9, 10, 5),
                new Cell(null, 8, 4));
        ProfiledColumn score = profile(scores, SampleTable.options().column("x", cuts))
                .columns()
                .get(0);
        assertThat(score.bins())
                .map(bin -> bin.description() + ": " + bin.rows())
                .containsExactly(
                        "≤ 580: 40",
                        "> 580 and ≤ 640: 80",
                        "> 640 and ≤ 900: 100",
                        "> 900: 0",
                        "exactly -9 (no file): 15",
                        "missing: 12");
        assertThat(score.range()).contains(new InputColumn.Range(580, 700));
        assertThat(score.trend()).contains(Trend.FALLING);

        ColumnRecipe groups = ColumnRecipe.builder()
                .groups(List.of(List.of("OVERDRAWN", "none")))
                .build();
        assertThat(profile(CHECKING, SampleTable.options().column("x", groups))
                        .columns()
                        .get(0)
                        .bins())
                .map(ProfiledBin::labels)
                .containsExactly(List.of("none", "overdrawn"), List.of("high"), List.of("low"));

        ColumnRecipe codes =
                ColumnRecipe.builder().groups(List.of(List.of("01", "3"))).build();
        List<Cell> regions = List.of(new Cell(1, 50, 10), new Cell(2, 40, 30), new Cell(3, 30, 20));
        assertThat(profile(regions, SampleTable.options().column("x", codes))
                        .columns()
                        .get(0)
                        .bins())
                .map(ProfiledBin::description)
                .containsExactly("1, 3", "2");
    }

    @Test
    void columnsAreTypedAndLeftOutAsACompilationWould() {
        SampleTable table = new SampleTable(folder, 600, 2)
                .set("loan_id", row -> 1000 + row)
                .set("opened", row -> "2021-03-" + (10 + row % 18))
                .set("empty", row -> "")
                .set("rate", row -> row % 30 + "%")
                .set("sex", row -> row % 2 == 0 ? "F" : "M");
        DataProfile profile =
                profile(table, SampleTable.options().ignore(List.of("b")).prohibited(List.of("sex")));

        assertThat(profile.columns())
                .map(ProfiledColumn::name)
                .startsWith("a")
                .containsExactlyInAnyOrder("a", "kind", "rate");
        assertThat(named(profile, "rate").unit()).contains("%");
        assertThat(profile.leftOut())
                .map(column -> column.name() + " " + column.cause())
                .containsExactlyInAnyOrder(
                        "loan_id IDENTIFIER", "opened DATES", "empty EMPTY", "b IGNORED", "sex PROHIBITED");
    }

    @Test
    void itNeedsAnOutcome() {
        assertThatThrownBy(() -> profile(CHECKING, CompileOptions.builder().teacherColumn("y")))
                .isInstanceOf(SettingException.class)
                .hasMessageContaining("outcomeColumn");
    }
}
