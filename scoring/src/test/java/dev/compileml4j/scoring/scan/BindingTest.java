package dev.compileml4j.scoring.scan;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.Table;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.scoring.scan.FeedCounts.Oddity;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BindingTest {
    @TempDir
    Path folder;

    private Decider decider = Lender.decider(MissingPolicy.BASELINE);
    private final List<double[]> rows = new ArrayList<>();

    private ScanSummary read(String table) throws IOException {
        return read(source(table));
    }

    private TableSource source(String table) throws IOException {
        return TableSource.of(Files.writeString(folder.resolve("book.csv"), table));
    }

    private ScanSummary read(TableSource source) {
        try (ScoredTable scored = ScoredTable.open(decider, source, 1)) {
            return scored.forEach(ScanDepth.PARSE, this::collect);
        }
    }

    private void type(String values, TypedRow.Form form) {
        new TypedRow("typed", values, form).score(decider, ScanDepth.SCORE, this::collect);
    }

    private void collect(ScoredBlock block) {
        IntStream.range(0, block.size())
                .mapToObj(row -> IntStream.range(0, Lender.FEATURES.size())
                        .mapToDouble(feature -> block.feature(row, feature))
                        .toArray())
                .forEach(rows::add);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "debt,home,region\n60,Rent,10\n-9,Own,30\n,,\"NA\"\n",
                "Region;version;HOME;debt\n10,0;1.2; RENT ;60,00\n30;1.3;own;-9\n.;1.4;NA;\n",
                "debt,debt_missing,home,region,region_code\n60,7,Rent,10,99\n-9,7,Own,30,99\n,7,,,99\n"
            })
    void aRecordGivesTheSameFeaturesWhateverStandsBesideIt(String table) throws IOException {
        requireTheThreeRecords(read(table));
    }

    @Test
    void featuresAreReadOnlyWhenTheSourceSaysSo() throws IOException {
        TableSource table = source("debt,debt_missing,debt_is_-9,home,region_code\n60,0,0,2,1\n20,0,1,0,0\n,1,0,,\n");
        assertThatThrownBy(() -> read(table)).hasMessageContainingAll("no column \"region\"", "withEncodedFeatures");
        requireTheThreeRecords(read(table.withEncodedFeatures()));
    }

    private void requireTheThreeRecords(ScanSummary summary) {
        assertThat(rows).containsExactly(new double[] {60, 0, 0, 2, 1}, new double[] {20, 0, 1, 0, 0}, new double[] {
            NaN, 1, 0, NaN, NaN
        });
        assertThat(List.of(
                        summary.count(0, Oddity.MISSING),
                        summary.count(1, Oddity.MISSING),
                        summary.count(1, Oddity.UNSEEN)))
                .containsExactly(1L, 1L, 0L);
    }

    @Test
    void theBaselineBesideASetFlagIsNotTakenForAnOrdinaryNumber() {
        assertThatThrownBy(() -> read("debt,debt_is_-9,home,region\n20,1,Own,10\n"))
                .hasMessageContainingAll("line 2", "\"debt_is_-9\"", "withEncodedFeatures");
    }

    @Test
    void anUnseenCategoryOfEncodingOneIsMissingAndReported() throws IOException {
        ScanSummary summary = read("debt,home,region\n1,Own,1\n1,boat,10\n1,77,10\n");
        assertThat(rows.get(0)).containsExactly(1, 0, 0, 0, NaN);
        assertThat(rows.get(2)).containsExactly(1, 0, 0, NaN, 1);
        assertThat(summary.notes()).hasSize(2);
        assertThat(summary.notes().get(0).message()).contains("\"home\": 2 of 3 rows", "unseen", "\"boat\" on line 3");
        assertThat(summary.notes().get(1).column()).contains("region");
    }

    @Test
    void aCodeUnderALabelsColumnIsABadRow() {
        assertThatThrownBy(() -> read("debt,home,region\n1,2,10\n")).isInstanceOfSatisfying(TableException.class, e -> {
            Problem problem = e.problems().get(0);
            assertThat(problem.code()).isEqualTo("NUMBER_FOR_LABEL");
            assertThat(problem.line()).hasValue(2);
            assertThat(problem.column()).contains("home");
            assertThat(problem.settings()).containsExactly(Setting.ENCODED);
        });
    }

    @Test
    void aColumnThatStartsEmptyHoldsLabels() throws IOException {
        read("debt,home,region\n" + "1,,10\n".repeat(10_000) + "1,Rent,10\n");
        assertThat(rows.get(10_000)[3]).isEqualTo(2);
    }

    @Test
    void absentColumnsAreAllNamedWithTheNearest() {
        assertThatThrownBy(() -> read("dept,home\n1,Own\n"))
                .hasMessageContainingAll("no column \"debt\"", "nor \"region\"", "Did you mean \"dept\"?");
    }

    @Test
    void theRejectPolicyNamesLineAndColumn() throws IOException {
        decider = Lender.decider(MissingPolicy.REJECT);
        assertThat(read("debt,home,region\n-9,Own,10\n").rows()).isOne();
        assertThatThrownBy(() -> read("debt,home,region\n1,Own,10\nNA,Own,10\n"))
                .hasMessageContainingAll("line 3", "\"debt\"", "policy is reject");
        assertThatThrownBy(() -> read("debt,home,region\n1,boat,10\n"))
                .hasMessageContainingAll("line 2", "\"boat\" is an unseen category", "policy is reject");
    }

    @Test
    void aTypedRowIsWhatItsFormSays() {
        type("-9, \"Rent, shared\",30", TypedRow.Form.INPUTS);
        type("20,0,1,1,0", TypedRow.Form.FEATURES);
        type("{\"region\": 30.0, \"debt\": -9, \"home\": \"RENT, SHARED\", \"notes\": []}", TypedRow.Form.JSON);
        assertThat(rows).hasSize(3).allSatisfy(row -> assertThat(row).containsExactly(20, 0, 1, 1, 0));
    }

    @Test
    void aTypedRowWithAMistakeSaysWhatIsExpected() {
        assertThatThrownBy(() -> type("20,0,1,1,0", TypedRow.Form.INPUTS))
                .hasMessageContainingAll("got 5 values", "3 inputs: \"debt\"", "withEncodedFeatures");
        assertThatThrownBy(() -> type("6O,Own,10", TypedRow.Form.INPUTS))
                .hasMessageStartingWith("typed: column \"debt\": \"6O\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"20,,0,1,0", "20,0,2,1,0", "20,0,0,3,0", "20,0,0,0.5,0", "-9,0,0,1,0", ",0,0,1,0", "60,1,0,1,0"})
    void featuresThatNoRecordGivesAreRefused(String values) {
        assertThatThrownBy(() -> type(values, TypedRow.Form.FEATURES))
                .isInstanceOfSatisfying(
                        TableException.class,
                        e -> assertThat(e.problems().get(0).code()).isEqualTo("BAD_FEATURE"));
    }

    @Test
    void aTypedNumberIsRefusedWhereItCouldBeALabelWithMoreZeros() {
        decider = Lender.decider(MissingPolicy.BASELINE, List.of("1.1", "1.10", "7"));
        read(withHome("1.1"));
        read(withHome(7.0));
        assertThat(rows).extracting(row -> row[3]).containsExactly(0.0, 2.0);
        for (Object number : List.of(1.1, 1.1f, new BigDecimal("1.10"))) {
            assertThatThrownBy(() -> read(withHome(number))).hasMessageContaining("matches no label for certain");
        }
    }

    private static TableSource withHome(Object home) {
        return TableSource.of(Table.builder()
                .numbers("debt", 1)
                .column("home", List.of(home))
                .numbers("region", 10)
                .build());
    }

    @Test
    void oneIsTrueWhicheverCodeTrueHas() throws IOException {
        for (List<String> labels : List.of(List.of("TRUE", "FALSE"), List.of("N", "Y"))) {
            decider = Lender.decider(MissingPolicy.BASELINE, labels);
            read("debt,home,region\n1,1,10\n1,f,10\n");
        }
        assertThat(rows).extracting(row -> row[3]).containsExactly(0.0, 1.0, 1.0, 0.0);
    }
}
