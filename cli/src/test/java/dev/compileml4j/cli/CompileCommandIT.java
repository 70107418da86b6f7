package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.testkit.Prerequisite;
import dev.compileml4j.testkit.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compilations in other JVMs, and against the reference runtime. */
class CompileCommandIT {
    private static final Path THIS_JDK = Path.of(System.getProperty("java.home"));

    @TempDir
    Path folder;

    @Test
    void taiwanCompilesInASmallHeapAndPassesTheOracle() throws Exception {
        Path csv = Repository.shared("data/taiwan.csv");
        Path artifact = folder.resolve("taiwan.json");
        String summary = inNewJvm(
                THIS_JDK,
                List.of("-Xmx512m"),
                List.of(
                        "compile",
                        "--csv",
                        csv,
                        "--y-col",
                        "default_payment_next_month",
                        "--ignore",
                        "ID",
                        "--out",
                        artifact));
        assertThat(summary)
                .contains(
                        "Out of sample", "G01", "PAY_0", Artifact.load(artifact).hash())
                .doesNotContainPattern("Column (?!\"(SEX|MARRIAGE|AGE)\" is an input, and its name suggests)")
                .contains("Column \"SEX\" is an input");
        Oracle.assertAgrees(artifact, csv, folder);
    }

    @Test
    void germanPassesTheOracle() throws Exception {
        Run.succeeding(german("german.json").toArray());
        Oracle.assertAgrees(folder.resolve("german.json"), Repository.shared("data/german.csv"), folder);
    }

    @Test
    void threadsAndLocalesDoNotChangeTheArtifact() throws Exception {
        Run.succeeding(german("here.json", "--threads", 1).toArray());
        inNewJvm(THIS_JDK, List.of("-Duser.language=tr", "-Duser.country=TR"), german("tr.json", "--threads", 2));
        inNewJvm(THIS_JDK, List.of("-Duser.language=de", "-Duser.country=DE"), german("de.json", "--threads", 3));
        assertThat(folder.resolve("tr.json")).hasSameBinaryContentAs(folder.resolve("here.json"));
        assertThat(folder.resolve("de.json")).hasSameBinaryContentAs(folder.resolve("here.json"));
    }

    @Test
    void anotherJdkGivesTheSameArtifact() throws Exception {
        String home = System.getenv("SECOND_JAVA_HOME");
        Prerequisite.require(home != null, "a second JDK in SECOND_JAVA_HOME");
        assertThat(Path.of(home).toRealPath()).isNotEqualTo(THIS_JDK.toRealPath());
        Run.succeeding(german("here.json").toArray());
        inNewJvm(Path.of(home), List.of(), german("there.json"));
        assertThat(folder.resolve("there.json")).hasSameBinaryContentAs(folder.resolve("here.json"));

        Run.succeeding("demo", "--out", folder.resolve("here"));
        inNewJvm(Path.of(home), List.of("-Duser.language=tr"), List.of("demo", "--out", folder.resolve("there")));
        assertThat(folder.resolve("there/decision.json")).hasSameBinaryContentAs(folder.resolve("here/decision.json"));
    }

    @Test
    void anotherJdkImportsAndRecalibratesAlike() throws Exception {
        String home = System.getenv("SECOND_JAVA_HOME");
        Prerequisite.require(home != null, "a second JDK in SECOND_JAVA_HOME");
        Path model = Repository.fixture("converted-models/pmml_xgb_binary/model.pmml");
        Path rows = model.resolveSibling("rows.csv");
        Path old = Repository.shared("peer/taiwan-120.json");
        Path outcomes = Repository.shared("data/taiwan.csv");
        for (List<Object> command : List.<List<Object>>of(
                List.of("compile", "--model", model, "--csv", rows, "--mode", "direct"),
                List.of("compile", "--model", model, "--csv", rows, "--mode", "distill"),
                List.of("recalibrate", old, "--csv", outcomes, "--y-col", "default_payment_next_month"))) {
            List<Object> arguments = new ArrayList<>(command);
            arguments.addAll(List.of("--out", folder.resolve("made.json")));
            Run.succeeding(arguments.toArray());
            String here = Files.readString(folder.resolve("made.json"));
            Files.delete(folder.resolve("made.json"));
            inNewJvm(Path.of(home), List.of("-Duser.language=tr"), arguments);
            assertThat(folder.resolve("made.json")).as("%s", command).hasContent(here);
        }
    }

    private List<Object> german(String out, Object... more) {
        return Stream.concat(
                        Stream.of(
                                "compile",
                                "--csv",
                                Repository.shared("data/german.csv"),
                                "--y-col",
                                "DEFAULT",
                                "--bad-value",
                                2,
                                "--out",
                                folder.resolve(out)),
                        Stream.of(more))
                .toList();
    }

    private String inNewJvm(Path jdk, List<String> jvmOptions, List<Object> arguments) throws Exception {
        List<Object> command = new ArrayList<>(List.of(jdk.resolve("bin/java")));
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(arguments);
        return Oracle.succeeding(command);
    }
}
