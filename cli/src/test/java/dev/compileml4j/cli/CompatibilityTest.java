package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as each format stored them. They are never regenerated: a new format gets a new folder. */
class CompatibilityTest {
    static List<Path> formats() {
        return Stream.of("v1", "v2", "points", "policy")
                .map(version -> Repository.fixture("compatibility/" + version))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("formats")
    void theArtifactOpensWhole(Path stored) throws IOException {
        Path artifact = stored.resolve("decision.json");
        assertThat(Artifact.load(artifact).toJson()).isEqualTo(Files.readString(artifact));
    }

    @ParameterizedTest
    @MethodSource("formats")
    void theLogPassesAnAudit(Path stored) {
        run("audit", stored, "--decisions", stored.resolve("decisions.jsonl"));
    }

    @ParameterizedTest
    @MethodSource("formats")
    void itsInputsGiveTheStoredLogAndTable(Path stored) throws IOException {
        assertThat(run("score", stored, "--format", "jsonl", "--contributions"))
                .isEqualTo(Files.readString(stored.resolve("decisions.jsonl")));
        assertThat(run("score", stored, "--keep", "loan_id"))
                .isEqualTo(Files.readString(stored.resolve("decisions.csv")));
    }

    /** It has a rotation, a swap and each kind of line. Its last hash holds every byte of it. */
    @Test
    void theChainedLogReplaysWithNothingElse() {
        Path log = Repository.fixture("compatibility/chain/decision-log.jsonl");
        String lastHash = "7ce398b2010212ed7120e698f0c20a11809c0eccc1e879f27348c9060a9ce313";

        JsonNode audit = TestJson.parse(Run.succeeding("audit", "--decisions", log, "--includes", lastHash)
                .out());

        assertThat(audit.get("replayed").asInt()).isEqualTo(7);
        assertThat(audit.get("artifacts")).hasSize(2);
        assertThat(audit.get("artifacts").findValuesAsText("shadow")).containsExactlyInAnyOrder("0", "1");
    }

    /** Runs a command on a folder's artifact and applicants, and returns its result. */
    static String run(String command, Path stored, Object... flags) {
        Stream<Object> files =
                Stream.of(command, stored.resolve("decision.json"), "--csv", stored.resolve("applicants.csv"));
        return Run.succeeding(Stream.concat(files, Stream.of(flags)).toArray()).out();
    }
}
