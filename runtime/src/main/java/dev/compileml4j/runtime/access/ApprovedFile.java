package dev.compileml4j.runtime.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.runtime.Approval;
import dev.compileml4j.runtime.Artifact;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * An artifact with the evidence of its approval, for a log to keep.
 *
 * @param signatures the envelope's text, where signatures were required
 */
public record ApprovedFile(Artifact artifact, Optional<String> signatures) {
    /** As {@link Artifact#load(Path, Approval)}. */
    public static ApprovedFile load(Path file, Approval approval) throws IOException {
        Artifact artifact = Artifact.load(file, approval);
        if (approval.requiredSignatures() == 0) {
            return new ApprovedFile(artifact, Optional.empty());
        }
        // The envelope may have been replaced since, so the text that is kept is checked too.
        String envelope = Files.readString(Approval.signaturesOf(file));
        approval.check(artifact, new ByteArrayInputStream(envelope.getBytes(UTF_8)));
        return new ApprovedFile(artifact, Optional.of(envelope));
    }
}
