package dev.compileml4j.export.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.export.ProgramExport;
import dev.compileml4j.export.ProgramExport.Language;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.testkit.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;

/** A parity kit's harness, built once with the strictest options, which then answers any lines. */
record BuiltKit(Toolchain tools, Path folder, KitAnswers runtime) {
    static BuiltKit of(Artifact artifact, Toolchain tools, OptionalInt topK, Path folder) throws Exception {
        return of(artifact, tools, topK, folder, UnaryOperator.identity());
    }

    static BuiltKit of(Artifact artifact, Toolchain tools, OptionalInt topK, Path folder, UnaryOperator<String> edit)
            throws Exception {
        Files.createDirectories(folder);
        for (Map.Entry<String, String> file :
                export(artifact, tools, topK).parityKit().entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), edit.apply(file.getValue()));
        }
        switch (tools) {
            case C -> tools.compile(folder, "parity-harness.c", "scorer.c");
            case JAVA -> tools.compile(folder, "ParityHarness.java", "Scorer.java");
            case COBOL -> tools.compile(folder, "CMLMAIN.cob", "CMLSCORE.cob");
        }
        return new BuiltKit(tools, folder, new KitAnswers(new ProgramTables(artifact, topK), tools == Toolchain.COBOL));
    }

    static ProgramExport export(Artifact artifact, Toolchain tools, OptionalInt topK) {
        ProgramExport export = ProgramExport.of(artifact, Language.valueOf(tools.name()));
        return topK.isPresent() ? export.withReasons(topK.getAsInt()) : export;
    }

    /** How a main program ends at a bad line. IBM's COBOL has no standard error. */
    static Toolchain.Outcome stopped(Toolchain tools, String answers, String complaint) {
        return tools == Toolchain.COBOL
                ? new Toolchain.Outcome(1, answers + complaint, "")
                : new Toolchain.Outcome(1, answers, complaint);
    }

    List<String> answers(List<String> lines) throws IOException, InterruptedException {
        Toolchain.Outcome outcome = tools.run("ParityHarness", String.join("\n", lines) + "\n", folder);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.exitCode()).isZero();
        return outcome.out().lines().toList();
    }

    /** Names the first line whose answer differs. No band may have a line end in its label. */
    void assertAnswers(List<String> lines, List<String> expected) throws IOException, InterruptedException {
        List<String> actual = answers(lines);
        assertThat(actual).hasSameSizeAs(lines).hasSameSizeAs(expected);
        for (int i = 0; i < lines.size(); i++) {
            if (!actual.get(i).equals(expected.get(i))) {
                assertThat(actual.get(i)).as("%s: %s", tools, lines.get(i)).isEqualTo(expected.get(i));
            }
        }
    }

    /** Returns the answers to the kit's own lines. */
    List<String> assertPasses() throws IOException, InterruptedException {
        List<String> expected = Files.readAllLines(folder.resolve("expected.txt"));
        assertAnswers(Files.readAllLines(folder.resolve("records.txt")), expected);
        return expected;
    }
}
