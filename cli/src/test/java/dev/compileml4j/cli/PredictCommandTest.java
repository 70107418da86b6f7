package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PredictCommandTest {
    @TempDir
    Path folder;

    static Stream<Arguments> cases() throws IOException {
        return Files.readAllLines(Repository.fixture("models/cases.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .map(cells -> Arguments.of(cells[0], cells[2]));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void everyCaseIsReproducedRowForRowOrRefused(String name, String role) throws IOException {
        Object[] command = {"predict", "--model", model(name), "--csv", file(name, "rows.csv")};
        if (role.equals("refuse")) {
            assertThat(Run.failing(1, command)).contains(model(name).toString());
            return;
        }
        List<String> expected = Files.readAllLines(file(name, "expected.csv"));
        List<String> lines = Run.succeeding(command).out().lines().toList();
        assertThat(lines).hasSameSizeAs(expected).startsWith("row,prediction");
        for (int line = 1; line < lines.size(); line++) {
            assertThat(lastNumber(lines.get(line))).isCloseTo(lastNumber(expected.get(line)), within(2e-6));
        }
    }

    @Test
    void aModelWithoutNamesNeverTakesAnIdentifierForAFeature() throws IOException {
        Path model = model("xgb2_no_names");
        Path rows = Files.writeString(folder.resolve("rows.csv"), "ID,a,b,c,d,e,f\nA7,0.5,40000,30,1,0,0.2\n");
        assertThat(Run.failing(1, "predict", "--model", model, "--csv", rows)).contains("by position", "--ignore");
        Run kept = Run.succeeding("predict", "--model", model, "--csv", rows, "--keep", "ID");
        assertThat(kept.out()).startsWith("row,prediction,ID\n0,").endsWith(",A7\n");
        assertThat(kept.err()).contains("in this order");
    }

    @Test
    void aTableWithoutAHeaderDoesNotLoseItsFirstRow() throws IOException {
        Path model = model("xgb2_no_names");
        Path rows = Files.writeString(folder.resolve("rows.csv"), "0.5,40000,30,1,0,0.2\n".repeat(2));
        assertThat(Run.failing(1, "predict", "--model", model, "--csv", rows)).contains("Add a header row");
        Files.writeString(rows, "0,1,2,3,4,5\n0.5,40000,30,1,0,0.2\n");
        assertThat(Run.succeeding("predict", "--model", model, "--csv", rows).out())
                .hasLineCount(2);
    }

    @Test
    void anEmptyRowIsARecordOnlyBetweenRecordsAndNeverSilently() throws IOException {
        String header = Files.readAllLines(file("xgb2_reg_d2", "rows.csv")).get(0);
        Path rows = Files.writeString(
                folder.resolve("rows.csv"), header + "\n" + ",,,,,\n".repeat(2) + "NA,NA,NA,NA,NA,NA\n,,,,,\n");
        Path model = model("xgb2_reg_d2");
        Run run = Run.succeeding("predict", "--model", model, "--csv", rows);
        String gaps = Run.succeeding("predict", "--model", model, "--csv", rows, "--empty-rows", "skip")
                .out()
                .replace("row,prediction\n0", "");
        assertThat(run.out()).isEqualTo("row,prediction\n0" + gaps + "1" + gaps + "2" + gaps);
        assertThat(run.err()).contains("predicted for 2 rows", "from line 2", "skipped 1 row", "from line 5");
        assertThat(Run.succeeding("predict", "--model", model, "--csv", rows, "--empty-rows", "keep")
                        .out())
                .isEqualTo(run.out() + "3" + gaps);
    }

    @Test
    void aBadCellIsNamedAndLeavesNoOutput() throws IOException {
        String header = Files.readAllLines(file("xgb2_reg_d2", "rows.csv")).get(0);
        Path rows = Files.writeString(folder.resolve("rows.csv"), header + "\n1,1,1,1,1,1\n1,lots,1,1,1,1\n");
        Path out = folder.resolve("out.csv");
        assertThat(Run.failing(1, "predict", "--model", model("xgb2_reg_d2"), "--csv", rows, "--out", out))
                .contains("line 3", "lots");
        assertThat(out).doesNotExist();
    }

    @Test
    void badRowsAreSetAsideButNotAllOfThem() throws IOException {
        List<String> clean = Files.readAllLines(file("xgb2_reg_d2", "rows.csv"));
        String bad = clean.get(0) + "\n1,lots,1,1,1,1\n";
        Path rows = Files.writeString(folder.resolve("rows.csv"), bad + clean.get(1) + "\n");
        Path rejects = folder.resolve("rejects.csv");
        Object[] command = {"predict", "--model", model("xgb2_reg_d2"), "--csv", rows, "--rejects", rejects};

        List<String> lines = Run.succeeding(command).out().lines().toList();
        assertThat(lines).hasSize(2).last().asString().startsWith("1,");
        assertThat(lastNumber(lines.get(1)))
                .isCloseTo(
                        lastNumber(Files.readAllLines(file("xgb2_reg_d2", "expected.csv"))
                                .get(1)),
                        within(2e-6));
        assertThat(Files.readString(rejects)).hasLineCount(2).contains("0,2,", "lots");
        Files.writeString(rows, bad);
        assertThat(Run.failing(1, command)).contains("rejected, so there is no result");
    }

    @Test
    void trueAndFalseAreReadOnlyWhereTheModelTellsJustOneFromZero() throws IOException {
        Path saved = Repository.fixture("faults/models/xgb_bool");
        Path model = saved.resolve("model.json");
        List<String> expected = Files.readAllLines(saved.resolve("expected.csv"));
        List<String> lines = Run.succeeding("predict", "--model", model, "--csv", saved.resolve("rows.csv"))
                .out()
                .lines()
                .toList();
        assertThat(lines).hasSameSizeAs(expected);
        for (int line = 1; line < lines.size(); line++) {
            assertThat(lastNumber(lines.get(line))).isCloseTo(lastNumber(expected.get(line)), within(2e-6));
        }
        Path rows = Files.writeString(folder.resolve("rows.csv"), "a,b,c\nTrue,0.5,True\n");
        assertThat(Run.failing(1, "predict", "--model", model, "--csv", rows)).contains("column \"a\"", "not a number");
    }

    private static double lastNumber(String line) {
        return Double.parseDouble(line.substring(line.lastIndexOf(',') + 1));
    }

    private static Path file(String name, String file) {
        return Repository.fixture("models/" + name).resolve(file);
    }

    private static Path model(String name) throws IOException {
        try (Stream<Path> files = Files.list(Repository.fixture("models/" + name))) {
            return files.filter(file -> file.getFileName().toString().startsWith("model."))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
