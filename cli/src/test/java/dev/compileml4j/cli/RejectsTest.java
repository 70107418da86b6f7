package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every command that reads a table can set its bad rows aside. */
class RejectsTest {
    private static final String BOOK = Workspace.book();
    private static final String HEADER = BOOK.lines().findFirst().orElseThrow();
    private static final String TYPO = "x1,O.5,5O,3O,l,l,O.2,own,F,1.5,0.5,1\n";
    private static final String RAGGED = "x2,0.5,52,000,30,1,-1,0.2,own,F,1.5,0.5,1\n";
    private static final String TRAINING = " --csv t.csv --trees 2 --depth 1 --ignore id,sex,";
    private static final String SCORE = "score decision.json --csv t.csv";

    private static Workspace space;

    @BeforeAll
    static void prepare(@TempDir Path folder) throws IOException {
        space = Workspace.create(folder);
    }

    @BeforeEach
    void twoBadRows() throws IOException {
        write("t.csv", BOOK.replace("\n005,", "\n" + TYPO + RAGGED + "005,"));
        write("bad.csv", "from an earlier run");
    }

    static Stream<String> commands() {
        return Stream.of(
                SCORE,
                "compile" + TRAINING + "weight,teacher --y-col bad --out -",
                "sweep" + TRAINING + "weight,teacher --y-col bad --n-bands 3",
                "profile --csv t.csv --y-col bad --ignore id",
                "predict --model model.json --csv t.csv",
                "recalibrate decision.json --csv t.csv --y-col bad --out -",
                "encode decision.json --csv t.csv",
                "validate decision.json --csv t.csv --y-col bad",
                "cutoffs decision.json --csv t.csv --y-col bad",
                "fairness decision.json --csv t.csv --group-col sex --cutoff 500 --y-col bad",
                "report decision.json --csv t.csv --y-col bad --group-col sex --cutoff 500 --out -");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void eachBadRowIsListedOnce(String command) throws IOException {
        Run run = space.run(command + " --rejects bad.csv");
        assertThat(run.out()).as(run.err()).isNotEmpty();
        assertThat(run.err()).contains("rejected 2 of 82 rows", "bad.csv");
        List<String> lines = lines("bad.csv");
        assertThat(lines).hasSize(3).startsWith("row,line,cause," + HEADER);
        assertThat(lines.get(1)).startsWith("5,7,").contains("is not a number").endsWith(TYPO.strip());
        assertThat(lines.get(2)).startsWith("6,8,").contains("ragged row").endsWith(RAGGED.strip());
    }

    @ParameterizedTest
    @MethodSource("commands")
    void rejectingEveryRowIsAFailureThatListsThem(String command) throws IOException {
        write("t.csv", HEADER + "\n" + RAGGED + RAGGED);
        Run run = space.run(command + " --rejects bad.csv");
        assertThat(run.exitCode()).as(run.err()).isOne();
        assertThat(run.err()).contains("all 2 rows were rejected", "line 2");
        assertThat(lines("bad.csv")).hasSize(3);
    }

    @Test
    void anAuditSetsAsideTheRowsThatScoreDid() throws IOException {
        Run.succeeding(space.arguments(SCORE + " --rejects first.csv --out kept.jsonl"));
        Run.succeeding(space.arguments("audit decision.json --decisions kept.jsonl --csv t.csv --rejects bad.csv"));
        assertThat(lines("bad.csv")).hasSize(3).isEqualTo(lines("first.csv"));
    }

    @Test
    void aSoundTableLeavesOnlyTheHeader() throws IOException {
        Run.succeeding(space.arguments("score decision.json --csv book.csv --rejects bad.csv"));
        assertThat(lines("bad.csv")).containsExactly("row,line,cause," + HEADER);
    }

    @Test
    void aRunThatFailsLeavesTheOldFile() throws IOException {
        write("t.csv", BOOK + TYPO + BOOK.substring(HEADER.length()).repeat(130) + "\"never closed");
        assertThat(Run.failing(1, space.arguments(SCORE + " --rejects bad.csv --out never.csv")))
                .contains("unclosed quote");
        assertThat(lines("bad.csv")).containsExactly("from an earlier run");
        assertThat(space.folder().resolve("never.csv")).doesNotExist();
    }

    @Test
    void twoTablesAreToldApart() throws IOException {
        write("now.csv", (BOOK + TYPO).replace("\n", ",more\n"));
        Run run = space.run("monitor decision.json --reference t.csv --current now.csv --rejects bad.csv");
        List<String> lines = lines("bad.csv");
        assertThat(lines).as(run.err()).hasSize(4).startsWith("table,row,line,cause,record");
        assertThat(lines).anySatisfy(line -> assertThat(line).contains("t.csv,6,8,", "ragged row"));
        assertThat(lines)
                .anySatisfy(
                        line -> assertThat(line).contains("now.csv,80,82,").endsWith(",\"" + TYPO.strip() + ",more\""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                SCORE + " --rejects decision.json",
                SCORE + " --out new.csv --rejects new.csv",
                "compile --csv t.csv --y-col bad --out new.json --rejects t.csv",
                "compile --csv t.csv --y-col bad --out new.json --rejects new.json",
                "compile --csv t.csv --y-col bad --out new.json --reasons reasons.json --rejects reasons.json",
                "predict --model model.json --csv t.csv --rejects model.json",
                "audit decision.json --decisions log.jsonl --csv t.csv --rejects log.jsonl",
                "monitor decision.json --reference book.csv --current t.csv --rejects book.csv"
            })
    void itIsNeverAnotherFileOfTheCommand(String command) {
        assertThat(Run.failing(1, space.arguments(command))).contains("same file");
    }

    @Test
    void itNeedsATableAndAPlaceOfItsOwn() {
        assertThat(Run.failing(2, space.arguments("audit decision.json --decisions log.jsonl --rejects bad.csv")))
                .contains("--rejects needs --data");
        assertThat(Run.failing(2, space.arguments("validate decision.json --csv t.csv --rejects -")))
                .contains("standard output");
    }

    private static void write(String name, String text) throws IOException {
        Files.writeString(space.folder().resolve(name), text);
    }

    private static List<String> lines(String name) throws IOException {
        return Files.readAllLines(space.folder().resolve(name));
    }
}
