package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.ConformanceCase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The export command for C, Java and COBOL. */
class ExportProgramTest {
    private static final Path TYPICAL = new ConformanceCase("typical").artifact();

    @TempDir
    Path folder;

    @Test
    void writesTheSubprogramAndItsCopybook() throws IOException {
        Path source = folder.resolve("RISK.cob");
        Path copybook = folder.resolve("RISK.cpy");
        Run.succeeding(
                "export",
                TYPICAL,
                "--target",
                "cobol",
                "--program-id",
                "RISK",
                "--explain",
                "--top-k",
                2,
                "--out",
                source,
                "--copybook",
                copybook);
        assertThat(copybook).content().contains("CML-REASON-CODE");
        assertThat(source)
                .content()
                .contains("PROGRAM-ID. 'RISK'.", "UNTIL W-AT > 2 OR W-BEST = 0", Files.readString(copybook));
    }

    @Test
    void writesAHeaderForCAlone() throws IOException {
        Path header = folder.resolve("scorer.h");
        String source = Run.succeeding("export", TYPICAL, "--target", "c", "--header", header)
                .out();
        assertThat(header).content().contains("scorer_decide_inputs").doesNotContain("BASE_MICRO");
        assertThat(source).contains(Files.readString(header));
        assertThat(Run.failing(2, "export", TYPICAL, "--target", "cobol", "--header", header))
                .contains("--header is for --target c");
    }

    @Test
    void warnsOfAProgramNameThatZosWouldCut() {
        assertThat(Run.succeeding("export", TYPICAL, "--target", "cobol", "--program-id", "RETAILRISK")
                        .err())
                .contains("linked as RETAILRI ");
    }

    @Test
    void theDriverIsAddedOnlyOnRequest() {
        assertThat(Run.succeeding("export", TYPICAL, "--target", "c").out()).doesNotContain("int main(");
        assertThat(Run.succeeding("export", TYPICAL, "--target", "c", "--driver")
                        .out())
                .contains("int main(");
    }

    @Test
    void warnsOfAJavaFileThatCannotHoldItsClass() {
        assertThat(Run.succeeding("export", TYPICAL, "--target", "java", "--out", folder.resolve("Model.java"))
                        .err())
                .contains("Scorer.java");
    }

    @Test
    void aRefusalExitsWithTwoAndLeavesTheOldFile() throws IOException {
        Path out = Files.writeString(folder.resolve("scorer.c"), "old");
        Path deep = new ConformanceCase("depth-3-residual").artifact();
        assertThat(Run.failing(2, "export", deep, "--target", "c", "--explain", "--out", out))
                .contains("EXPLAIN_NOT_EXACT");
        assertThat(Run.failing(2, "export", TYPICAL, "--target", "c", "--top-k", 2, "--out", out))
                .contains("--top-k needs --explain");
        assertThat(Run.failing(2, "export", TYPICAL, "--target", "c", "--parity-kit", out))
                .contains("needs a directory");
        assertThat(Run.failing(
                        1,
                        "export",
                        TYPICAL,
                        "--target",
                        "cobol",
                        "--out",
                        out,
                        "--copybook",
                        folder.resolve("no/x.cpy")))
                .contains("x.cpy", "folder");
        assertThat(Run.failing(1, "export", TYPICAL, "--target", "cobol", "--out", out, "--copybook", out))
                .contains("is the same file as");
        assertThat(out).hasContent("old");
    }
}
