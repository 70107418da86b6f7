package dev.compileml4j.runtime;

import static dev.compileml4j.runtime.Documents.setting;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.testkit.RandomArtifact;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Artifacts past each limit, which take seconds to make. */
class ArtifactLimitsIT {
    @Test
    void limitsAreStated(@TempDir Path folder) throws IOException {
        Path huge = folder.resolve("huge.json");
        try (RandomAccessFile file = new RandomAccessFile(huge.toFile(), "rw")) {
            file.setLength((128 << 20) + 1);
        }
        assertThatThrownBy(() -> Artifact.load(huge))
                .isInstanceOf(ArtifactException.class)
                .hasMessageContaining("limit of 128 MiB");
        assertThatThrownBy(() -> Artifact.parse("[" + "0,".repeat(4_500_000) + "0]"))
                .isInstanceOf(ArtifactException.class)
                .hasMessageContaining("more than 4,500,000 values");
        assertThatThrownBy(() -> Artifact.parse("[" + "{\"a\":\"b\"},".repeat(700_000) + "0]"))
                .isInstanceOf(ArtifactException.class)
                .hasMessageContaining("limit of 150 MB once parsed");
        assertThatThrownBy(() -> Artifact.parse("[".repeat(100_000)))
                .isInstanceOf(ArtifactException.class)
                .hasMessageContaining("200 levels deep");
        assertThatThrownBy(() ->
                        Documents.seal(RandomArtifact.ordinary(10_001, 1, 1).json()))
                .isInstanceOf(ArtifactException.class)
                .hasMessageContaining("limit is 10000");
        assertThatThrownBy(() -> Documents.edited(setting("model", "trees", "[" + "{},".repeat(100_000) + "{}]")))
                .isInstanceOf(ArtifactException.class)
                .hasMessageContaining("limit is 100000");
    }

    @Test
    void whatCouldNotBeLoadedIsNotSealed() {
        Json.Obj document = Artifacts.internals(
                        Documents.seal(RandomArtifact.ordinary(3, 2, 1).json()))
                .document();
        Json bulk = new Json.Array(Collections.nCopies(60, Json.of("x".repeat(1_000_000))));
        assertThatThrownBy(() -> Artifacts.seal(document.with("notes", bulk)))
                .isInstanceOf(ArtifactException.class)
                .hasMessageContainingAll("could not be loaded", "150 MB");
    }
}
