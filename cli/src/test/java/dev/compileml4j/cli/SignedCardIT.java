package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles a book with gaps, a special code, a pair and weights, and checks its card from the CSV alone. */
class SignedCardIT {
    private static final int ROWS = 4000;
    private static final List<String> HOMES = List.of("own", "mortgage", "rent", "parents");

    @TempDir
    Path folder;

    private final List<Map<String, String>> book = new ArrayList<>();
    private Path table;
    private Path artifact;
    private String summary;

    @BeforeEach
    void writeTheBook() throws IOException {
        Random random = new Random(5);
        StringBuilder csv = new StringBuilder("bureau,income,home,w,bad\n");
        for (int row = 0; row < ROWS; row++) {
            int bureau = row % 10 == 0 ? -9 : 500 + random.nextInt(300);
            int income = 10 + random.nextInt(90);
            boolean gap = row % 7 == 0;
            int home = random.nextInt(HOMES.size());
            double logOdds = (bureau < 0 ? 0.5 : (600 - bureau) / 120.0)
                    + (gap ? -2 : (55 - income) / 60.0)
                    + 0.3 * home
                    + (!gap && income < 40 && home > 1 ? 1.5 : 0)
                    - 1.3;
            List<String> cells = List.of(
                    "" + bureau,
                    gap ? "" : "" + income,
                    row < 3 ? "boat" : HOMES.get(home),
                    "" + (1 + row % 3),
                    random.nextDouble() < 1 / (1 + Math.exp(-logOdds)) ? "1" : "0");
            book.add(Map.of(
                    "bureau",
                    cells.get(0),
                    "income",
                    cells.get(1),
                    "home",
                    cells.get(2),
                    "w",
                    cells.get(3),
                    "bad",
                    cells.get(4)));
            csv.append(String.join(",", cells)).append('\n');
        }
        table = Files.writeString(folder.resolve("book.csv"), csv);
        artifact = folder.resolve("card.json");
    }

    @Test
    void wholePointsAddUpToEveryDecisionAndEachLineHasItsRows() throws IOException {
        List<NamedCsvRecord> card = compile("""
                pairs: [[income, home]]
                columns:
                  bureau: {special: {-9: no file}}
                """);

        assertAddsUp(card);
        assertThat(card).anyMatch(line -> line.getField("table").equals("pair"));
        for (NamedCsvRecord line : card.subList(1, card.size())) {
            List<Map<String, String>> rows =
                    book.stream().filter(row -> holds(line, row)).toList();
            assertThat(line.getField("rows")).isEqualTo("" + rows.size());
            if (!line.getField("bad_rate").isEmpty()) {
                double bad = weight(rows, "1");
                double good = weight(rows, "0");
                assertThat(Double.parseDouble(line.getField("bad_rate"))).isCloseTo(bad / (bad + good), within(1e-6));
                assertThat(Double.parseDouble(line.getField("woe")))
                        .isCloseTo(Math.log(good / weight(book, "0") / (bad / weight(book, "1"))), within(1e-3));
            }
        }
        assertThat(lines(card, "bureau", "bad_rate"))
                .filteredOn(rate -> !rate.isEmpty())
                .hasSizeGreaterThan(3);
        // The three who live on a boat take one other line with them.
        assertThat(lines(card, "home", "withheld")).filteredOn("yes"::equals).hasSize(2);
        assertThat(summary)
                .contains("income missing (572 rows) scores better than every real value")
                .doesNotContain("bureau = -9");
    }

    @Test
    void pointsThatWereTypedAreShownAsTyped() throws IOException {
        List<NamedCsvRecord> card = compile("""
                columns:
                  bureau:
                    display_name: Bureau score
                    special: {-9: no file}
                    cuts: [580, 640, 700, 760]
                    points: [0, 15, 15, 40, 35]
                  home:
                    groups: [[own], [mortgage], [rent, parents]]
                    points: [20, 20, -3]
                """);

        assertAddsUp(card);
        assertThat(lines(card, "bureau", "up_to")).startsWith("580", "640", "700", "760", "");
        assertThat(lines(card, "bureau", "points")).startsWith("0", "15", "15", "40", "35");
        assertThat(lines(card, "bureau", "set_by_hand"))
                .containsExactly("points", "points", "points", "points", "points", "", "");
        assertThat(lines(card, "home", "points").subList(0, 3)).containsExactlyInAnyOrder("20", "20", "-3");
        assertThat(summary).contains("bureau turns:");
        assertThat(Run.succeeding("scorecard", artifact).out())
                .contains(
                        "### Bureau score (IV ",
                        "| exactly -9 (no file) | 400 |",
                        "50 to 1 at 600 points, and double every 20");
    }

    private List<NamedCsvRecord> compile(String recipe) throws IOException {
        Path file = Files.writeString(folder.resolve("recipe.yaml"), "style: scorecard\n" + recipe);
        Run run = Run.succeeding(
                "compile", "--csv", table, "--y-col", "bad", "--weight-col", "w", "--recipe", file, "--out", artifact);
        summary = run.out() + run.err();
        return read(Run.succeeding("scorecard", artifact, "--format", "csv").out());
    }

    private void assertAddsUp(List<NamedCsvRecord> card) {
        List<NamedCsvRecord> decisions =
                read(Run.succeeding("score", artifact, "--csv", table).out());
        assertThat(decisions).hasSize(ROWS);
        for (int index = 0; index < ROWS; index++) {
            Map<String, String> row = book.get(index);
            long points = card.stream()
                    .filter(line -> holds(line, row))
                    .mapToLong(line -> Long.parseLong(line.getField("points")))
                    .sum();
            assertThat(points).isEqualTo(Long.parseLong(decisions.get(index).getField("points")));
        }
    }

    private static boolean holds(NamedCsvRecord line, Map<String, String> row) {
        return Stream.of("", "_2").allMatch(side -> {
            String cell = row.get(line.getField("column" + side));
            if (cell == null) {
                return true;
            }
            if (cell.isEmpty() || cell.equals("boat")) {
                return line.getField((cell.isEmpty() ? "missing" : "otherwise") + side)
                        .equals("yes");
            }
            if (cell.equals("-9") || HOMES.contains(cell)) {
                return line.getField("values" + side).contains(HOMES.contains(cell) ? '"' + cell + '"' : cell);
            }
            String above = line.getField("above" + side);
            String upTo = line.getField("up_to" + side);
            return line.getField("kind" + side).equals("range")
                    && (above.isEmpty() || Double.parseDouble(cell) > Double.parseDouble(above))
                    && (upTo.isEmpty() || Double.parseDouble(cell) <= Double.parseDouble(upTo));
        });
    }

    private static List<String> lines(List<NamedCsvRecord> card, String column, String field) {
        return card.stream()
                .filter(line -> line.getField("table").equals("feature")
                        && line.getField("column").equals(column))
                .map(line -> line.getField(field))
                .toList();
    }

    private static double weight(List<Map<String, String>> rows, String outcome) {
        return rows.stream()
                .filter(row -> row.get("bad").equals(outcome))
                .mapToDouble(row -> Double.parseDouble(row.get("w")))
                .sum();
    }

    private static List<NamedCsvRecord> read(String csv) {
        return CsvReader.builder().ofNamedCsvRecord(csv).stream().toList();
    }
}
