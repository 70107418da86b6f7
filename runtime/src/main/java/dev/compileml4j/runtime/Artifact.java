package dev.compileml4j.runtime;

import dev.compileml4j.runtime.spec.DocumentLoader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A decision artifact whose hash and structure have been verified. It is immutable, and equal to another when their
 * hashes are. {@link Decider} runs it.
 */
public sealed interface Artifact permits SealedArtifact {
    /**
     * Loads and verifies a file.
     *
     * @throws ArtifactException if it is not a sound artifact, or has changed since it was compiled
     */
    static Artifact load(Path file) throws IOException {
        DocumentLoader loader = new DocumentLoader(file.toString(), ArtifactException::new);
        return new SealedArtifact(loader.verify(loader.read(file)));
    }

    /**
     * Loads a file only if it is approved, with any signatures from {@link Approval#signaturesOf}. The file is read once,
     * so what is checked is what runs.
     *
     * @throws ArtifactException if it is not a sound artifact, or is not approved
     */
    static Artifact load(Path file, Approval approval) throws IOException {
        Artifact artifact = load(file);
        try {
            approval.check(artifact, Approval.signaturesOf(file));
        } catch (ArtifactException refusal) {
            throw new ArtifactException(file + ": " + refusal.getMessage());
        }
        return artifact;
    }

    /** Like {@link #load(Path)}, from a stream such as a classpath resource. The stream stays open. */
    static Artifact load(InputStream in) throws IOException {
        DocumentLoader loader = new DocumentLoader("artifact", ArtifactException::new);
        return new SealedArtifact(loader.verify(loader.read(in)));
    }

    /** Like {@link #load(Path)}, from the text of the document. */
    static Artifact parse(String json) {
        DocumentLoader loader = new DocumentLoader("artifact", ArtifactException::new);
        return new SealedArtifact(loader.verify(loader.read(json)));
    }

    /** The SHA-256 that identifies this artifact, as 64 hex digits. */
    String hash();

    /** The numeric features, in the order of a {@code double[]} row. */
    List<String> featureNames();

    /** The columns of a user's record, which a {@link Row} gives by name. One column may become several features. */
    List<String> inputNames();

    /** The input contract: those columns, in the same order, with what each may hold. */
    List<InputColumn> inputs();

    /** The bands, from the lowest score, and so the lowest risk, to the highest. */
    List<String> bandLabels();

    /** Whether no tree is deeper than 2, so that contributions always add up with no residual. */
    boolean exactAttribution();

    /** Whether it was compiled to a points scale, so that each score has its {@link Score#points}. */
    boolean hasPoints();

    /** Its cutoffs, if it has a policy. Each score then has an {@link Score#action}, and each decision a {@link Decision#notice}. */
    Optional<Policy> policy();

    /** The whole document, with any fields that this release does not know. */
    String toJson();

    /** Writes {@link #toJson} in UTF-8. The file is replaced whole, or left as it was. */
    void save(Path file) throws IOException;
}
