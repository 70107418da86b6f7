package dev.compileml4j.runtime;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.TestJson;
import java.util.function.Consumer;

/** Artifacts made for one test. */
final class Documents {
    private Documents() {}

    static Artifact seal(String json) {
        return Artifacts.seal(JsonReader.read(json));
    }

    /** A sound artifact on x0 to x3, after a change. */
    static Artifact edited(Consumer<ObjectNode> change) {
        ObjectNode document =
                (ObjectNode) TestJson.parse(RandomArtifact.ordinary(4, 30, 1).json());
        change.accept(document);
        return seal(document.toString());
    }

    static Consumer<ObjectNode> setting(String section, String key, String json) {
        return document -> document.withObject(section).set(key, TestJson.parse(json));
    }
}
