package dev.compileml4j.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Fault;
import dev.compileml4j.runtime.InputColumn;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.testkit.Repository;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A column whose recipe rejects its gaps. */
class RequiredColumnsTest {
    private static final ColumnRecipe REQUIRED =
            ColumnRecipe.builder().missing(GapTreatment.REJECT).build();

    @TempDir
    Path folder;

    private static List<String> required(Compilation compiled) {
        return compiled.artifact().inputs().stream()
                .filter(InputColumn::required)
                .map(InputColumn::name)
                .toList();
    }

    /** The gaps in {@code a} are its riskiest rows, which would otherwise earn a flag. */
    @Test
    void aTrainedModelRefusesGapsThereAndWarnsOfThoseInTraining() {
        SampleTable table = new SampleTable(folder, 1500, 1);
        table.set("a", row -> row < 300 && table.isBad(row) ? "" : table.a[row])
                .set("b", 3, "")
                .set("branch", row -> "main");
        long gaps = IntStream.range(0, 300).filter(table::isBad).count();

        Compilation compiled = table.compile(SampleTable.options()
                .column("a", REQUIRED)
                .column("kind", REQUIRED)
                .column("branch", REQUIRED));

        assertThat(required(compiled)).containsExactlyInAnyOrder("a", "kind");
        assertThat(compiled.problems())
                .filteredOn(problem -> problem.code().equals("GAPS_WILL_BE_REFUSED"))
                .map(Problem::message)
                .singleElement()
                .asString()
                .startsWith(gaps + " of 1500 rows have no value in \"a\"");
        Decider decider = Decider.of(compiled.artifact());
        assertThat(decider.faults(Row.builder()
                        .number("a", 1)
                        .missing("b")
                        .category("kind", "boat")
                        .build()))
                .isEmpty();
        assertThat(decider.faults(Row.builder()
                        .missing("a")
                        .missing("b")
                        .category("kind", "own")
                        .build()))
                .map(Fault::field)
                .containsExactly("a");
    }

    @Test
    void soDoesADirectOne() {
        Path model = Repository.fixture("models/xgb2_reg_d2");
        CompileOptions options = CompileOptions.builder()
                .model(model.resolve("model.json"))
                .mode(CompileMode.DIRECT)
                .column("utilization", REQUIRED)
                .build();

        assertThat(required(ArtifactCompiler.compile(TableSource.of(model.resolve("rows.csv")), options)))
                .containsExactly("utilization");
    }
}
