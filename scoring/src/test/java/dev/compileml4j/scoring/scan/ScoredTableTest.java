package dev.compileml4j.scoring.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.spec.MissingPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScoredTableTest {
    private static final int ROWS = 25_000;
    private static final int FIRST_BAD = 20_000;

    @TempDir
    Path folder;

    private static boolean isBad(int row) {
        return row >= FIRST_BAD && row % 1_000 == 0;
    }

    /** Each record takes two lines. */
    private ScoredTable open(int threads, String ending) throws IOException {
        String text = IntStream.range(0, ROWS)
                .mapToObj(row -> "\"a\n" + row + "\"," + (isBad(row) ? "?" : row % 101) + ",Own,10\n")
                .collect(Collectors.joining("", "id,debt,home,region\n", ending));
        TableSource source = TableSource.of(Files.writeString(folder.resolve("book.csv"), text));
        return ScoredTable.open(Lender.decider(MissingPolicy.BASELINE), source, threads);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 9})
    void rowsKeepTheirOrderTheirCellsAndTheirScores(int threads) throws IOException {
        List<String> seen = new ArrayList<>();
        List<Long> rejected = new ArrayList<>();
        try (ScoredTable table = open(threads, "")) {
            table.onRejection((records, row, fault) -> rejected.add(records.index(row)));
            ScanSummary summary = table.forEach(
                    ScanDepth.SCORE,
                    block -> IntStream.range(0, block.size())
                            .forEach(row -> seen.add(block.index(row) + " " + block.line(row) + " "
                                    + block.records().text(block.recordRow(row), 0) + " "
                                    + block.batch().rawMicro(row))));
            assertThat(List.of(summary.rows(), summary.rejected())).containsExactly(ROWS - 5L, 5L);
        }
        assertThat(rejected).containsExactly(20_000L, 21_000L, 22_000L, 23_000L, 24_000L);
        assertThat(seen)
                .isEqualTo(IntStream.range(0, ROWS)
                        .filter(row -> !isBad(row))
                        .mapToObj(row ->
                                row + " " + (2 * row + 2) + " a\n" + row + " " + (row % 101 > 50 ? 300_000 : 100_000))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 9})
    void everyCollectorSeesABlockBeforeAnySeesTheNext(int threads) throws IOException {
        List<String> calls = new ArrayList<>();
        try (ScoredTable table = open(threads, "")) {
            table.onRejection((records, row, fault) -> {});
            table.forEach(
                    ScanDepth.SCORE,
                    block -> calls.add("first " + block.index(0)),
                    block -> calls.add("second " + block.index(0)));
        }
        List<Long> starts = calls.stream()
                .map(call -> Long.valueOf(call.split(" ", 2)[1]))
                .distinct()
                .sorted()
                .toList();
        assertThat(starts).hasSizeGreaterThan(2);
        assertThat(calls)
                .isEqualTo(starts.stream()
                        .flatMap(start -> Stream.of("first " + start, "second " + start))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 9})
    void theFirstFaultInTheFileIsTheOneReported(int threads) throws IOException {
        try (ScoredTable table = open(threads, "\"unclosed")) {
            assertThatThrownBy(() -> table.forEach(ScanDepth.EXPLAIN, block -> {}))
                    .hasMessageContaining("line " + (2 * FIRST_BAD + 2) + ": column \"debt\"");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aWorkersFailureReachesTheCallerAsItIs(int threads) throws IOException {
        OutOfMemoryError failure = new OutOfMemoryError();
        try (ScoredTable table = open(threads, "")) {
            assertThatThrownBy(() -> table.map(
                            ScanDepth.SCORE,
                            block -> {
                                throw failure;
                            },
                            result -> {}))
                    .isSameAs(failure);
        }
    }
}
