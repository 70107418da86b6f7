package dev.compileml4j.cli;

import dev.compileml4j.governance.audit.LogSource;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.ArtifactException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A log stands for more files than the one that is named, and a result may replace none of them. */
final class LogEvidence {
    private LogEvidence() {}

    /** Adds the log's rotated files, and the target itself if it is an artifact, which any line may cite. */
    static List<Path> with(List<Path> inputs, Path log, @Nullable Path target) throws IOException {
        List<Path> files = new ArrayList<>(inputs);
        files.addAll(new LogSource(log).rotated());
        if (target != null && Files.isRegularFile(target) && isArtifact(target)) {
            files.add(target);
        }
        return files;
    }

    private static boolean isArtifact(Path file) {
        try {
            Artifact.load(file);
            return true;
        } catch (ArtifactException | IOException other) {
            return false;
        }
    }
}
