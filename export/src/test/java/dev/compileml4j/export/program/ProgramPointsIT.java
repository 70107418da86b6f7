package dev.compileml4j.export.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.Toolchain;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProgramPointsIT {
    private static final Path STORED = Repository.fixture("compatibility/points/decision.json");

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void pointsAreTheOffsetLessTheLatent(Toolchain tools) throws Exception {
        List<String> answers = BuiltKit.of(Artifact.load(STORED), tools, OptionalInt.empty(), folder)
                .assertPasses();
        List<String[]> decided = answers.stream()
                .filter(line -> !line.startsWith("rejected"))
                .map(line -> line.split(" "))
                .toList();
        assertThat(decided)
                .allMatch(fields -> Long.parseLong(fields[4]) == 700 - Long.parseLong(fields[1]))
                .anyMatch(fields -> fields[4].startsWith("-"))
                .anyMatch(fields -> !fields[4].startsWith("-"));
    }

    @ParameterizedTest
    @EnumSource
    void theyFollowTheImpacts(Toolchain tools) throws Exception {
        BuiltKit.of(Artifact.load(STORED), tools, OptionalInt.of(3), folder).assertPasses();
    }
}
