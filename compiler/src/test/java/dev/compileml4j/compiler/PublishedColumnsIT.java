package dev.compileml4j.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Table;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.InputColumn;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.scoring.TableDecider;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.ColumnStore;
import dev.compileml4j.stats.sample.StoredNumbers;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables as they are published compile at the first try, and to what their plain forms give. */
class PublishedColumnsIT {
    @TempDir
    Path folder;

    private final List<Problem> warnings = new ArrayList<>();

    private static TableSource fixture(String name) {
        return TableSource.of(Repository.fixture("faults/training/" + name));
    }

    private static CompileOptions.Builder options() {
        return CompileOptions.builder().outcomeColumn("bad").depth(1).threads(1);
    }

    private static Artifact compile(TableSource table, CompileOptions.Builder options) {
        return ArtifactCompiler.compile(table, options.build()).artifact();
    }

    private List<Column> columns(TableSource table, CompileOptions.Builder options) {
        return ArtifactCompiler.read(table, options.build(), ColumnStore.inHeap(), warnings::add)
                .table()
                .columns();
    }

    private TableSource edited(TableSource table, UnaryOperator<String> edit) throws IOException {
        return TableSource.of(
                Files.writeString(folder.resolve("edited.csv"), edit.apply(Files.readString(table.path()))));
    }

    private static String asPlainNumbers(String csv) {
        return csv.replaceAll("(\"\\$ ?\\d+),", "$1")
                .replaceAll(" \\$ - +", "0")
                .replaceAll("[$%]| EUR", "");
    }

    @ParameterizedTest
    @CsvSource({"money-percent.csv, '$,$,%,'", "accounting.csv, ',$'", "units.csv, ',EUR'"})
    void amountsHaveTheValuesOfThePlainTable(String name, String units) throws IOException {
        TableSource published = fixture("amounts/" + name);
        List<Column> amounts = columns(published, options());
        assertThat(amounts)
                .map(column -> ((Column.Numbers) column).form().unit())
                .containsExactly(units.split(",", -1));
        assertThat(amounts)
                .usingRecursiveComparison()
                .ignoringFields("form")
                .withEqualsForType((one, other) -> Arrays.equals(one.toArray(), other.toArray()), StoredNumbers.class)
                .isEqualTo(columns(edited(published, PublishedColumnsIT::asPlainNumbers), options()));
    }

    @Test
    void scoringReadsTheRecordedUnitOrABareNumberAndRefusesAnother() throws IOException {
        TableSource published = fixture("amounts/accounting.csv");
        Artifact artifact = compile(published, options());
        assertThat(artifact.inputs())
                .extracting(InputColumn::name, InputColumn::unit)
                .contains(tuple("bal", Optional.of("$")));
        TableDecider decider = TableDecider.of(Decider.of(artifact));
        List<Decision> decisions = decider.decide(published).decisions();
        assertThat(decider.decide(edited(published, PublishedColumnsIT::asPlainNumbers))
                        .decisions())
                .isEqualTo(decisions);
        TableSource pounds = edited(published, csv -> csv.replace('$', '£'));
        assertThatThrownBy(() -> decider.decide(pounds))
                .hasMessageContainingAll("line 2", "unit \"£\"", "unit is \"$\"");
        TableSource percents = edited(published, csv -> csv.replace("0.67,", "67%,"));
        assertThatThrownBy(() -> decider.decide(percents)).hasMessageContainingAll("line 3", "\"util\"", "unit \"%\"");
    }

    @Test
    void dashesAmongCountsNeedAMeaningWhichTheArtifactThenKeeps() throws IOException {
        TableSource counts = fixture("amounts/counts.csv");
        assertThatThrownBy(() -> compile(counts, options()))
                .hasMessageContainingAll("\"dash\"", "466 of 800", "withDash(ZERO)");
        Artifact artifact = compile(counts.withDash(Dash.MISSING), options());
        assertThat(artifact.inputs())
                .extracting(InputColumn::name, InputColumn::type)
                .contains(tuple("dash", InputColumn.Type.NUMBER));
        TableDecider decider = TableDecider.of(Decider.of(artifact));
        assertThat(decider.decide(counts).decisions())
                .isEqualTo(decider.decide(edited(counts, csv -> csv.replace("-", "")))
                        .decisions());
    }

