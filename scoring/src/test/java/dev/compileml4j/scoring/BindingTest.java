package dev.compileml4j.scoring;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.spec.Input;
import dev.compileml4j.runtime.spec.MissingPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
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

    private Tally read(String table) throws IOException {
        TableSource source = TableSource.of(Files.writeString(folder.resolve("book.csv"), table));
        try (ScoredTable scored = ScoredTable.open(decider, source, 1)) {
            return scored.forEach(Work.PARSE, this::collect);
        }
    }

    private Tally type(String values) {
        return TypedRow.score(decider, "--features", values, Work.SCORE, this::collect);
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
                "debt,debt_missing,debt_is_-9,home,region_code\n60,0,0,2,1\n20,0,1,0,0\n,1,0,,\n",
                "debt,debt_missing,home,region,region_code\n60,7,2,10,99\n-9,7,0,30,99\n,7,,,99\n"
            })
    void rawAndEncodedTablesGiveTheSameFeatures(String table) throws IOException {
        Tally tally = read(table);
        assertThat(rows).containsExactly(new double[] {60, 0, 0, 2, 1}, new double[] {20, 0, 1, 0, 0}, new double[] {
            NaN, 1, 0, NaN, NaN
        });
        assertThat(List.of(tally.missing(0), tally.missing(1), tally.unseen(1))).containsExactly(1L, 1L, 0L);
    }

    @Test
    void anUnseenCategoryIsMissingAndReported() throws IOException {
        Tally tally = read("debt,home,region\n1,Own,1\n1,boat,10\n1,2,10\n");
        assertThat(rows.get(0)).containsExactly(1, 0, 0, 0, NaN);
        assertThat(rows.get(2)).containsExactly(1, 0, 0, NaN, 1);
        assertThat(tally.notes()).hasSize(2);
        assertThat(tally.notes().get(0)).contains("\"home\": 2 of 3 rows", "unseen", "\"boat\" on line 3");
        assertThat(tally.notes().get(1)).contains("\"region\": 1 of 3 rows");
    }

    @Test
    void numbersUnderATextCategoryAreCodesAndSaidToBe() throws IOException {
        Tally tally = read("debt,home,region\n1,2,10\n1,3,10\n");
        assertThat(tally.notes().get(0)).contains("read \"home\" as", "codes");
        assertThat(tally.notes().get(1)).contains("none of the artifact's codes", "\"3\" on line 3");
    }

    @Test
    void aLabelLongAfterCodesIsABadRow() {
        assertThatThrownBy(() -> read("debt,home,region\n" + "1,2,10\n".repeat(10_000) + "1,Own,10\n"))
                .hasMessageContainingAll("line 10002", "\"home\"", "all codes or all labels");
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

    @ParameterizedTest
    @ValueSource(strings = {"20,0,1,1,0", "20, 0, 1, \"Rent, shared\", 0", "-9,\"rent, shared\",30", "-9,1,30"})
    void aTypedRowIsFeaturesOrSourceColumns(String values) {
        type(values);
        assertThat(rows).containsExactly(new double[] {20, 0, 1, 1, 0});
    }

    @Test
    void aTypedRowWithAMistakeSaysWhatIsExpected() {
        assertThatThrownBy(() -> type("1,2"))
                .hasMessageContainingAll("got 2 values", "5 features: \"debt\"", "3 source columns");
        assertThatThrownBy(() -> type("6O,Own,10")).hasMessageStartingWith("--features: column \"debt\": \"6O\"");
    }

    @Test
    void aCodeThatReadsAsItsOppositeIsSpeltOut() throws IOException {
        decider = Lender.decider(MissingPolicy.BASELINE, List.of("TRUE", "FALSE"));
        assertThat(read("debt,home,region\n1,0,10\n").notes())
                .singleElement()
                .asString()
                .contains("In \"home\", 0 is the code of \"TRUE\"");
    }

    @Test
    void aCodeThatReadsAsItsOppositeIsRefusedBesideLabels() throws IOException {
        Input region = new Input.TextCategory("region", 4, OptionalInt.empty(), List.of("north", "south"));
        decider = Lender.decider(MissingPolicy.BASELINE, List.of("TRUE", "FALSE"), region);
        assertThatThrownBy(() -> read("debt,home,region\n1,1,north\n"))
                .hasMessageContainingAll("book.csv", "In \"home\", 0 is the code of \"TRUE\"", "give the labels");
        assertThat(read("debt,home,region\n1,true,north\n").notes()).isEmpty();

        decider = Lender.decider(MissingPolicy.BASELINE, List.of("FALSE", "TRUE"), region);
        read("debt,home,region\n1,1,north\n");
        assertThat(rows).extracting(row -> row[3]).containsExactly(0.0, 1.0);
    }
}
