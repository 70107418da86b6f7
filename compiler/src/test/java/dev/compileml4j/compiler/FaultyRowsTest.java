package dev.compileml4j.compiler;

import static dev.compileml4j.compiler.SampleTable.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.RejectedRow;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Artifact;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A training table's faults are reported together, or their rows are set aside. */
class FaultyRowsTest {
    private final List<RejectedRow> rejected = new ArrayList<>();
    private SampleTable table;

    @BeforeEach
    void makeTable(@TempDir Path folder) {
        table = new SampleTable(folder, 200, 1).set("w", row -> 1 + row % 2).set("fee", row -> "$" + row % 30);
    }

    private static Artifact compile(TableSource source) {
        return ArtifactCompiler.compile(
                        source, options().weightColumn("w").trees(20).depth(1).build())
                .artifact();
    }

    private Artifact compileWithRejects() {
        return compile(table.saved(UnaryOperator.identity()).withRejects(rejected::add));
    }

    private void spoil() {
        table.set("a", 0, "oops")
                .set("kind", 0, "OWN")
                .set("w", 9, "oops")
                .set("fee", 20, "€5")
                .set("kind", 20, "oops");
        table.set("y", 50, "oops")
                .set("b", 70, "oops,ragged")
                .set("b", 90, "oops")
                .set("y", 5, "");
    }

    @Test
    void oneRunReportsEveryColumn() {
        spoil();
        assertThatThrownBy(() -> compile(table.saved(UnaryOperator.identity())))
                .isInstanceOfSatisfying(
                        TableException.class,
                        refusal -> assertThat(refusal.problems())
                                .map(problem -> problem.column().orElse("row") + "@"
                                        + problem.line().orElseThrow())
                                .containsExactlyInAnyOrder("a@2", "w@11", "fee@22", "y@52", "row@72", "b@92"));
    }

    @Test
    void anOutcomeInDoubtAndEveryAbsentNameAreReportedWithTheRest() {
        table.set("y", row -> 1 + row % 2).set("a", 3, "?");
        assertThatThrownBy(() -> table.compile(options()))
                .hasMessageContainingAll("badValue()", "\"?\" is not a number");
        assertThatThrownBy(
                        () -> table.compile(options().ignore(List.of("p", "q")).include(List.of("r"))))
                .hasMessageContainingAll("\"p\"", "\"q\"", "\"r\"");
    }

    @Test
    void settingRowsAsideGivesTheArtifactOfTheTableWithoutThem() {
        spoil();
        Artifact spoilt = compileWithRejects();
        assertThat(rejected).map(RejectedRow::line).containsExactly(2L, 11L, 22L, 52L, 72L, 92L);
        assertThat(rejected.get(2).cells()).contains("€5");
        assertThat(rejected).map(row -> row.cause().line().orElseThrow()).containsExactly(2L, 11L, 22L, 52L, 72L, 92L);
        assertThat(rejected.get(0).cause().message()).contains("line 2", "column \"a\": \"oops\"");
        assertThat(spoilt).isEqualTo(compile(table.saved(text -> text.replaceAll(".*oops.*\n", ""))));
    }

    @Test
    void aColumnThatIsMisreadIsNotMendedByLeavingRowsOut() {
        table.set("late", row -> row % 2 == 0 ? "-" : row % 5);
        assertThatThrownBy(this::compileWithRejects).hasMessageContainingAll("withDash", "too many to set aside");
        assertThat(rejected).isEmpty();
    }

    @Test
    void aRealOutcomeIsNotSetAsideForComingAfterAStrayOne() {
        table.set("y", 0, "?");
        assertThatThrownBy(this::compileWithRejects).hasMessageContainingAll("third outcome", "\"?\"");
    }

    @Test
    void rejectingEveryRowIsAFailure() {
        table.set("w", row -> -1);
        assertThatThrownBy(this::compileWithRejects)
                .hasMessageContainingAll("all 200 rows were rejected", "not a weight");
    }
}
