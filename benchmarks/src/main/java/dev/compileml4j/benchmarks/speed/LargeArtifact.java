package dev.compileml4j.benchmarks.speed;

import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.spec.Limits;
import dev.compileml4j.testkit.RandomArtifact;
import java.io.IOException;
import java.nio.file.Path;

/** Saves 50,000 random trees over the most features that an artifact may have, for timing a load. */
public final class LargeArtifact {
    private static final int TREES = 50_000;

    private LargeArtifact() {}

    public static void main(String[] args) throws IOException {
        String json = RandomArtifact.ordinary(Limits.MAX_FEATURES, TREES, 1).json();
        Artifacts.seal(JsonReader.read(json)).save(Path.of(args[0]));
    }
}
