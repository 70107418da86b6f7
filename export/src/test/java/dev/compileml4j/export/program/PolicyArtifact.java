package dev.compileml4j.export.program;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.RandomPolicy;
import dev.compileml4j.testkit.TestJson;
import java.util.List;
import java.util.function.Consumer;

/** Artifacts with a seeded policy. */
final class PolicyArtifact {
    private PolicyArtifact() {}

    static Artifact of(String json, long seed) {
        return of(json, seed, policy -> {});
    }

    static Artifact of(String json, long seed, Consumer<ObjectNode> edit) {
        JsonNode document = TestJson.parse(RandomPolicy.addedTo(json, seed));
        edit.accept((ObjectNode) document.get("policy"));
        return Artifacts.seal(JsonReader.read(document.toString()));
    }

    /** Has a referral zone and a fifth reason, and gives its sentences these messages in turn. */
    static Artifact saying(List<String> messages) {
        return of(RandomArtifact.ordinary(14, 50, 1).json(), 1, policy -> {
            policy.put("refer_from", 480).put("cutoff", 520).set("fifth", policy.at("/reasons/0/code"));
            List<JsonNode> sentences = policy.get("reasons").findParents("message");
            for (int i = 0; i < sentences.size(); i++) {
                ((ObjectNode) sentences.get(i)).put("message", messages.get(i % messages.size()));
            }
        });
    }
}
