package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.logging.log4j.LogManager;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands on one table, as the programs of {@code fixtures/tables} wrote it. */
class WorkbooksAndJsonLinesIT {
    private static final String TRAINING = " --y-col status --date-col applied_on --ignore id --trees 10";

    private static Workspace space;

    @BeforeAll
    static void prepare(@TempDir Path folder) throws IOException {
        space = new Workspace(folder);
        try (Stream<Path> files = Files.list(Repository.fixture("tables"))) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        out("compile --data loans.csv --out decision.json" + TRAINING);
        out("score decision.json --data loans.csv --out payloads.jsonl");

        // The second sheet has errors in a number and in a category.
        try (XSSFWorkbook book = new XSSFWorkbook(Files.newInputStream(folder.resolve("openpyxl.xlsx")));
                OutputStream file = Files.newOutputStream(folder.resolve("two.xlsx"))) {
            var june = book.cloneSheet(0, "June");
            june.getRow(4).getCell(2).setCellErrorValue(FormulaError.DIV0);
            june.getRow(6).createCell(5).setCellErrorValue(FormulaError.REF);
            book.write(file);
        }
        List<String> lines = new ArrayList<>(Files.readAllLines(folder.resolve("loans.csv")));
        lines.remove(6);
        lines.remove(4);
        Files.write(folder.resolve("june.csv"), lines);
    }

    private static String out(String command) {
        return Run.succeeding(space.arguments(command)).out();
    }

    private static String refusal(int exitCode, String command) {
        return Run.failing(exitCode, space.arguments(command));
    }

    @ParameterizedTest
    @ValueSource(strings = {"openpyxl.xlsx", "xlsxwriter.xlsx", "libreoffice.xlsx", "duckdb.jsonl"})
    void eachGivesTheArtifactAndTheDecisionsOfTheCsv(String file) {
        out("compile --out again.json --data " + file + TRAINING);
        assertThat(space.folder().resolve("again.json"))
                .hasSameBinaryContentAs(space.folder().resolve("decision.json"));
        String score = "score decision.json --keep id,applied_on --data ";
        assertThat(out(score + file)).hasLineCount(241).isEqualTo(out(score + "loans.csv"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "profile --data TABLE --y-col status --ignore id,applied_on --format csv",
                "encode decision.json --data TABLE",
                "recalibrate decision.json --data TABLE --y-col status --out -",
                "policy decision.json --data TABLE --approval-rate 70% --out -",
                "cutoffs decision.json --data TABLE --y-col status --exposure-col income",
                "validate decision.json --data TABLE --y-col status",
                "backtest decision.json --data TABLE --y-col status --later TABLE --id-col id",
                "compare decision.json decision.json --data TABLE --y-col status",
                "audit decision.json --decisions payloads.jsonl --data TABLE",
                "monitor decision.json --reference TABLE --current TABLE --y-col status --period-col applied_on",
                "fairness decision.json --data TABLE --group-col home --cutoff 400",
                "waterfall decision.json --data TABLE --row 239"
            })
    void everyCommandReadsThem(String command) {
        Run csv = space.run(command.replace("TABLE", "loans.csv"));
        assertThat(csv.out()).as(csv.err()).isNotEmpty();
        for (String file : List.of("openpyxl.xlsx", "duckdb.jsonl")) {
            Run other = space.run(command.replace("TABLE", file));
            assertThat(other.out().replace(file, "loans.csv")).as(other.err()).isEqualTo(csv.out());
        }
    }

    /** The saved sheet shows 10.9% where the workbook stores 0.1085. */
    @Test
    void aPercentIsOnTheScaleOfTheSheetsOwnCsv() {
        out("compile --data libreoffice-as-shown.csv --y-col status --only rate,income --trees 10 --out shown.json");
        assertThat(out("encode shown.json --data libreoffice.xlsx")
                        .lines()
                        .skip(1)
                        .findFirst()
                        .orElseThrow())
                .contains("10.85", "2368.25");
    }

    @Test
    void aModelOfFractionsRefusesPercents() throws IOException {
        String fractions = Files.readString(space.folder().resolve("loans.csv")).replace("%", "e-2");
        Files.writeString(space.folder().resolve("fractions.csv"), fractions);
        out("compile --data fractions.csv --y-col status --only rate --trees 10 --out fractions.json");
        assertThat(refusal(1, "score fractions.json --data openpyxl.xlsx")).contains("\"10.85%\" has the unit \"%\"");
    }

    @Test
    void formulasThatWereNeverCalculatedAreNotLearntFromOrSetAside() {
        for (String rejects : List.of("", " --rejects bad.csv")) {
            assertThat(refusal(1, "compile --data uncalculated.xlsx --out no.json" + TRAINING + rejects))
                    .contains(
                            "sheet \"Loans\", line 6: column \"spare\": \"=E6-F6\" is a formula that was never",
                            "240 of 240");
        }
    }

    @Test
    void anErrorIsABadRowAmongNumbersAndAmongLabels() throws IOException {
        String june = " --data two.xlsx --sheet June";
        assertThat(refusal(1, "compile --out no.json" + june + TRAINING))
                .contains("line 5", "#DIV/0!", "line 7", "#REF!", "--rejects");
        assertThat(out("compile --out - --rejects bad.csv" + june + TRAINING))
                .isEqualTo(out("compile --out - --data june.csv" + TRAINING));
        out("score decision.json --rejects bad.csv" + june);
        assertThat(Files.readAllLines(space.folder().resolve("bad.csv")))
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("row,line,cause,id,"),
                        line -> assertThat(line).startsWith("3,5,").contains("formula's error"),
                        line -> assertThat(line).startsWith("5,7,").contains("formula's error"));
    }

    @Test
    void twoTablesMayBeTwoSheetsOfOneWorkbook() throws IOException {
        String monitor = "monitor decision.json --reference two.xlsx --current two.xlsx --rejects bad.csv";
        assertThat(refusal(1, monitor)).contains("\"Loans\", \"June\"", "--sheet");
        assertThat(refusal(2, monitor + " --sheet Loans --sheet June")).contains("current:June");
        assertThat(refusal(2, monitor + " --sheet later:June")).contains("no table was given with --later");
        var drift = TestJson.parse(out(monitor + " --sheet Loans --sheet current:June"));
        assertThat(drift.at("/reference/rows").asInt()).isEqualTo(240);
        assertThat(drift.at("/current/rows").asInt()).isEqualTo(238);
        assertThat(Files.readAllLines(space.folder().resolve("bad.csv")).get(1)).contains("two.xlsx[June],3,5,");
    }

    @Test
    void theWorkbooksLibraryPrintsNothingOfItsOwn() {
        assertThat(LogManager.getLogger(XSSFWorkbook.class).isFatalEnabled()).isFalse();
    }

    @Test
    void helpGivesTheGeneralNameFirst() {
        assertThat(out("score --help")).contains("--data, --csv=FILE");
        assertThat(out("predict --help")).contains("compileml predict --model FILE --data FILE");
    }

    @Test
    void aLogIsToldFromATableOfRecords() {
        assertThat(out("monitor decision.json --current payloads.jsonl"))
                .isEqualTo(out("monitor decision.json --decisions payloads.jsonl"));
        assertThat(refusal(1, "monitor decision.json --decisions duckdb.jsonl")).contains("line 1", "not a decision");
        assertThat(space.run("audit decision.json --decisions duckdb.jsonl").exitCode())
                .isEqualTo(1);
        assertThat(refusal(1, "score decision.json --data payloads.jsonl")).contains("no column");
    }
}