    @Test
    void datesAndAccountNumbersGoAndCodesThatLookLikeThemStay() {
        assertThat(columns(fixture("dates-ids/notdates.csv"), options()))
                .map(Column::name)
                .containsExactly("util", "seg", "mk", "nace");
        assertThat(warnings).isEmpty();
        assertThat(columns(fixture("dates-ids/t.csv"), options()))
                .map(Column::name)
                .containsExactly("util");
        assertThat(warnings)
                .map(warning -> warning.column().orElseThrow())
                .containsExactly("app_dt", "vintage", "sasdt", "longd", "db2", "SSN", "account");
    }

    @Test
    void codesThatAreEqualAsNumbersStayApart() {
        assertThat(columns(fixture("distinct-codes.csv"), options().categorical(List.of("sector", "zip", "big")))
                        .subList(1, 4))
                .map(column -> ((Column.Labels) column).labels())
                .containsExactly(
                        List.of("1.1", "1.10", "1.2"),
                        List.of("01", "001", "1"),
                        List.of("90071992547409921", "90071992547409922", "90071992547409923"));
        Artifact artifact = compile(
                fixture("distinct-codes.csv"),
                options().categorical(List.of("sector")).ignore(List.of("zip", "big")));
        assertThat(artifact.inputs().get(1).labels()).containsExactlyInAnyOrder("1.1", "1.10", "1.2");
    }

    @Test
    void aCodeOfOneColumnLeavesTheSameValueOfAnotherAlone() {
        TableSource table = fixture("special-code/train.csv");
        for (CompileOptions.Builder options : List.of(
                options().specialValues("bureau", List.of(0.0)), options().specialValues(List.of(0.0)))) {
            Artifact artifact = compile(table, options.depth(2));
            assertThat(artifact.inputs()).map(InputColumn::specialValues).containsExactly(List.of(0.0), List.of());
            assertThat(Decider.of(artifact)
                            .score(Row.of(Map.of("bureau", 700, "months_on_book", 0)))
                            .pdPpm())
                    .isBetween(380_000, 520_000);
        }
    }

    @Test
    void aColumnOfAnyNumberOfLabelsCompilesAndStoresOnlyTheCommonOnes() {
        int rows = 14_000;
        Table table = Table.builder()
                .column("shop", cells(rows, row -> row % 7 == 0 ? "chain" : "corner shop " + row))
                .column("bad", cells(rows, row -> row % 7 == 0 ? row % 2 == 0 : row % 11 == 0))
                .build();
        Compilation compiled = ArtifactCompiler.compile(
                TableSource.of(table), options().trees(10).build());
        assertThat(compiled.artifact().inputs().get(0).labels()).containsExactly("chain");
        assertThat(compiled.artifact().toJson() + compiled.summary() + compiled.warnings())
                .doesNotContain("corner");
    }

    @Test
    void aTableInMemoryCompilesToTheArtifactOfItsFile() {
        SampleTable file = new SampleTable(folder, 300, 2);
        Map<String, IntFunction<Object>> columns = Map.of(
                "a", row -> row % 17 == 0 ? Double.NaN : file.a[row],
                "b", row -> (float) file.b[row],
                "fee", row -> BigDecimal.valueOf(row % 40 * 25L, 2),
                "rate", row -> row % 9 + ".5%",
                "kind", SampleTable::kind,
                "region", row -> row % 4,
                "owner", row -> file.a[row] > 0.5,
                "opened", row -> LocalDate.of(2020, 1, 1).plusDays(row),
                "y", row -> file.isBad(row) ? 1L : 0L);
        Table.Builder memory = Table.builder();
        for (String name : List.of("a", "b", "kind", "y", "fee", "rate", "region", "owner", "opened")) {
            memory.column(name, cells(file.rows, columns.get(name)));
            file.set(name, columns.get(name));
        }
        CompileOptions.Builder options =
                SampleTable.options().categorical(List.of("region")).trees(60);
        Artifact fromMemory = compile(TableSource.of(memory.build()), options);
        assertThat(fromMemory.inputNames()).contains("a", "b");
        assertThat(fromMemory.hash()).isEqualTo(file.compile(options).artifact().hash());
    }

    private static List<Object> cells(int rows, IntFunction<Object> cell) {
        return IntStream.range(0, rows).mapToObj(cell).toList();
    }
}
