package dev.compileml4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** No command that writes destroys a file, or passes off a part of its result as the whole. */
@EnabledOnOs(OS.LINUX)
class OutputFaultsTest {
    private static final String EXPORT = "export decision.json --target ";

    private static Workspace space;

    @BeforeAll
    static void prepare(@TempDir Path folder) throws IOException {
        space = Workspace.create(folder);
        for (String input : Workspace.INPUTS) {
            Files.createSymbolicLink(folder.resolve("soft-" + input), Path.of(input));
            Files.createLink(folder.resolve("hard-" + input), folder.resolve(input));
        }
        Files.createSymbolicLink(folder.resolve("here"), Path.of("."));
    }

    /** Each ends in the flag that names its output. */
    static Stream<String> commands() {
        return Stream.of(
                "compile --csv book.csv --model model.json --mode direct --reasons reasons.json --out",
                "sweep --csv book.csv --model model.json --reasons reasons.json --trees 2 --depth 1 --n-bands 3 --out",
                "profile --csv book.csv --y-col bad --out",
                "score decision.json --csv book.csv --out",
                "score decision.json --csv book.csv --out scores.csv --rejects",
                "predict --model model.json --csv book.csv --out",
                "recalibrate decision.json --csv book.csv --y-col bad --out",
                "scorecard decision.json --out",
                EXPORT + "sql --out",
                EXPORT + "cobol --out score.cob --copybook",
                "validate decision.json --csv book.csv --model model.json --out",
                "audit decision.json --decisions log.jsonl --csv book.csv --out",
                "cutoffs decision.json --csv book.csv --out",
                "monitor decision.json --reference book.csv --current book.csv --out",
                "fairness decision.json --csv book.csv --group-col sex --cutoff 500 --out",
                "report decision.json --csv book.csv --model model.json --out",
                "waterfall decision.json --csv book.csv --row 0 --out");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void anInputIsNeverReplacedUnderAnyName(String command) throws IOException {
        for (String input : Workspace.INPUTS.stream().filter(command::contains).toList()) {
            String before = Files.readString(space.folder().resolve(input));
            for (String spelling : List.of("", "soft-", "hard-", "here/./")) {
                assertThat(Run.failing(1, space.arguments(command + " " + spelling + input)))
                        .contains("same file");
            }
            assertThat(space.folder().resolve(input)).hasContent(before);
        }
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aFullDiskIsReportedAndNoOtherOutputAppears(String command) {
        assertThat(Run.failing(1, space.arguments(command + " /dev/full"))).contains("the disk is full");
        assertThat(space.folder().toFile().list())
                .doesNotContain("scores.csv", "score.cob")
                .noneMatch(name -> name.endsWith(".partial"));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aClosedPipeIsAQuietFailure(String command) {
        OutputStream closed = new OutputStream() {
            @Override
            public void write(int oneByte) throws IOException {
                throw new IOException("Broken pipe");
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        String[] arguments = Arrays.stream(space.arguments(command + " -"))
                .map(String::valueOf)
                .toArray(String[]::new);
        assertThat(Main.run(arguments, new Console(closed, err, false))).isOne();
        assertThat(err.toString(UTF_8)).doesNotContain("error");
    }

    @Test
    void aKitReplacesAnEarlierKitButNoFileOfTheUsers(@TempDir Path kit) throws IOException {
        Path readme = Files.writeString(kit.resolve("README.md"), "My project");
        assertThat(Run.failing(1, space.arguments(EXPORT + "sql --parity-kit " + kit + "/.")))
                .contains("README.md", "would be replaced");
        assertThat(readme).hasContent("My project");
        assertThat(kit.toFile().list()).containsExactly("README.md");

        Files.delete(readme);
        for (String target : List.of("sql", "sql", "c", "c --explain")) {
            Run.succeeding(space.arguments(EXPORT + target + " --parity-kit " + kit + "/."));
        }
    }

    @Test
    void aKitAppearsWithItsExportOrNotAtAll(@TempDir Path kit) {
        String command = EXPORT + "c --parity-kit " + kit + "/. --out ";
        assertThat(Run.failing(1, space.arguments(command + "/dev/full"))).contains("the disk is full");
        assertThat(Run.failing(1, space.arguments(command + kit.resolve("expected.txt"))))
                .contains("same file");
        assertThat(kit).isEmptyDirectory();

        Run.succeeding(space.arguments(command + kit.resolve("scorer.c")));
        assertThat(kit.toFile().list()).contains("scorer.c", "expected.txt");
    }
}
