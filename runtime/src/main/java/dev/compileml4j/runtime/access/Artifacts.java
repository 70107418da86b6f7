package dev.compileml4j.runtime.access;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.ArtifactException;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ArtifactInternals;
import dev.compileml4j.runtime.spec.ArtifactWriter;
import dev.compileml4j.runtime.spec.DocumentLoader;
import dev.compileml4j.runtime.spec.SealedDocument;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;

/**
 * Opens an {@link Artifact} to the other modules, and makes one from content. Every refusal is an {@link
 * ArtifactException}.
 */
public final class Artifacts {
    private static final DocumentLoader IN_MEMORY = new DocumentLoader("artifact", ArtifactException::new);

    private Artifacts() {}

    @SuppressWarnings("unchecked") // The one implementation of Artifact has these arguments.
    public static ArtifactInternals<Score, Decision> internals(Artifact artifact) {
        return (ArtifactInternals<Score, Decision>) artifact;
    }

    public static ArtifactContent content(Artifact artifact) {
        return internals(artifact).content();
    }

    /** Writes the document, hashes it, and checks its structure as a load does. */
    public static Artifact seal(ArtifactContent content) {
        return seal(ArtifactWriter.write(content));
    }

    /** See {@link DocumentLoader#seal}. */
    public static Artifact seal(Json document) {
        return of(IN_MEMORY.seal(document));
    }

    /** As {@link Artifact#load(InputStream)}, with a name for messages. */
    public static Artifact load(InputStream in, String source) throws IOException {
        DocumentLoader loader = new DocumentLoader(source, ArtifactException::new);
        return of(loader.verify(loader.read(in)));
    }

    /** The implementation is in the public package, where a public constructor would become part of the API. */
    private static Artifact of(SealedDocument sealed) {
        try {
            Constructor<?> constructor =
                    Artifact.class.getPermittedSubclasses()[0].getDeclaredConstructor(SealedDocument.class);
            constructor.setAccessible(true);
            return (Artifact) constructor.newInstance(sealed);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the implementation of Artifact has lost its constructor", e);
        }
    }
}
