package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompileCommandTest {
    @TempDir
    Path folder;

    @Test
    void aFailureLeavesEveryFileAsItWas() throws IOException {
        Path csv = Files.writeString(folder.resolve("loans.csv"), "x,y\n1,1\n2,2\n");
        Path old = Files.writeString(folder.resolve("old.json"), "old");
        assertThat(Run.failing(1, "compile", "--csv", csv, "--y-col", "y", "--out", old))
                .contains("--bad-value");
        assertThat(Run.failing(1, "compile", "--csv", csv, "--y-col", "y", "--out", csv))
                .contains("same file");
        assertThat(old).hasContent("old");
        assertThat(csv).hasContent("x,y\n1,1\n2,2\n");
    }

    @Test
    void wrongUsageExitsWithTwo() {
        Path out = folder.resolve("a.json");
        assertThat(Run.failing(2, "compile", "--csv", "a.csv", "--out", out)).contains("--y-col");
        for (String mistake : List.of("--trees=0", "--monotone=x=2", "--band-edges=500,400", "--mode=direct")) {
            assertThat(Run.failing(2, "compile", "--csv", "a.csv", "--y-col", "y", mistake, "--out", out))
                    .contains(mistake.substring(0, mistake.indexOf('=')));
        }
        assertThat(Run.failing(2, "sweep", "--csv", "a.csv", "--y-col", "y", "--depth", "1,0"))
                .contains("--depth");
    }

    @Test
    void sweepPrintsARowForEachCombination() {
        Run run = Run.succeeding(
                "sweep",
                "--csv",
                Repository.shared("data/german.csv"),
                "--y-col",
                "default",
                "--bad-value",
                2,
                "--trees",
                "5,50",
                "--depth",
                1,
                "--n-bands",
                "3,4",
                "--format",
                "csv");
        assertThat(run.out().lines().map(line -> line.replaceFirst("^((\\w+,){3}).*", "$1")))
                .containsExactly("max_trees,depth,max_bands,", "5,1,3,", "5,1,4,", "50,1,3,", "50,1,4,");
    }
}
