package dev.compileml4j.runtime.spec;

import static dev.compileml4j.runtime.spec.SealedDocument.HASH_FIELD;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonBudget;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.JsonWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads, hashes and checks an artifact's document.
 *
 * @param source what messages call it, such as its file
 * @param refusal makes the exception that is thrown for a message
 */
public record DocumentLoader(String source, Function<String, RuntimeException> refusal) {
    /** The JSON in a file, not yet checked as an artifact. */
    public Json read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw refuse("is a folder, not an artifact");
        }
        if (Files.size(file) > JsonReader.MAX_BYTES) {
            throw refuse("is larger than the limit of " + (JsonReader.MAX_BYTES >> 20) + " MiB for an artifact");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return read(in);
        }
    }

    public Json read(InputStream in) throws IOException {
        try {
            return JsonReader.read(in);
        } catch (JsonException e) {
            throw refuse(e.getMessage());
        }
    }

    public Json read(String text) {
        return orRefuse(() -> JsonReader.read(text));
    }

    /** Checks a document's hash and structure. */
    public SealedDocument verify(Json json) {
        return orRefuse(() -> {
            JsonField root = JsonField.root(json);
            ArtifactReader.requireSupported(root);
            JsonField recorded = root.get(HASH_FIELD);
            String hash = hashOf(root.object());
            if (!recorded.text().equals(hash)) {
                throw recorded.problem("the document hashes to " + hash + ", not to the recorded " + recorded.text()
                        + ". It was changed after it was compiled: restore the original, or compile again");
            }
            return new SealedDocument(root.object(), ArtifactReader.read(root), hash);
        });
    }

    /** Checks a document's structure, and gives it the hash of what it now says, whatever hash it had. */
    public SealedDocument seal(Json json) {
        return orRefuse(() -> {
            JsonField root = JsonField.root(json);
            ArtifactReader.requireSupported(root);
            String hash = hashOf(root.object());
            Json.Obj sealed = root.object().with(HASH_FIELD, hash);
            try {
                JsonBudget.check(sealed);
            } catch (JsonException e) {
                throw refuse(e.getMessage() + ". Use fewer or shallower trees, or fewer categories");
            }
            return new SealedDocument(sealed, ArtifactReader.read(root), hash);
        });
    }

    private <T> T orRefuse(Supplier<T> step) {
        try {
            return step.get();
        } catch (JsonException e) {
            throw refuse(e.getMessage());
        }
    }

    private RuntimeException refuse(@Nullable String cause) {
        return refusal.apply(source + ": " + cause);
    }

    /** As "The hash" in {@code docs/artifact-format.md} defines it. */
    private static String hashOf(Json.Obj document) {
        MessageDigest sha = Sha256.newDigest();
        JsonWriter.canonical(document.without(HASH_FIELD), piece -> sha.update(piece.getBytes(UTF_8)));
        return HexFormat.of().formatHex(sha.digest());
    }
}
