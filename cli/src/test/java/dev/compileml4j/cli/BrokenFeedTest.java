package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BrokenFeedTest {
    private static final List<String> COLUMNS = List.of("util", "rate", "job", "arrears", "bad");

    @TempDir
    static Path folder;

    private static Path artifact;

    /** Arrears are missing in seven rows of ten. */
    private static List<String[]> book(int rows, long seed) {
        Random random = new Random(seed);
        List<String[]> book = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            int util = 10 + random.nextInt(90);
            int rate = 3 + random.nextInt(25);
            int job = random.nextInt(3);
            int arrears = random.nextInt(10) < 7 ? 0 : 1 + random.nextInt(9);
            boolean bad = util / 30.0 + rate / 8.0 + job + arrears / 3.0 + random.nextGaussian() > 6;
            book.add(new String[] {
                "0." + util,
                rate + "%",
                List.of("clerk", "cook", "driver").get(job),
                arrears == 0 ? "" : "" + arrears,
                bad ? "1" : "0"
            });
        }
        return book;
    }

    private static Path saved(List<String[]> book) throws IOException {
        List<String> lines = new ArrayList<>(List.of(String.join(",", COLUMNS)));
        book.forEach(row -> lines.add(String.join(",", row)));
        return Files.write(Files.createTempFile(folder, "book", ".csv"), lines);
    }

    /** A new book in which the first rows of one column have another cell. */
    private static Path changed(int rows, int changedRows, String column, String cell) throws IOException {
        List<String[]> book = book(rows, 2);
        book.subList(0, changedRows).forEach(row -> row[COLUMNS.indexOf(column)] = cell);
        return saved(book);
    }

    @BeforeAll
    static void compile() throws IOException {
        artifact = folder.resolve("decision.json");
        Run.succeeding("compile", "--csv", saved(book(600, 1)), "--y-col", "bad", "--depth", 1, "--out", artifact);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.99, 0.1})
    void anEndOfTheRangeThatPassedThroughAFloatIsNoBrokenFeed(double end) throws IOException {
        double outside = end > 0.5 ? (double) (float) end : Math.nextDown(end);
        Path table = changed(200, 200, "util", Double.toString(outside));

        assertThat(Run.succeeding("score", artifact, "--csv", table).err()).isEmpty();
        assertThat(Run.succeeding("monitor", artifact, "--current", table).out())
                .contains("\"broken_feed\": []");
    }

    @ParameterizedTest
    @CsvSource({
        "util, '', 200 of 200 rows (100%) had no value",
        "util, 19, outside the training range of 0.1 to 0.99",
        "rate, 0.19, as if a fraction",
        "job, CLK, '\"CLK\" on line 2'",
        "arrears, '', 200 of 200 rows (100%) had no value"
    })
    void aBrokenColumnRefusesTheTableUntilItIsAccepted(String column, String cell, String words) throws IOException {
        Path table = changed(200, 200, column, cell);
        Run refused = Run.of("score", artifact, "--csv", table);
        assertThat(refused.exitCode()).isOne();
        assertThat(refused.out()).isEmpty();
        assertThat(refused.err()).contains("column \"" + column + "\"", words, "--accept-shift " + column);

        Path out = folder.resolve("refused.csv");
        Run.failing(1, "score", artifact, "--csv", table, "--out", out, "--accept-shift", "bad");
        Run.failing(1, "encode", artifact, "--csv", table, "--out", out);
        Run.failing(1, "recalibrate", artifact, "--csv", table, "--y-col", "bad", "--out", out);
        assertThat(out).doesNotExist();

        Run accepted = Run.succeeding("score", artifact, "--csv", table, "--accept-shift", column);
        assertThat(accepted.out()).hasLineCount(201);
        assertThat(accepted.err()).contains(words);
    }

    @Test
    void soundTablesAreNeverRefusedWhateverTheirSize() throws IOException {
        for (int rows : new int[] {1, 5, 30, 31, 60, 1000}) {
            Run.succeeding("score", artifact, "--csv", saved(book(rows, rows)));
        }
    }

    @Test
    void aFewRowsOrAMinorityAreScoredAndMarked() throws IOException {
        Run few = Run.succeeding("score", artifact, "--csv", changed(10, 10, "util", "19"));
        assertThat(few.err()).contains("10 of 10 rows", "outside the training range");
        assertThat(few.out().lines().findFirst().orElseThrow())
                .endsWith("missing_inputs,unseen_categories,out_of_range");
        assertThat(few.out().lines().skip(1)).allMatch(line -> line.matches(".*,(arrears)?,,util"));
        assertThat(Run.succeeding("score", artifact, "--csv", changed(200, 80, "job", "pilot"))
                        .err())
                .contains("80 of 200 rows");
    }

    @Test
    void theWholeTableIsJudgedAndNotItsStart() throws IOException {
        Run.succeeding("score", artifact, "--csv", changed(25_000, 11_000, "util", ""), "--no-explain");
    }

    @Test
    void aMisspeltColumnAcceptsNothing() throws IOException {
        assertThat(Run.failing(1, "score", artifact, "--csv", saved(book(5, 1)), "--accept-shift", "utl"))
                .contains("--accept-shift", "Did you mean \"util\"?");
    }

    @Test
    void anArtifactOfEncodingOneRefusesAnEmptyColumnToo() throws IOException {
        Path table = Files.writeString(
                folder.resolve("stored.csv"),
                "income,util,balance,home,city,owner,edu\n" + "7837,,5,own,Köln,f,2\n".repeat(60));
        assertThat(Run.failing(1, "score", Repository.fixture("faults/records/lender.json"), "--csv", table))
                .contains("\"util\"", "no value");
    }
}
