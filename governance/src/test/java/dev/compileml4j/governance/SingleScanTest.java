package dev.compileml4j.governance;

import static dev.compileml4j.governance.TypedBook.ARTIFACT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.RejectedRow;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BadRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every kind of evidence reads each of its tables once. */
class SingleScanTest {
    private static final int ROWS = 5_000;

    @TempDir
    Path folder;

    /** Counts how often a file is opened, and deletes it the first time, so that no second read can go unnoticed. */
    private final class ReadCounter implements BadRows.Listing {
        private final Path file;
        private final List<Long> rejected = new ArrayList<>();
        private int opened;

        ReadCounter(String name) throws IOException {
            file = Files.writeString(folder.resolve(name), text() + "high,chef,t,1\n");
        }

        TableSource source() {
            return TableSource.of(file).withRejects(this);
        }

        @Override
        public void begin(List<String> columns) {
            opened++;
            assertThat(file.toFile().delete()).isTrue();
        }

        @Override
        public void accept(RejectedRow row) {
            rejected.add(row.index());
        }

        void assertReadOnce() {
            assertThat(opened).isEqualTo(1);
            assertThat(rejected).containsExactly((long) ROWS);
        }
    }

    /** Long enough for several blocks. */
    private static String text() {
        List<String> rows = TypedBook.rows();
        return IntStream.range(0, ROWS)
                .mapToObj(row -> rows.get(row % rows.size()) + "\n")
                .collect(Collectors.joining("", "rate,job,owner,bad\n", ""));
    }

    private static Report.Builder wholeReport(TableSource table, TableSource current) {
        return Report.builder(ARTIFACT, table)
                .outcomeColumn("bad")
                .current(current)
                .groups("job", 400);
    }

    @Test
    void validationReadsItsTableOnce() throws IOException {
        ReadCounter table = new ReadCounter("holdout.csv");
        Validation validation = Validator.builder()
                .table(table.source())
                .outcomeColumn("bad")
                .build()
                .validate(ARTIFACT);
        assertThat(validation.rows()).isEqualTo(ROWS);
        table.assertReadOnce();
    }

    @Test
    void aReportWithEverySectionReadsEachTableOnce() throws IOException {
        ReadCounter table = new ReadCounter("holdout.csv");
        ReadCounter current = new ReadCounter("june.csv");
        assertThat(wholeReport(table.source(), current.source()).build().toHtml())
                .contains("id=\"validation\"", "id=\"effects\"", "id=\"monitoring\"", "id=\"fairness\"");
        table.assertReadOnce();
        current.assertReadOnce();
    }

    @Test
    void monitoringAndFairnessReadEachTableOnce() throws IOException {
        List<ReadCounter> tables =
                List.of(new ReadCounter("a.csv"), new ReadCounter("b.csv"), new ReadCounter("c.csv"));
        Monitor.builder()
                .outcomeColumn("bad")
                .build()
                .compare(ARTIFACT, tables.get(0).source(), tables.get(1).source());
        Fairness.builder("job", 400)
                .outcomeColumn("bad")
                .build()
                .compare(ARTIFACT, tables.get(2).source());
        tables.forEach(ReadCounter::assertReadOnce);
    }

    @Test
    void collectorsThatShareAScanDoNotDisturbEachOther() throws IOException {
        TableSource table = TableSource.of(Files.writeString(folder.resolve("holdout.csv"), text()));
        Report shared = wholeReport(table, table).threads(4).build();
        Validator alone =
                Validator.builder().table(table).outcomeColumn("bad").threads(1).build();
        assertThat(shared.validation().toJson())
                .isEqualTo(alone.validate(ARTIFACT).toJson());
        assertThat(shared.toHtml())
                .isEqualTo(wholeReport(table, table).threads(1).build().toHtml());
    }

    @Test
    void aReportCannotTakeBothTablesFromStandardInput() {
        TableSource pipe = TableSource.of(Path.of("-"));
        assertThatThrownBy(wholeReport(pipe, pipe)::build).hasMessageContaining("only one of the two tables");
    }
}
