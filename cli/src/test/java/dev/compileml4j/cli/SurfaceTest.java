package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.Surface;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** The Java API, the flags and the JSON fields are those that {@code fixtures/compatibility} lists. */
class SurfaceTest {
    private static final Path STORED = Repository.fixture("compatibility/v1");

    @Test
    void theJavaApiIsAsListedAndNamesNoInternalType() throws Exception {
        List<String> exported = new ArrayList<>();
        List<String> api = new ArrayList<>();
        for (String module : List.of("runtime", "data", "scoring", "formats", "compiler", "export", "governance")) {
            for (ModuleDescriptor.Exports export :
                    ModuleDependenciesTest.descriptor(module).exports()) {
                if (!export.isQualified()) {
                    exported.add(export.source());
                    api.addAll(Surface.javaApi(module, export.source()));
                }
            }
        }
        Pattern packageOfType = Pattern.compile("dev\\.compileml4j[a-z.]*(?=\\.[A-Z])");
        assertThat(api)
                .allSatisfy(
                        line -> assertThat(packageOfType.matcher(line).results().map(MatchResult::group))
                                .isSubsetOf(exported));
        Surface.assertListed("java-api.txt", api);
    }

    @Test
    void theFlagsAreAsListed() throws IOException {
        Console console = new Console(OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), false);
        CommandLine main = Main.commandLine(new String[0], console, new Failures(console));
        List<String> flags = new ArrayList<>(Surface.flags("compileml", main.getCommandSpec()));
        main.getSubcommands().forEach((name, command) -> flags.addAll(Surface.flags(name, command.getCommandSpec())));
        Surface.assertListed("flags.txt", flags);
    }

    /** The fields of {@code score} are held by the stored decisions. */
    @Test
    void theJsonFieldsAreAsListed(@TempDir Path folder) throws IOException {
        Path rows = STORED.resolve("applicants.csv");
        List<String> log = Files.readAllLines(STORED.resolve("decisions.jsonl"));
        Path reordered = Files.write(folder.resolve("log.jsonl"), List.of(log.get(1), log.get(0)));
        List<String> fields = new ArrayList<>(fields("inspect"));
        fields.addAll(fields("validate", "--csv", rows, "--y-col", "status", "--champion-gini", 0.5));
        fields.addAll(fields("audit", "--decisions", reordered, "--csv", rows));
        fields.addAll(fields("audit", "--decisions", Repository.fixture("compatibility/chain/decision-log.jsonl")));
        Run replayed =
                Run.succeeding("audit", "--decisions", Repository.fixture("compatibility/chain/decision-log.jsonl"));
        fields.addAll(Surface.fields("audit ", TestJson.parse(replayed.out())));
        fields.addAll(fields("monitor", "--reference", rows, "--current", rows, "--y-col", "status"));
        fields.addAll(
                fields("fairness", "--csv", rows, "--group-col", "age_group", "--cutoff", 400, "--y-col", "status"));
        fields.addAll(fields("cutoffs", "--csv", rows, "--y-col", "status"));
        fields.addAll(fields("backtest", "--csv", rows, "--y-col", "status", "--later", rows, "--id-col", "loan_id"));
        fields.addAll(fields("compare", STORED.resolve("decision.json"), "--csv", rows, "--y-col", "status"));
        Path amounts = Repository.fixture("faults/training/amounts/money-percent.csv");
        Run profile = Run.of("profile", "--csv", amounts, "--y-col", "bad", "--format", "json");
        assertThat(profile.out()).as(profile.err()).isNotEmpty();
        fields.addAll(Surface.fields("profile ", TestJson.parse(profile.out())));
        // These two are copied from the artifact.
        fields.removeIf(field -> field.matches("inspect \\.(metadata|encodings)\\W.*"));
        Surface.assertListed("json-fields.txt", fields);
    }

    private static Set<String> fields(String command, Object... flags) {
        Run run = Run.of(Stream.concat(Stream.of(command, STORED.resolve("decision.json")), Stream.of(flags))
                .toArray());
        assertThat(run.out()).as(run.err()).isNotEmpty();
        return Surface.fields(command + " ", TestJson.parse(run.out()));
    }
}
