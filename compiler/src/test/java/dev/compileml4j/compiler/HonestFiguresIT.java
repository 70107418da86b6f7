package dev.compileml4j.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.compiler.CompileFigures.Gini;
import dev.compileml4j.compiler.CompileFigures.GiniInterval;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.model.card.LineEvidence;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HonestFiguresIT {
    private static final Path TRAINING = Repository.fixture("faults/training");

    @TempDir
    Path folder;

    @Test
    void noiseRepeatedFiveTimesRanksAsOneCopyDoes() throws IOException {
        List<String> lines = Files.readAllLines(TRAINING.resolve("noise.csv"));
        List<String> repeated = new ArrayList<>(lines);
        IntStream.range(0, 4).forEach(copy -> repeated.addAll(lines.subList(1, lines.size())));
        List<String> counted = lines.stream()
                .map(line -> line + (line.endsWith("bad") ? ",n" : ",5"))
                .toList();
        GiniInterval once = outOfSample(compile(lines, options()));

        for (Compilation five :
                List.of(compile(repeated, options()), compile(counted, options().countColumn("n")))) {
            assertThat(outOfSample(five).gini()).isCloseTo(0, within(0.12));
            assertThat(width(outOfSample(five))).isCloseTo(width(once), within(0.03));
            assertThat(five.figures().bands()).allMatch(band -> Math.abs(band.meanPd() - 68 / 300.0) < 0.1);
            assertThat(five.figures().retention()).isEmpty();
            assertThat(five.warnings()).anyMatch(warning -> warning.contains("1,200 of the 1,500 rows are copies"));
        }
    }

    @Test
    void fortyLinesStandForFourHundredThousandLoans() throws IOException {
        List<String> lines = Files.readAllLines(TRAINING.resolve("counts.csv"));
        Compilation compiled = compile(lines, options().countColumn("n"));
        Decider decider = Decider.of(compiled.artifact());

        // Three standard errors around the two cells' own rates, 1.7% and 22.6% of 20,000 loans each.
        assertThat(decider.score(Row.of(Map.of("late", 0, "home", "own"))).pdPpm())
                .isBetween(14_500, 19_900);
        assertThat(decider.score(Row.of(Map.of("late", 9, "home", "rent"))).pdPpm())
                .isBetween(217_000, 235_000);
        assertThat(compiled.figures().rows()).isEqualTo(400_000);
        assertThat(SampleTable.metadata(compiled).get("data").get("rows").number())
                .isEqualTo(400_000);
        assertThat(width(outOfSample(compiled))).isBetween(0.009, 0.014);
        assertThat(compiled.problems()).extracting(Problem::code).containsOnly("REASONS_MISSING");
        for (CompileOptions.Builder unstated :
                List.of(options(), options().weightColumn("n"), options().ignore(List.of("n")))) {
            assertThat(compile(lines, unstated).problems())
                    .extracting(Problem::code)
                    .contains("LOOKS_AGGREGATED");
        }
    }

    @Test
    void aWeightAppliesToEachCaseOfAnAggregatedRow() throws IOException {
        List<String> lines = Files.readAllLines(TRAINING.resolve("counts.csv")).stream()
                .map(line -> line + (line.startsWith("late") ? ",w" : line.split(",", -1)[2].equals("0") ? ",3" : ",1"))
                .toList();
        Compilation compiled = compile(lines, options().countColumn("n").weightColumn("w"));
        assertThat(compiled.figures().bands().stream()
                        .mapToDouble(band -> band.share() * band.meanPd())
                        .sum())
                .isCloseTo(33_521 / (33_521 + 3 * 366_479.0), within(3e-4));
        assertThat(compiled.figures().rows()).isEqualTo(400_000);
    }

    @Test
    void aPostcodeOfNoiseLeavesTheRetentionAsItWas() throws IOException {
        List<String> lines = Files.readAllLines(TRAINING.resolve("noise-postcode.csv"));
        CompileFigures with = compile(lines, options()).figures();
        CompileFigures without =
                compile(lines, options().ignore(List.of("zip"))).figures();
        assertThat(with.retention().orElseThrow()).isCloseTo(without.retention().orElseThrow(), within(0.1));
        assertThat(with.lift().orElseThrow()).isCloseTo(without.lift().orElseThrow(), within(0.03));
    }

    @Test
    void aCustomerIsNotRecognisedInAnotherFoldOrInTheLatestPeriod() {
        Random random = new Random(1);
        double[] own = random.doubles(150).toArray();
        SampleTable table = new SampleTable(folder, 1500, 1)
                .set("a", row -> own[row % 150] + random.nextDouble() / 1e4)
                .set("y", row -> row % 150 % 2)
                .set("kind", row -> "K" + row % 150)
                .set("b", row -> LocalDate.of(2020, 1, 1).plusDays(row));
        Compilation compiled =
                table.compile(SampleTable.options().entityColumn("kind").dateColumn("b"));

        for (Gini which : List.of(Gini.OUT_OF_SAMPLE, Gini.OUT_OF_TIME, Gini.TEACHER, Gini.LOGISTIC)) {
            assertThat(compiled.figures().interval(which).orElseThrow().lower())
                    .as("%s", which)
                    .isNegative();
        }
        CompileFigures leaky = table.compile(SampleTable.options().ignore(List.of("kind", "b")))
                .figures();
        assertThat(leaky.interval(Gini.TEACHER).orElseThrow().lower()).isGreaterThan(0.5);
    }

    @Test
    void theManyRowsOfTwoCustomersGiveAwayNeitherOutcome() throws IOException {
        // Customers 0 and 1 have no segment, and customer 2 alone works for the Vicarage. Each has 15 rows.
        List<String> lines = new ArrayList<>(List.of("customer,month,segment,employer,bad"));
        for (int row = 0; row < 3000; row++) {
            int customer = row / 15;
            String segment = customer < 2 ? "" : "S" + customer % 3;
            String employer = customer == 2 ? "Vicarage" : "E" + customer % 2;
            boolean bad = customer == 0 || customer == 2 || customer % 6 == 4 || customer % 7 == 3;
            lines.add(customer + "," + row % 15 + "," + segment + "," + employer + "," + (bad ? 1 : 0));
        }
        Compilation compiled = compile(lines, options().entityColumn("customer").ignore(List.of("month")));
        Characteristic segment = Card.of(SampleTable.content(compiled))
                .orElseThrow()
                .table("segment")
                .orElseThrow();
        LineEvidence gap = segment.evidence().orElseThrow().lines().get(segment.lineOf(Double.NaN));

        assertThat(gap.rows()).isEqualTo(30);
        assertThat(gap.badRate()).isEmpty();
        assertThat(compiled.artifact().toJson()).contains("E1").doesNotContain("Vicarage");
    }

    @Test
    void theOutOfTimeFigureSeesAReversalThatTheFinalModelLearnsFrom() {
        SampleTable table = new SampleTable(folder, 1500, 2);
        table.set("a", row -> row < 300 ? -table.a[row] : table.a[row])
                .set("b", row -> row < 300 ? -table.b[row] : table.b[row])
                .set("kind", row -> LocalDate.of(2024, 12, 31).minusDays(row));
        Compilation dated = table.compile(SampleTable.options().dateColumn("kind"));

        assertThat(dated.figures().outOfTime().orElseThrow().gini()).isLessThan(-0.4);
        assertThat(dated.summary()).contains("300 rows from 2024-03-07 on");
        assertThat(SampleTable.content(dated).model())
                .usingRecursiveComparison()
                .isEqualTo(
                        SampleTable.content(table.compile(SampleTable.options().ignore(List.of("kind"))))
                                .model());
        GiniInterval latest = dated.figures().interval(Gini.OUT_OF_TIME).orElseThrow();
        assertThat(SampleTable.metadata(dated)
                        .get("out_of_time")
                        .get("gini_interval")
                        .items()
                        .get(1)
                        .number())
                .isCloseTo(latest.upper(), within(5e-7));
    }

    @Test
    void aLatestPeriodWithoutBadRowsGivesAWarningAndNoFigure() {
        SampleTable table = new SampleTable(folder, 300, 3)
                .set("kind", row -> row < 240 ? "2023-12" : "2024-01")
                .set("y", row -> row < 100 ? 1 : 0);
        Compilation compiled = table.compile(SampleTable.options().dateColumn("kind"));
        assertThat(compiled.figures().outOfTime()).isEmpty();
        assertThat(compiled.warnings()).anyMatch(warning -> warning.contains("have 0 bad and 60 good"));
    }

    @Test
    void badCellsAreRefusedOrSetAside() throws IOException {
        SampleTable table = new SampleTable(folder, 300, 4)
                .set("who", row -> row / 2)
                .set("day", row -> LocalDate.of(2024, 1, 1).plusDays(row))
                .set("n", row -> 1)
                .set("who", 3, "")
                .set("day", 5, "2024-02-30")
                .set("n", 7, "1.5")
                .set("n", 8, "0");
        CompileOptions.Builder options =
                SampleTable.options().entityColumn("who").dateColumn("day").countColumn("n");
        assertThatThrownBy(() -> table.compile(options))
                .hasMessageContainingAll("names no customer", "\"2024-02-30\" is not a date", "\"1.5\" is not a count");

        List<Object> rejected = new ArrayList<>();
        table.set("a", 1, "oops");
        Compilation compiled =
                ArtifactCompiler.compile(table.saved(text -> text).withRejects(rejected::add), options.build());
        assertThat(rejected).hasSize(4);
        assertThat(compiled.figures().rows()).isEqualTo(295);
        assertThat(compiled.summary()).contains("59 rows from 2024-08-29 on");
    }

    private static CompileOptions.Builder options() {
        return CompileOptions.builder().outcomeColumn("bad").threads(1);
    }

    private Compilation compile(List<String> lines, CompileOptions.Builder options) throws IOException {
        return ArtifactCompiler.compile(TableSource.of(Files.write(folder.resolve("t.csv"), lines)), options.build());
    }

    private static GiniInterval outOfSample(Compilation compiled) {
        return compiled.figures().interval(Gini.OUT_OF_SAMPLE).orElseThrow();
    }

    private static double width(GiniInterval gini) {
        return gini.upper() - gini.lower();
    }
}
