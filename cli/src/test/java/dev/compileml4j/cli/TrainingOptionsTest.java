package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.InputColumn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The flags that say how a training table's columns are read. */
class TrainingOptionsTest {
    @TempDir
    Path folder;

    private Object[] arguments(String command, String flags, String... moreRows) throws IOException {
        Random random = new Random(2);
        List<String> lines = new ArrayList<>(List.of("bureau,late,vintage,bad"));
        for (int row = 0; row < 300; row++) {
            int bureau = row % 10 == 0 ? -9 : 500 + random.nextInt(300);
            int late = random.nextInt(4);
            int month = 1 + random.nextInt(3);
            boolean bad = late + month + (bureau < 650 ? 2 : 0) + random.nextGaussian() > 5.5;
            lines.add(bureau + "," + late + ",2022-0" + month + "," + bad);
        }
        lines.addAll(100, List.of(moreRows));
        Path csv = Files.write(folder.resolve("book.csv"), lines);
        List<Object> arguments =
                new ArrayList<>(List.of(command, "--csv", csv, "--y-col", "bad", "--depth", 1, "--trees", 20));
        arguments.addAll(List.of("--out", folder.resolve("out")));
        for (String flag : flags.split(" ", -1)) {
            arguments.add(flag.endsWith(".csv") ? folder.resolve(flag) : flag);
        }
        return arguments.toArray();
    }

    private List<InputColumn> inputs(String flags) throws IOException {
        Run.succeeding(arguments("compile", flags));
        return Artifact.load(folder.resolve("out")).inputs();
    }

    @Test
    void aCodeBelongsToTheLastColumnNamedInItsList() throws IOException {
        assertThat(inputs("--special-values bureau=0,-9,late=-1"))
                .map(InputColumn::specialValues)
                .containsExactly(List.of(-9.0, 0.0), List.of(-1.0));
        assertThat(inputs("--special-values late=3 --special-values -9,-8"))
                .map(InputColumn::specialValues)
                .containsExactly(List.of(-9.0, -8.0), List.of(-9.0, -8.0, 3.0));
    }

    @Test
    void aMistakenListIsWrongUsage() throws IOException {
        for (String list : List.of("bureau", "bureau=", "=5", "bureau=NaN", "bureau=1e999", "bureau=1,,2")) {
            assertThat(Run.failing(2, arguments("compile", "--special-values " + list)))
                    .contains("--special-values");
        }
        assertThat(Run.failing(2, arguments("compile", "--include late --ignore late")))
                .contains("--ignore and --include");
    }

    @Test
    void aDateIsUsedOnlyIfAskedFor() throws IOException {
        assertThat(Run.succeeding(arguments("compile", "--seed 0")).err())
                .contains("\"vintage\" holds dates", "--include");
        assertThat(inputs("--include vintage")).map(InputColumn::name).contains("vintage");
    }

    @Test
    void compileAndSweepNameEveryColumnOrSetTheRowsAside() throws IOException {
        String[] spoilt = {"?,1,2022-01,true", "600,-,2022-01,false"};
        for (String command : List.of("compile", "sweep")) {
            assertThat(Run.failing(1, arguments(command, "--seed 0", spoilt)))
                    .contains("line 101: column \"bureau\"", "line 102: column \"late\"", "--dash zero", "--rejects");
            Run.succeeding(arguments(command, "--rejects " + command + ".csv", spoilt));
            assertThat(Files.readAllLines(folder.resolve(command + ".csv")))
                    .satisfiesExactly(
                            header -> assertThat(header).startsWith("row,line,cause"),
                            first -> assertThat(first).startsWith("99,101,"),
                            second -> assertThat(second).startsWith("100,102,"));
        }
    }
}
