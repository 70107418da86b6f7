package dev.compileml4j.cli;

import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A runtime that knows no encodings gives each stored log from the features that {@code encode} makes. */
class CompatibilityIT {
    @ParameterizedTest
    @MethodSource("dev.compileml4j.cli.CompatibilityTest#formats")
    void theOracleGivesTheStoredLog(Path stored, @TempDir Path folder) throws IOException, InterruptedException {
        Path features = folder.resolve("features.csv");
        CompatibilityTest.run("encode", stored, "--out", features);
        Oracle.succeeding(List.of(
                "python3",
                Repository.shared("tools/oracle.py"),
                stored.resolve("decision.json"),
                features,
                stored.resolve("decisions.jsonl")));
    }
}
