package dev.compileml4j.scoring.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.TableSource.DecimalMark;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.NumberForm;
import dev.compileml4j.runtime.contract.NumberRange;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Tree;
import dev.compileml4j.scoring.scan.ScanDepth;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ScoreLogTest {
    private static final String HEADER = "id;debt;RATE;income;insured;home;owner;region;sector\n";
    private static final List<String> MARKERS = List.of("", "NA", "n/a", "NULL", "#N/A", ".", "\\N", "NaN");

    /** For each input, with a decimal point. */
    private static final List<String> CELLS = List.of(
            "0.1|22.20|-9|-9.0|1,200|1.200|1,234.5|007|+5|.5|5.|1e3|1E-2|(5)|5-|\u22125|-|inf|-inf|-0|12345678901234567890",
            "12%|12.5 %|0.125|-3%|1.200%|%12|-|12,5%",
            "$1,200|$1.200|$ 12.50|1200|($300)|-$300|$-|-|$1,20,000|1,200.00 $|1.200",
            "yes|N|TRUE|f|1|0|1.0",
            "Own|own|MÜNCHEN|castle|a \\ b|12|-",
            "true|no|Y|0|1.0",
            "30|10.0|010|1,000|1.000|7|1e1",
            "7|07|1.10|1.1|02|2|7.0");

    private static final Decider DECIDER = everyKindOfInput();

    @TempDir
    Path folder;

    private static Decider everyKindOfInput() {
        Optional<Input.TrainingShares> shares = Optional.of(new Input.TrainingShares(0.3, 0.3));
        OptionalInt none = OptionalInt.empty();
        Optional<NumberRange> range = Optional.of(new NumberRange(0, 50));
        List<Input.SpecialValue> noFile = List.of(new Input.SpecialValue(-9, OptionalInt.of(2)));
        NumberForm percent = new NumberForm("%", NumberForm.Dash.MISSING, false);
        NumberForm money = new NumberForm("$", NumberForm.Dash.ZERO, false);
        NumberForm truth = new NumberForm("", NumberForm.Dash.UNKNOWN, true);
        List<Input> inputs = List.of(
                new Input.Numeric("debt", 0, OptionalInt.of(1), noFile, NumberForm.PLAIN, range, shares),
                new Input.Numeric("rate", 3, none, List.of(), percent, range, shares),
                new Input.Numeric("income", 4, none, List.of(), money, range, shares),
                new Input.Numeric("insured", 5, none, List.of(), truth, range, shares),
                new Input.TextCategory(
                        "home",
                        6,
                        none,
                        List.of("Own", "München", "NA"),
                        LabelRule.STANDARD,
                        new Unmatched.Other(3),
                        shares),
                new Input.TextCategory(
                        "owner", 7, none, List.of("false", "true"), LabelRule.BOOLEAN, Unmatched.REFUSED, shares),
                new Input.NumericCategory(
                        "region", 8, none, List.of(30.0, 10.0, 1000.0), new Unmatched.Other(3), shares),
                new Input.TextCategory(
                        "sector",
                        9,
                        none,
                        List.of("7", "1.10", "02"),
                        LabelRule.STANDARD,
                        new Unmatched.Other(3),
                        shares));
        List<String> names =
                IntStream.range(0, 10).mapToObj(feature -> "f" + feature).toList();
        List<Tree> trees = IntStream.range(0, names.size())
                .mapToObj(feature -> new Tree(
                        new int[] {feature, Tree.LEAF, Tree.LEAF},
                        new double[] {feature == 0 ? 2 : 0.5, 0, 0},
                        new int[] {1, -1, -1},
                        new int[] {2, -1, -1},
                        new long[] {0, 0, 1L << feature}))
                .toList();
        return Decider.of(Artifacts.seal(new ArtifactContent(
                1_000,
                new Model(1_000_000, 0, InputPrecision.FLOAT64, trees, List.of()),
                Optional.empty(),
                new Bands(List.of(0L, 5L, 1_000L), List.of("A", "B")),
                new Features(names, Collections.nCopies(names.size(), 0.0), MissingPolicy.BASELINE, Map.of(), inputs),
                Map.of(),
                1,
                Json.Obj.EMPTY)));
    }

    private TableSource table(String rows) throws IOException {
        return TableSource.of(Files.writeString(folder.resolve("book.csv"), HEADER + rows))
                .withAcceptedShift(DECIDER.artifact().inputNames());
    }

    private static String plainRows(int count) {
        return IntStream.range(0, count)
                .mapToObj(row -> "L" + row + ";" + row % 40 + ";12;40;1;Own;true;30;7\n")
                .collect(Collectors.joining());
    }

    private Path log() {
        return folder.resolve("log.jsonl");
    }

    private void score(TableSource source, int threads, OutputFile out) throws IOException {
        try (out;
                ScoreLog log = new ScoreLog(log(), DECIDER.artifact(), Optional.empty(), warning -> {});
                ScoredTable table = ScoredTable.open(DECIDER, source, threads)) {
            List<KeptColumn> kept = KeptColumn.of(table.header(), List.of("id", "rate"), true);
            new DecisionWriter(DECIDER, Format.JSONL, Detail.CONTRIBUTIONS)
                    .logAndWriteTable(table, kept, out, rows -> {}, log, Optional.of("id"));
            out.commit();
        }
    }

    private OutputFile file() {
        return OutputFile.create(folder.resolve("out.jsonl"), List.of());
    }

    private List<JsonNode> logged() throws IOException {
        return Files.readAllLines(log()).stream().map(TestJson::parse).toList();
    }

    @ParameterizedTest
    @EnumSource
    void everyRecordGivesItsFeaturesWithoutItsTable(DecimalMark mark) throws IOException {
        Random random = new Random(mark.name().length());
        StringBuilder rows = new StringBuilder();
        for (int row = 0; row < 1200; row++) {
            rows.append(row);
            for (String choices : CELLS) {
                List<String> cells = random.nextInt(8) == 0 ? MARKERS : List.of(choices.split("\\|", -1));
                String cell = cells.get(random.nextInt(cells.size()));
                boolean swapsMarks = mark == DecimalMark.COMMA && cells != MARKERS && !choices.startsWith("7|");
                rows.append(';')
                        .append(
                                swapsMarks
                                        ? cell.replace('.', '\0')
                                                .replace(',', '.')
                                                .replace('\0', ',')
                                        : cell);
            }
            rows.append('\n');
        }
        TableSource stated = table(rows.toString()).withDecimalMark(mark).withRejects(row -> {});
        TableSource source = mark == DecimalMark.COMMA ? stated.withDash(TableSource.Dash.ZERO) : stated;
        List<double[]> features = new ArrayList<>();
        try (ScoredTable table = ScoredTable.open(DECIDER, source, 1)) {
            table.forEach(
                    ScanDepth.PARSE,
                    block -> IntStream.range(0, block.size())
                            .forEach(row -> features.add(IntStream.range(0, 10)
                                    .mapToDouble(feature -> block.feature(row, feature) + 0.0)
                                    .toArray())));
        }

        score(source, 2, file());

        List<String> lines = Files.readAllLines(log());
        assertThat(lines).hasSameSizeAs(features).hasSizeGreaterThan(600);
        assertThat(lines).filteredOn(line -> line.contains("\"written\"")).hasSizeGreaterThan(200);
        for (int row = 0; row < lines.size(); row++) {
            String line = lines.get(row);
            Row record = Row.fromJson(line.substring(line.indexOf("\"record\":") + 9, line.indexOf(",\"decision\":")));
            assertThat(Arrays.stream(DECIDER.encode(record))
                            .map(value -> value + 0.0)
                            .toArray())
                    .as(line)
                    .isEqualTo(features.get(row));
            assertThat(TestJson.parse(line).get("decision"))
                    .isEqualTo(TestJson.parse(DECIDER.decide(record).toJson()));
        }
    }

    @Test
    void aCellIsLoggedAsWrittenUnlessThatWouldNotReplay() throws IOException {
        score(table("007;1.200;12%;$1.200,50;yes;own;;NA;02\n").withDecimalMark(DecimalMark.COMMA), 1, file());

        assertThat(Files.readString(log()))
                .contains(
                        "\"id\":\"007\",\"time\"",
                        "\"written\":{\"debt\":\"1.200\",\"income\":\"$1.200,50\"},\"record\":{\"debt\":1200.0,"
                                + "\"rate\":\"12%\",\"income\":1200.5,\"insured\":\"yes\",\"home\":\"own\","
                                + "\"owner\":null,\"region\":\"NA\",\"sector\":\"02\",\"id\":\"007\"}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "COMMA; 1.200; 1200.0",
                "COMMA; 1,5; 1.5",
                "COMMA; 1.200.000,5; 1200000.5",
                "POINT; 1.200; \"1.200\"",
                "COMMA; 1.2.3; \"1.2.3\""
            })
    void aKeptNumberMeansTheSameWithoutItsTable(DecimalMark mark, String cell, String logged) throws IOException {
        score(table(cell + ";1;12;40;1;Own;true;30;7\n").withDecimalMark(mark), 1, file());

        JsonNode line = logged().get(0);
        assertThat(line.at("/record/id")).hasToString(logged);
        assertThat(line.at("/written/id").asText(cell))
                .isEqualTo(line.get("id").asText())
                .isEqualTo(cell);
    }

    @Test
    void aLongTableIsLoggedInOrderOrNotAtAll() throws IOException {
        String rows = plainRows(8000);
        assertThatThrownBy(() -> score(table(rows + "L;many;12;40;1;Own;true;30;7\n"), 3, file()))
                .isInstanceOf(TableException.class);
        try (Stream<Path> left = Files.list(folder)) {
            assertThat(left).containsExactly(folder.resolve("book.csv"));
        }

        score(table(rows), 3, file());

        assertThat(logged())
                .extracting(line -> line.get("id").asText())
                .isEqualTo(IntStream.range(0, 8000).mapToObj(row -> "L" + row).toList());
    }

    @Test
    void nothingGoesDownAPipeBeforeItIsInTheLog() throws IOException {
        long[] delivered = {0};
        long[] seenInLog = {0};
        OutputStream pipe = new OutputStream() {
            @Override
            public void write(int oneByte) {
                throw new AssertionError("results are buffered");
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                delivered[0] += IntStream.range(offset, offset + length)
                        .filter(at -> bytes[at] == '\n')
                        .count();
                if (delivered[0] > seenInLog[0]) {
                    seenInLog[0] = Files.readAllLines(log()).size();
                }
                assertThat(seenInLog[0]).isGreaterThanOrEqualTo(delivered[0]);
            }
        };

        assertThatThrownBy(() -> score(
                        table(plainRows(6000) + "L;many;12;40;1;Own;true;30;7\n"), 2, OutputFile.onto("pipe", pipe)))
                .isInstanceOf(TableException.class);

        assertThat(delivered[0]).isPositive();
    }
}
