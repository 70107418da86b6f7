package dev.compileml4j.server;

import static dev.compileml4j.server.TestServer.RECORD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.runtime.Approval;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.TrustedKey;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ModelSwapTest extends WithServer {
    private static final Path NEXT = TestServer.STORED.resolve("best.json");

    /** Its inputs are income and late. */
    private static final Path OTHER_INPUTS = Repository.root().resolve("docs/example.json");

    @Test
    void aReplacedFileIsSwappedInAndBothAreKept() throws Exception {
        it.start();
        String old = inService();

        replaceWith(Files.readString(NEXT));

        assertThat(inService()).isEqualTo(Artifact.load(NEXT).hash()).isNotEqualTo(old);
        for (JsonNode line : it.lines()) {
            String hash = line.get("artifact_hash").asText();
            assertThat(Artifact.load(folder.resolve("log.jsonl.artifacts/" + hash + ".json"))
                            .hash())
                    .isEqualTo(hash);
        }
        assertThat(it.get("/openapi.json").response().body())
                .contains(inService())
                .doesNotContain(old);
    }

    @Test
    void aCopyThatKeepsTheSizeAndTheTimeIsSeen() throws Exception {
        Files.writeString(it.model, "%-50000s".formatted(Files.readString(it.model)));
        FileTime modified = Files.getLastModifiedTime(it.model);
        it.start();

        Files.writeString(it.model, "%-50000s".formatted(Files.readString(NEXT)));
        Files.setLastModifiedTime(it.model, modified);
        it.server.refresh();

        assertThat(inService()).isEqualTo(Artifact.load(NEXT).hash());
    }

    @Test
    void aBadFileLeavesTheOldInService() throws Exception {
        it.start();
        String old = inService();
        String next = Files.readString(NEXT);

        for (String bad : List.of("", next.substring(0, 2000), next.replace("\"cutoff\": 499", "\"cutoff\": 999"))) {
            replaceWith(bad);
            assertThat(inService()).isEqualTo(old);
        }
        Files.delete(it.model);
        it.server.refresh();

        assertThat(inService()).isEqualTo(old);
        assertThat(it.warnings).hasSize(4).allMatch(warning -> warning.contains(old + " stays in service"));
        assertThat(it.metric("swap_refused{model='loans',role='served'}")).isEqualTo(1);
        replaceWith(next);
        assertThat(inService()).isNotEqualTo(old);
        assertThat(it.metric("swap_refused{model='loans',role='served'}")).isZero();
    }

    @Test
    void aModelThatWouldRefuseTodaysCallersWaitsForThem() throws Exception {
        it.start();
        String old = inService();

        replaceWith(Files.readString(OTHER_INPUTS));

        assertThat(inService()).isEqualTo(old);
        assertThat(it.warnings).singleElement().asString().contains("over late.");
        String wider = "{\"late\":1," + RECORD.substring(1);
        it.post("/decide", Collections.nCopies(16, wider)).ok();
        replaceWith(Files.readString(OTHER_INPUTS));
        assertThat(it.post("/decide", wider).ok().get("artifact_hash").asText())
                .isEqualTo(Artifact.load(OTHER_INPUTS).hash());
    }

    @Test
    void aRollbackFollowsCallersThatTheModelInServiceRefuses() throws Exception {
        Files.copy(OTHER_INPUTS, it.model, StandardCopyOption.REPLACE_EXISTING);
        it.start();
        it.post("/decide", "{\"income\":1,\"late\":1}").ok();
        it.post("/decide", Collections.nCopies(16, RECORD)).error(422);

        replaceWith(Files.readString(NEXT));

        assertThat(inService()).isEqualTo(Artifact.load(NEXT).hash());
    }

    @Test
    void theLogKeepsTheSignaturesAndMakesItsCopiesAgain() throws Exception {
        Path signed = Repository.fixture("compatibility/signed");
        List<TrustedKey> keys = new ArrayList<>();
        try (Stream<Path> files = Files.list(signed)) {
            for (Path file : files.filter(path -> path.toString().matches(".*\\.(pub|pem)"))
                    .toList()) {
                keys.add(TrustedKey.read(file));
            }
        }
        it.approval = Approval.none().withTrustedKeys(keys, 1);
        Files.copy(signed.resolve("decision.json"), it.model, StandardCopyOption.REPLACE_EXISTING);
        assertThatThrownBy(it::start).hasMessageContaining("needs signatures");
        Files.copy(signed.resolve("decision.json.dsse"), Approval.signaturesOf(it.model));
        it.start();
        Artifact approved = Artifact.load(it.model);

        Files.move(folder.resolve("log.jsonl.artifacts"), folder.resolve("archived"));
        replaceWith(Files.readString(NEXT));

        assertThat(it.warnings).singleElement().asString().contains("is for another artifact");
        assertThat(Artifact.load(folder.resolve("log.jsonl.artifacts/" + approved.hash() + ".json"), it.approval))
                .isEqualTo(approved);
    }

    @Test
    void anUnexpectedHashIsRefusedAtTheStartAndAtASwap() throws Exception {
        it.approval =
                Approval.none().withExpectedHashes(List.of(Artifact.load(NEXT).hash()));
        assertThatThrownBy(it::start).hasMessageContaining("not approved");
        assertThat(it.log).doesNotExist();

        Files.copy(NEXT, it.model, StandardCopyOption.REPLACE_EXISTING);
        it.start();
        replaceWith(Files.readString(TestServer.STORED.resolve("cutoff.json")));

        assertThat(inService()).isEqualTo(Artifact.load(NEXT).hash());
        assertThat(it.warnings).singleElement().asString().contains("not approved");
    }

    @Test
    void aChallengerIsLoggedAndNeverAnswered() throws Exception {
        it.shadow = Optional.of(OTHER_INPUTS);
        it.start();
        String challenger = Artifact.load(OTHER_INPUTS).hash();

        TestServer.Answer answer = it.post(
                "/decide", List.of("{\"id\":1," + RECORD.substring(1), "{\"id\":2,\"late\":3," + RECORD.substring(1)));

        assertThat(answer.ok().toString()).doesNotContain(challenger);
        assertThat(it.get("/v2/models/loans").ok().toString()).doesNotContain(challenger);
        List<JsonNode> lines = it.lines();
        assertThat(lines)
                .extracting(line -> line.get("id") + " " + line.path("shadow").asBoolean())
                .containsExactly("1 false", "2 false", "2 true");
        assertThat(lines.get(2).at("/decision/raw_micro").asLong())
                .isEqualTo(Decider.load(OTHER_INPUTS)
                        .score(new double[] {Double.NaN, 3})
                        .rawMicro());
        assertThat(it.metric("refused_records_total{model='loans',role='shadow'}"))
                .isEqualTo(1);
        assertThat(it.metric("decisions_total{model='loans',role='served'}")).isEqualTo(2);
    }

    private String inService() throws IOException, InterruptedException {
        return it.post("/decide", RECORD).ok().get("artifact_hash").asText();
    }

    private void replaceWith(String text) throws IOException {
        Files.move(Files.writeString(folder.resolve("new"), text), it.model, StandardCopyOption.ATOMIC_MOVE);
        it.server.refresh();
    }
}
