package dev.compileml4j.governance;

import static dev.compileml4j.governance.PlantedBook.HEADER;
import static dev.compileml4j.governance.PlantedBook.draw;
import static dev.compileml4j.governance.PlantedBook.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.DriftAlert.Kind;
import dev.compileml4j.governance.PlantedBook.Applicant;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MonitorOverTimeTest {
    private static final Artifact ARTIFACT = PlantedBook.artifact();
    private static final String DATED = "when," + HEADER;

    @TempDir
    Path folder;

    private static Monitor.Builder monitor() {
        return Monitor.builder().outcomeColumn("y").periodColumn("when").cutoff(300);
    }

    private static Stream<String> lines(String period, List<Applicant> rows) {
        return rows.stream().map(row -> period + "," + row.line());
    }

    private TableSource dated(Stream<String> lines) throws IOException {
        List<String> shuffled = new ArrayList<>(lines.toList());
        Collections.shuffle(shuffled, new Random(1));
        return table(folder, DATED, shuffled.toArray(String[]::new));
    }

    private Drift run(Monitor.Builder monitor, TableSource current) throws IOException {
        return monitor.build().compare(ARTIFACT, table(folder, draw(3000, "a", 0, 1, 99)), current);
    }

    @Test
    void eachPeriodAndSegmentHasTheFiguresOfItsRowsAlone() throws IOException {
        List<Applicant> june = draw(400, "web", 1, 1, 1);
        Drift drift = run(
                monitor().segmentColumn("group"),
                dated(Stream.of(
                                lines("2024-06-30", june),
                                lines("2024-06-01", draw(300, "shop", 0, 1, 2)),
                                lines("2024-05-31", draw(200, "WEB", 0, 1, 3)))
                        .flatMap(Function.identity())));

        assertThat(drift.periods().stream().map(slice -> slice.period().orElseThrow() + " " + slice.rows()))
                .containsExactly("2024-05 200", "2024-06 700");
        assertThat(drift.segments().stream().map(slice -> slice.segment().orElseThrow() + " " + slice.rows()))
                .containsExactly("shop 300", "WEB 600");
        DriftSlice cell = drift.periodSegments().get(2);
        DriftSlice alone = run(Monitor.builder().outcomeColumn("y").cutoff(300), table(folder, june))
                .overall();
        assertThat(cell)
                .usingRecursiveComparison()
                .ignoringFields("period", "segment")
                .isEqualTo(alone);
        assertThat(cell.approvalRate().orElseThrow().value())
                .isEqualTo(june.stream().filter(row -> row.points() < 300).count() / 400.0);
        assertThat(cell.featureShiftPoints().keySet()).first().isEqualTo("debt");
    }

    /** DeLong's variance from every pair, and KS from every cutoff. */
    @Test
    void giniAndKsAreThoseOfBruteForce() throws IOException {
        List<Applicant> rows = draw(500, "a", 0, 1, 4);
        int[] bad =
                rows.stream().filter(Applicant::bad).mapToInt(Applicant::points).toArray();
        int[] good = rows.stream()
                .filter(row -> !row.bad())
                .mapToInt(Applicant::points)
                .toArray();
        double[] ofBad =
                Arrays.stream(bad).mapToDouble(score -> shareUnder(good, score)).toArray();
        double[] ofGood = Arrays.stream(good)
                .mapToDouble(score -> 1 - shareUnder(bad, score))
                .toArray();
        double auc = Arrays.stream(ofBad).average().orElseThrow();
        double error = Math.sqrt(varianceOfMean(ofBad, auc) + varianceOfMean(ofGood, auc));
        double lowerAuc =
                1 / (1 + Math.exp(-Math.log(auc / (1 - auc)) + 1.959963984540054 * error / (auc * (1 - auc))));
        int widest = IntStream.range(0, 600)
                .boxed()
                .max(Comparator.comparingDouble(cut -> shareUnder(good, cut + 0.5) - shareUnder(bad, cut + 0.5)))
                .orElseThrow();
        double goods = shareUnder(good, widest + 0.5);
        double bads = shareUnder(bad, widest + 0.5);
        double wald = 1.96 * Math.sqrt(goods * (1 - goods) / good.length + bads * (1 - bads) / bad.length);

        DriftSlice found =
                run(monitor(), dated(lines("2024-01", rows))).periods().get(0);

        assertThat(found.gini().orElseThrow().value()).isCloseTo(2 * auc - 1, within(1e-12));
        assertThat(found.gini().orElseThrow().lower()).isCloseTo(2 * lowerAuc - 1, within(1e-12));
        assertThat(found.ks().orElseThrow().value()).isCloseTo(goods - bads, within(1e-12));
        assertThat(found.ks().orElseThrow().upper()).isCloseTo(goods - bads + wald, within(0.002));
    }

    private static double shareUnder(int[] scores, double score) {
        return Arrays.stream(scores)
                .mapToDouble(other -> other < score ? 1 : other == score ? 0.5 : 0)
                .average()
                .orElseThrow();
    }

    private static double varianceOfMean(double[] values, double mean) {
        return Arrays.stream(values)
                        .map(value -> (value - mean) * (value - mean))
                        .sum()
                / (values.length - 1)
                / values.length;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    Mar;Jan;Feb;April                         |         | Jan;Feb;Mar;April
                    2024-10;2024-2;2024-1                     |         | 2024-01;2024-02;2024-10
                    01/2025;03/2024;12/2024                   |         | 2024-03;2024-12;2025-01
                    Jan-25;Dec-24;February 2024               |         | 2024-02;2024-12;2025-01
                    202501;202412                             |         | 2024-12;2025-01
                    2024.10;2024.2                            |         | 2024.2;2024.10
                    Q1 2025;2024Q4;2024-Q2                    |         | 2024-Q2;2024-Q4;2025-Q1
                    2024-W10;2024-W09;2023-W52                |         | 2023-W52;2024-W09;2024-W10
                    10;9;-1                                   |         | -1;9;10
                    P10;P2                                    |         | P2;P10
                    H1 2025;H2 2024                           |         | H2 2024;H1 2025
                    2025;2023                                 | YEAR    | 2023;2025
                    01/02/2024;13/03/2024                     |         | 2024-02;2024-03
                    01/02/2024;03/13/2024                     |         | 2024-01;2024-03
                    2024-03-31T23:59:00;20240401;5 Jan 2024   | QUARTER | 2024-Q1;2024-Q2
                    2024-12-30;2024-12-29;2025-01-05          | WEEK    | 2024-W52;2025-W01
                    01/02/2024;02/01/2025                     | YEAR    | 2024;2025
                    2024-02-10;2024-02-09;                    | DAY     | 2024-02-09;2024-02-10;(no period)
                    before;after                              |         | before;after
                    """)
    void periodsAreInTimeOrder(String cells, PeriodUnit unit, String expected) throws IOException {
        assertThat(periodsOf(cells, unit)).containsExactly(expected.split(";", -1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    01/02/2024;01/03/2024     |       | can be read day first or month first
                    13/02/2024;02/13/2024     |       | more than one way
                    2024-01;soon              |       | more than one way
                    2024-01;2024Q3            |       | more than one way
                    Nov;Dec;Jan               |       | may run into a new year
                    01/24;02/24               |       | year is not clear
                    15-Dec                    |       | year is not clear
                    2024Q1                    | MONTH | is a quarter and cannot be grouped by period(MONTH)
                    2024-W05                  | MONTH | is a week
                    45292                     | MONTH | is no date
                    1708387200000             | MONTH | pass date_format="iso"
                    """)
    void unclearPeriodsAreRefused(String cells, PeriodUnit unit, String cause) {
        assertThatThrownBy(() -> periodsOf(cells, unit)).hasMessageContainingAll("the period column \"when\"", cause);
    }

    private List<String> periodsOf(String cells, PeriodUnit unit) throws IOException {
        Monitor.Builder monitor = Monitor.builder().periodColumn("when");
        Optional.ofNullable(unit).ifPresent(monitor::period);
        TableSource rows = table(
                folder,
                DATED,
                Stream.of(cells.split(";", -1))
                        .map(cell -> cell + ",1,0,own,30,a,0")
                        .toArray(String[]::new));
        return monitor.build().compare(ARTIFACT, rows, rows).periods().stream()
                .map(slice -> slice.period().orElseThrow())
                .toList();
    }

    @Test
    void tooManyPeriodsOrSegmentsAreRefused() throws IOException {
        TableSource many = dated(IntStream.range(0, 2100).mapToObj(row -> row + ",1,0,own,30,g" + row + ",0"));
        TableSource crossed =
                dated(IntStream.range(0, 2100).mapToObj(row -> row / 50 + ",1,0,own,30,g" + row % 50 + ",0"));

        assertThatThrownBy(() -> run(monitor(), many)).hasMessageContaining("more than 400 periods");
        assertThatThrownBy(() -> run(Monitor.builder().segmentColumn("group"), many))
                .hasMessageContaining("more than 100 values");
        assertThatThrownBy(() -> run(Monitor.builder().periodColumn("when").segmentColumn("group"), crossed))
                .hasMessageContaining("more than 2,000 combinations");
    }

    @Test
    void eachPlantedFaultIsAnAlertInItsPeriodAlone() throws IOException {
        Random coin = new Random(5);
        List<Applicant> unranked = draw(3000, "a", 0, 1, 6).stream()
                .map(row ->
                        new Applicant(row.debt(), row.late(), row.rents(), row.age(), "a", coin.nextDouble() < 0.26))
                .toList();
        Drift drift = run(
                monitor(),
                dated(Stream.of(
                                lines("1", draw(3000, "a", 0, 1, 7)),
                                lines("2", draw(3000, "a", 1, 1, 8)),
                                lines("3", draw(3000, "a", 0, 1.6, 9)),
                                lines("4", unranked))
                        .flatMap(Function.identity())));

        assertThat(drift.alerts())
                .filteredOn(alert -> alert.period().isPresent())
                .extracting(
                        DriftAlert::kind,
                        alert -> alert.period().orElseThrow(),
                        alert -> alert.feature().orElse(""))
                .contains(
                        tuple(Kind.GINI_DROP, "4", ""),
                        tuple(Kind.MISCALIBRATION, "3", ""),
                        tuple(Kind.SCORE_SHIFT, "2", ""),
                        tuple(Kind.FEATURE_SHIFT, "2", "debt"))
                .noneMatch(alert -> alert.toList().get(1).equals("1"));
        assertThat(drift.toText()).startsWith(drift.alerts().size() + " alerts: a fall in Gini");
        assertThat(drift.toText().lines()).allMatch(line -> line.length() <= 100);
        assertThat(drift.toJson().replaceAll("\\s", "")).startsWith("{\"verdict\":{\"status\":\"alert\"");
    }

    @Test
    void manySmallSlicesOfASoundBookRaiseNoAlert() throws IOException {
        Drift drift = run(
                monitor().segmentColumn("group"),
                dated(IntStream.range(0, 240)
                        .boxed()
                        .flatMap(
                                cell -> lines("P" + cell / 10, draw(30, "g" + cell % 10, 0, 1, 1000 + 7919L * cell)))));

        assertThat(drift.periodSegments()).anyMatch(cell -> cell.bandPsi() > 0.25);
        assertThat(drift.alerts()).isEmpty();
        assertThat(drift.summary()).startsWith("No alert").contains("too few rows to rule out chance");
    }

    @Test
    void aSegmentThatAlwaysDifferedIsJudgedAgainstItsLike() throws IOException {
        TableSource current = dated(Stream.of(
                        lines("1", draw(1000, "risky", 1.5, 1, 1)),
                        lines("2", draw(1000, "risky", 1.5, 1, 2)),
                        lines("1", draw(1000, "moving", 0, 1, 3)),
                        lines("2", draw(1000, "moving", -1, 1, 4)))
                .flatMap(Function.identity()));
        TableSource segmented = dated(
                Stream.concat(lines("0", draw(1000, "risky", 1.5, 1, 5)), lines("0", draw(1000, "moving", 0, 1, 6))));
        Monitor monitor = monitor().segmentColumn("group").build();

        for (TableSource reference : List.of(segmented, table(folder, draw(1000, "a", 0, 1, 7)))) {
            assertThat(monitor.compare(ARTIFACT, reference, current).alerts().stream()
                            .filter(alert -> alert.segment().isPresent()
                                    && alert.period().isPresent())
                            .map(alert -> alert.period().get() + alert.segment().get()))
                    .containsOnly("2moving");
        }
    }

    @Test
    void periodsWhoseOutcomesAreNotInSaySoAndRaiseNothing() throws IOException {
        // Bad outcomes come first.
        Stream<String> partly =
                lines("2", draw(2000, "a", 0, 1, 2)).map(line -> line.replaceFirst("(?<=[0-7],a,)0$", ""));
        Stream<String> none = lines("3", draw(2000, "a", 0, 1, 3)).map(line -> line.replaceFirst("[01]$", ""));
        Drift drift =
                run(monitor(), dated(Stream.concat(lines("1", draw(2000, "a", 0, 1, 1)), Stream.concat(partly, none))));

        assertThat(drift.periods().get(1).observedBadRate().orElseThrow().value())
                .isGreaterThan(0.5);
        assertThat(drift.periods().get(2).gini()).isEmpty();
        assertThat(drift.alerts()).isEmpty();
        assertThat(drift.warnings()).anyMatch(warning -> warning.contains("only partly in for \"2\"."));
        assertThat(drift.toText()).contains("no outcomes yet", "% of outcomes in");
    }

    @Test
    void theOtherPeriodsAreStillJudgedTogether() throws IOException {
        Stream<String> partly = lines("99", draw(200, "a", 0, 1, 2)).map(line -> line.replaceFirst("0$", ""));
        List<Applicant> worse = draw(1000, "a", 0, 1.5, 3);
        Stream<String> small = IntStream.range(0, 1000)
                .mapToObj(row -> row % 90 + "," + worse.get(row).line());

        assertThat(run(monitor(), dated(Stream.concat(small, partly))).alerts())
                .anyMatch(alert -> alert.kind() == Kind.MISCALIBRATION
                        && alert.message().matches("All rows: .*, in the periods whose outcomes are in."));
    }

    @Test
    void wholeWeightsAreRepeatedRowsAndTheirScaleDoesNotMatter() throws IOException {
        List<String> rows = lines("1", draw(600, "a", 0.5, 1, 1)).toList();
        List<String> earlier = lines("0", draw(600, "a", 0, 1, 2)).toList();
        DriftSlice weighted = weighted(earlier, rows, 1);
        DriftSlice repeated = monitor()
                .build()
                .compare(ARTIFACT, repeated(earlier), repeated(rows))
                .periods()
                .get(0);

        Comparator<Double> close = (first, second) -> Math.abs(first - second) < 1e-9 ? 0 : 1;
        assertThat(weighted.rows()).isEqualTo(450);
        assertThat(estimates(weighted)).usingElementComparator(close).containsExactlyElementsOf(estimates(repeated));
        assertThat(weighted.chancePsi()).isGreaterThan(2 * repeated.chancePsi());
        DriftSlice scaled = weighted(earlier, rows, 0.037);
        assertThat(estimates(scaled)).usingElementComparator(close).containsExactlyElementsOf(estimates(weighted));
        assertThat(scaled.chancePsi()).isCloseTo(weighted.chancePsi(), within(1e-9));
        assertThat(scaled.gini().orElseThrow().lower())
                .isCloseTo(weighted.gini().orElseThrow().lower(), within(1e-9));
    }

    private static List<Double> estimates(DriftSlice slice) {
        return Stream.of(
                        Stream.of(slice.bandPsi(), slice.predictedBadRate().orElseThrow()),
                        slice.featurePsi().values().stream(),
                        slice.featureShiftPoints().values().stream(),
                        Stream.of(slice.gini(), slice.ks(), slice.approvalRate(), slice.observedBadRate())
                                .map(figure -> figure.orElseThrow().value()))
                .flatMap(Function.identity())
                .toList();
    }

    private DriftSlice weighted(List<String> earlier, List<String> rows, double unit) throws IOException {
        return monitor()
                .weightColumn("w")
                .build()
                .compare(ARTIFACT, withWeights(earlier, unit), withWeights(rows, unit))
                .periods()
                .get(0);
    }

    private TableSource withWeights(List<String> rows, double unit) throws IOException {
        return table(
                folder,
                "w," + DATED,
                IntStream.range(0, rows.size())
                        .mapToObj(row -> row % 4 * unit + "," + rows.get(row))
                        .toArray(String[]::new));
    }

    private TableSource repeated(List<String> rows) throws IOException {
        return dated(IntStream.range(0, rows.size())
                .boxed()
                .flatMap(row -> Collections.nCopies(row % 4, rows.get(row)).stream()));
    }

    @Test
    void theReportChartsThePeriodsAndNamesNoRareSegment() throws IOException {
        TableSource current = dated(Stream.of(
                        lines("2024-01", draw(1500, "<web>", 0, 1, 1)),
                        lines("2024-02", draw(1500, "<web>", 0, 1.8, 2)),
                        lines("2024-02", draw(3, "Smith", 0, 1, 3)))
                .flatMap(Function.identity()));

        String html = Report.builder(ARTIFACT, table(folder, draw(600, "a", 0, 1, 4)))
                .outcomeColumn("y")
                .current(current)
                .cutoff(300)
                .periodColumn("when")
                .segmentColumn("group")
                .build()
                .toHtml();

        assertThat(html)
                .contains("Rows against Period", "Approved against Period", "PSI against Period", "Gini against Period")
                .contains("Bad rate against Period", "&lt;web&gt;", "other (rare or unseen)")
                .doesNotContain("Smith", "<web>", "NaN");
        assertThat(html.indexOf("In 2024-02: ")).isBetween(0, html.indexOf("id=\"monitoring\""));
    }
}
