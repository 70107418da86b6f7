package dev.compileml4j.compiler;

import static dev.compileml4j.compiler.SampleTable.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Table;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.ColumnStore;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Which column gets which special code. */
class SpecialValuesTest {
    private static final int ROWS = 600;

    private final Table.Builder table = Table.builder()
            .integers("y", new Random(1).longs(ROWS, 0, 3).map(draw -> draw / 2).toArray());
    private final List<Problem> warnings = new ArrayList<>();

    private void add(String name, IntFunction<Object> cell) {
        table.column(name, IntStream.range(0, ROWS).mapToObj(cell).toList());
    }

    private Map<String, List<Double>> codes(CompileOptions.Builder options) {
        Map<String, List<Double>> codes = new LinkedHashMap<>();
        for (Column column : ArtifactCompiler.read(
                        TableSource.of(table.build()), options.build(), ColumnStore.inHeap(), warnings::add)
                .table()
                .columns()) {
            if (column instanceof Column.Numbers numbers
                    && !numbers.specialValues().isEmpty()) {
                codes.put(column.name(), numbers.specialValues());
            }
        }
        return codes;
    }

    @Test
    void aCodeThatIsStatedForAColumnIsOnlyThatColumns() {
        add("late", row -> row % 5);
        add("term", row -> row % 9 == 0 ? -1 : row % 5 + " months");
        add("cards", row -> row % 5);
        assertThat(codes(options()
                        .specialValues("LATE", List.of(4.0))
                        .specialValues("LATE", List.of(0.0))
                        .specialValues("term", List.of(-1.0))))
                .isEqualTo(Map.of("late", List.of(0.0, 4.0), "term", List.of(-1.0)));
    }

    @Test
    void negativeCodesOfNoColumnGoToThoseThatHaveNoOtherNegativeNumber() {
        add("trades", row -> row % 10 == 0 ? -9 : row % 4);
        add("months", row -> row % 10 < 3 ? -7 - row % 10 : row % 400);
        add("change", row -> row % 41 - 20);
        List<Double> all = List.of(-9.0, -8.0, -7.0);
        assertThat(codes(options().specialValues(all))).isEqualTo(Map.of("trades", all, "months", all));
        assertThat(warnings).hasSize(3).allMatch(warning -> warning.message().contains("ordinary value in \"change\""));
    }

    @Test
    void ninesAreACodeOnlyBeyondTheOtherValues() {
        add("days", row -> row % 2 == 0 ? 999 : row % 22);
        add("seconds", row -> 800 + row % 300);
        assertThat(codes(options().specialValues(List.of(999.0)))).isEqualTo(Map.of("days", List.of(999.0)));
    }

    @Test
    void zeroStaysAQuantityInCountsAndFlags() {
        add("bureau", row -> row % 5 == 0 ? 0 : 300 + row % 551);
        add("late", row -> Integer.numberOfTrailingZeros(row + 1));
        add("owner", row -> row % 20 == 0 ? 1 : 0);
        add("age", row -> 60 + row % 30);
        add("trend", row -> row % 3 - 1);
        assertThat(codes(options().specialValues(List.of(0.0)))).isEqualTo(Map.of("bureau", List.of(0.0)));
    }

    @Test
    void aCodeThatMayBeAnotherColumnsValueIsRefusedUntilItsColumnIsNamed() {
        add("bureau", row -> row % 5 == 0 ? 0 : 300 + row % 551);
        add("gain", row -> row % 3 == 0 ? row * 100 : 0);
        assertThatThrownBy(() -> codes(options().specialValues(List.of(0.0))))
                .hasMessageContainingAll("ordinary value of \"gain\"", "specialValues(bureau=0)");
        assertThat(codes(options().specialValues("bureau", List.of(0.0)))).containsOnlyKeys("bureau");
    }

    @Test
    void aCodeThatWouldApplyNowhereIsRefused() {
        add("delay", row -> row % 9 - 2);
        add("home", row -> row % 2 == 0 ? "own" : "rent");
        assertThatThrownBy(() -> codes(options().specialValues(List.of(-2.0)))).hasMessageContaining("delay=-2");
        assertThatThrownBy(() -> codes(options().specialValues("home", List.of(-2.0))))
                .hasMessageContainingAll("\"home\"", "numeric");
    }
}
