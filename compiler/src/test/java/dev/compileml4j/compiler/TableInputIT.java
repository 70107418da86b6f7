package dev.compileml4j.compiler;

import static dev.compileml4j.compiler.SampleTable.content;
import static dev.compileml4j.compiler.SampleTable.metadata;
import static dev.compileml4j.compiler.SampleTable.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.TableException;
import dev.compileml4j.runtime.contract.Input;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableInputIT {
    @TempDir
    Path folder;

    private SampleTable table;

    @BeforeEach
    void makeTable() {
        table = new SampleTable(folder, 400, 1);
    }

    @Test
    void howTheFileWasSavedDoesNotChangeTheHash() {
        Compilation clean = table.compile(options());
        List<UnaryOperator<String>> forms = List.of(
                text -> "\ufeff" + text.replace("\n", "\r\n"),
                text -> text.replace(',', ';').replace('.', ','),
                text -> text.replace(",", " \t "),
                text -> "Loan book\n\n" + text.replaceAll("[^,\n]+", "\"$0\""),
                text -> text.replaceAll("(?m)^(?=-?\\d)", "7,").replaceFirst("^", ","));
        for (UnaryOperator<String> form : forms) {
            assertThat(ArtifactCompiler.compile(table.saved(form), options().build())
                            .artifact())
                    .isEqualTo(clean.artifact());
        }
        assertThat(metadata(table.set("a", 7, "0.123").compile(options()))
                        .get("data")
                        .get("sha256")
                        .text())
                .isNotEqualTo(metadata(clean).get("data").get("sha256").text());
    }

    @ParameterizedTest
    @ValueSource(strings = {"1O", "?", "12%", "#DIV/0!", "\"1,234\""})
    void aStrayCellInANumericColumnNamesItsLine(String cell) {
        assertThatThrownBy(() -> table.set("b", 300, cell).compile(options()))
                .isInstanceOf(TableException.class)
                .hasMessageContainingAll("line 302", "\"b\"", "categorical()");
    }

    @Test
    void quantitiesOutnumberedByAHomeMadeMarkerAreNoCategories() {
        table.set("b", row -> row % 4 == 0 ? table.b[row] : "unknown");
        assertThatThrownBy(() -> table.compile(options()))
                .hasMessageContainingAll("line 3", "\"unknown\" is not a number");
    }

    @Test
    void categoricalTakesNumbersAndMixedCodes() {
        table.set("region", row -> row % 4).set("children", row -> row % 5 == 0 ? "3+" : row % 3);
        List<Input> inputs = content(table.compile(options().categorical(List.of("REGION", "children"))))
                .features()
                .inputs();
        assertThat(inputs)
                .anyMatch(input ->
                        input instanceof Input.NumericCategory && input.column().equals("region"));
        assertThat(inputs)
                .anyMatch(input ->
                        input instanceof Input.TextCategory && input.column().equals("children"));
    }

    @Test
    void identifiersAndDatesAreCalledOut() {
        Compilation compiled = table.set("row", row -> 5000 + row)
                .set("ref", row -> "L-" + row)
                .set("opened", row -> LocalDate.of(2020, 1, 1).plusDays(row % 50))
                .set("booked", row -> 20200101 + row % 28)
                .set("blank", row -> "")
                .compile(options());
        assertThat(String.join("\n", compiled.warnings()))
                .contains(
                        "\"row\" looks like an identifier",
                        "\"ref\" looks like an identifier",
                        "\"opened\" holds dates",
                        "\"booked\" holds dates",
                        "\"blank\" has no values");
        assertThat(compiled.artifact().inputNames()).doesNotContain("row", "booked", "ref", "opened", "blank");
    }

    @Test
    void columnsThatGiveTheOutcomeAwayAreCalledOut() {
        Compilation compiled = table.set("recovered", row -> table.isBad(row) && row % 4 > 0 ? 100.5 + row : 0)
                .set("state", row -> table.isBad(row) ? "written off" : "paid")
                .set("closed", row -> table.isBad(row) ? "" : row % 7)
                .compile(options());
        assertThat(String.join("\n", compiled.warnings()))
                .contains("\"recovered\" gives the outcome away", "\"state\" gives", "\"closed\" gives");
    }

    @Test
    void labelsThatOnlyLookAlikeAreCalledOut() {
        table.set("job", row -> row % 2 == 0 ? "self-employed" : "Self\u2013employed.")
                .set("grade", row -> row % 2 == 0 ? "A" : "A-")
                .set("kind", 0, "OWN");
        assertThat(table.compile(options()).warnings())
                .filteredOn(warning -> warning.contains("look alike"))
                .singleElement()
                .asString()
                .contains("\"job\"");
    }

    @Test
    void soundColumnsAreNotCalledOut() {
        assertThat(table.compile(options()).warnings()).noneMatch(warning -> warning.startsWith("Column"));
    }

    @Test
    void rowsWithNoOutcomeOrNoWeightAreLeftOutAndCounted() {
        table.set("w", row -> row < 5 ? 0 : 2).set("y", 10, "").set("y", 11, "NA");
        Compilation compiled = table.compile(options().weightColumn("w"));
        assertThat(metadata(compiled).get("data").get("rows").integer()).isEqualTo(393);
        assertThat(String.join("\n", compiled.warnings())).contains("no outcome: 2", "weight is 0: 5");
        assertThatThrownBy(() -> table.set("w", 20, "-1").compile(options().weightColumn("w")))
                .hasMessageContainingAll("line 22", "is not a weight");
    }

    @Test
    void thinDataIsRefused() {
        assertThatThrownBy(() -> table.set("y", row -> 0).compile(options())).hasMessageContaining("only one class");
        assertThatThrownBy(() -> table.set("y", 3, "1").compile(options())).hasMessageContaining("too few");
        assertThatThrownBy(() ->
                        new SampleTable(folder, 20, 1).set("y", row -> row % 2).compile(options()))
                .hasMessageContaining("too few rows");
    }

    @Test
    void namesAreCheckedWithASuggestion() {
        assertThatThrownBy(() -> table.compile(options().ignore(List.of("kinds"))))
                .hasMessageContainingAll("ignore()", "Did you mean \"kind\"");
        assertThatThrownBy(() -> table.compile(options().monotone(Map.of("kind", 1))))
                .hasMessageContainingAll("monotone()", "numeric");
        assertThatThrownBy(() -> table.compile(options().baseline(Map.of("y", 1.0))))
                .hasMessageContainingAll("baseline()", "no feature");
        assertThatThrownBy(() -> table.compile(options().weightColumn("Y"))).hasMessageContaining("both");
    }

    @Test
    void limitsAreStated() {
        SampleTable wide = new SampleTable(folder, 3, 1);
        for (int column = 0; column < 2000; column++) {
            wide.set("x" + column, row -> row);
        }
        assertThatThrownBy(() -> wide.compile(options())).hasMessageContaining("the limit is 2000");
    }
}
