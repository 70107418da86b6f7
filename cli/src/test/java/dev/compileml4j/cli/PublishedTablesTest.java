package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables as databases, R and spreadsheets write them give the results of their bare records. */
class PublishedTablesTest {
    private static final Path EXPORTS = Repository.fixture("faults/records/exports");
    private static final Path TRAINING = Repository.fixture("faults/training");
    private static final Path LENDER = Repository.fixture("faults/records/lender.json");

    @TempDir
    Path folder;

    private static Object[] score(Path table, Object... flags) {
        return Stream.concat(Stream.of("score", LENDER, "--csv", table), Stream.of(flags))
                .toArray();
    }

    private static Object[] compile(Path table, Object... flags) {
        return Stream.concat(
                        Stream.of("compile", "--csv", table, "--y-col", "bad", "--trees", 2, "--out", "-"),
                        Stream.of(flags))
                .toArray();
    }

    private Path saved(List<String> lines) throws IOException {
        return Files.write(folder.resolve("clean.csv"), lines);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            totals.csv  | 0 | 3  | left out 2 lines below the records: line 4 "Total 15674 0.38 -4699.98", line 5 "Source: risk mart"
            sqlplus.csv | 1 | 62 | left out 1 line below the records: line 64 "60 rows selected."
            """)
    void onlyTheRecordsAreScored(String name, int from, int to, String note) throws IOException {
        Path export = EXPORTS.resolve(name);
        String clean = Run.succeeding(score(saved(Files.readAllLines(export).subList(from, to))))
                .out();
        assertThat(clean).hasLineCount(to - from);
        for (int threads : new int[] {1, 3}) {
            Run run = Run.succeeding(score(export, "--threads", threads));
            assertThat(run.out()).isEqualTo(clean);
            assertThat(run.err()).contains(note);
        }
    }

    @Test
    void mysqlsNullIsMissing() throws IOException {
        Path export = EXPORTS.resolve("mysql.tsv");
        assertThat(export).content().contains("\t\\N");
        Path clean = saved(Files.readAllLines(export).stream()
                .map(line -> line.replace("\\N", ""))
                .toList());
        assertThat(Run.succeeding(score(export)).out())
                .hasLineCount(61)
                .isEqualTo(Run.succeeding(score(clean)).out());
    }

    @Test
    void rowNamesShiftNoColumn() throws IOException {
        Path export = EXPORTS.resolve("rtable.tsv");
        Path clean = saved(Files.readAllLines(export).stream()
                .map(line -> line.replaceFirst("^\"\\d+\"\t", ""))
                .toList());
        Run run = Run.succeeding(score(export, "--keep", "id"));
        assertThat(run.err()).contains("row names");
        assertThat(run.out())
                .hasLineCount(61)
                .isEqualTo(Run.succeeding(score(clean, "--keep", "id")).out());
    }

    @Test
    void aLoneQuoteIsRefusedEvenWhereBadRowsAreSetAside() {
        assertThat(Run.failing(1, score(EXPORTS.resolve("lone-quotes.tsv"), "--rejects", folder.resolve("bad.csv"))))
                .contains("line 5: the quote that opens cell 10 swallows the next 12 lines");
    }

    @Test
    void aWrongEncodingIsNamedAsTheCause() {
        Path unmarked = EXPORTS.resolve("utf16le.txt");
        assertThat(Run.failing(1, score(unmarked, "--encoding", "UTF-16")))
                .contains("--encoding UTF-16LE")
                .doesNotContain("--delimiter");
        assertThat(Run.succeeding(score(unmarked, "--encoding", "UTF-16LE")).out())
                .hasLineCount(61);
        Path marked = Repository.fixture("faults/records/label-spellings/bom.csv");
        assertThat(Run.failing(1, score(marked, "--encoding", "windows-1252")))
                .contains("byte-order mark says that it is UTF-8");
    }

    @ParameterizedTest
    @CsvSource({"zero, 0", "missing, NA"})
    void aDashMeansWhatTheFlagSays(String meaning, String cell) throws IOException {
        String record = "income,util,balance,home,city,owner,edu\n%s,0.19,10,own,Z\u00fcrich,False,2";
        Path dashed = Files.writeString(folder.resolve("dashed.csv"), record.formatted("-"));
        assertThat(Run.failing(1, score(dashed))).contains("--dash zero", "--dash missing");
        assertThat(Run.succeeding(score(dashed, "--dash", meaning)).out())
                .isEqualTo(Run.succeeding(score(saved(List.of(record.formatted(cell)))))
                        .out());
    }

    @Test
    void aFooterChangesNoArtifact() throws IOException {
        Path export = TRAINING.resolve("footer.csv");
        Run run = Run.succeeding(compile(export));
        assertThat(run.err()).contains("line 205 \"Total amount funded: 123456\"");
        assertThat(run.out())
                .isEqualTo(
                        Run.succeeding(compile(saved(Files.readAllLines(export).subList(1, 202))))
                                .out());
    }

    @Test
    void aTableWithNoHeaderIsGivenNames() throws IOException {
        Path bare = TRAINING.resolve("no-header.txt");
        assertThat(Run.failing(1, compile(bare))).contains("line 1: the table has no header", "6 columns", "--names");
        Path headed = saved(Stream.concat(Stream.of("a|b|c|d|e|bad"), Files.readAllLines(bare).stream())
                .toList());
        assertThat(Run.succeeding(compile(bare, "--names", "a,b,c,d,e,bad")).out())
                .isEqualTo(Run.succeeding(compile(headed)).out());
        assertThat(Run.failing(1, compile(headed, "--names", "p,q,r,s,t,bad")))
                .contains("--names is for a table without a header");
    }
}
