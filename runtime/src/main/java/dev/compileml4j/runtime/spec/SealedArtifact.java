package dev.compileml4j.runtime.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.ArtifactException;
import dev.compileml4j.runtime.InputColumn;
import dev.compileml4j.runtime.contract.DescribedInput;
import dev.compileml4j.runtime.contract.Input;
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
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A checked document whose hash is right. It keeps the whole document, so unknown fields survive a save. */
public final class SealedArtifact implements Artifact {
    public static final String HASH_FIELD = "artifact_hash";

    private final Json.Obj document;
    private final ArtifactContent content;
    private final String hash;

    private SealedArtifact(Json.Obj document, String hash) {
        this.document = document;
        this.content = ArtifactReader.read(JsonField.root(document));
        this.hash = hash;
    }

    public static SealedArtifact of(Artifact artifact) {
        return (SealedArtifact) artifact;
    }

    /** Checks a document's structure, and gives it the hash of what it now says, whatever hash it had. */
    public static SealedArtifact seal(Json json) {
        return seal(json, "artifact");
    }

    static SealedArtifact seal(Json json, String source) {
        return named(source, () -> {
            JsonField root = JsonField.root(json);
            ArtifactReader.requireSupported(root);
            String hash = hashOf(root.object());
            Json.Obj sealed = root.object().with(HASH_FIELD, hash);
            requireLoadable(sealed, source);
            return new SealedArtifact(sealed, hash);
        });
    }

    private static void requireLoadable(Json document, String source) {
        try {
            JsonBudget.check(document);
        } catch (JsonException e) {
            throw new ArtifactException(
                    source + ": " + e.getMessage() + ". Use fewer or shallower trees, or fewer categories");
        }
    }

    /** Checks a document's hash and structure; {@code source} starts any message. */
    public static SealedArtifact verify(Json json, String source) {
        return named(source, () -> {
            JsonField root = JsonField.root(json);
            ArtifactReader.requireSupported(root);
            JsonField recorded = root.get(HASH_FIELD);
            String hash = hashOf(root.object());
            if (!recorded.text().equals(hash)) {
                throw recorded.problem("the document hashes to " + hash + ", not to the recorded " + recorded.text()
                        + ". It was changed after it was compiled: restore the original, or compile again");
            }
            return new SealedArtifact(root.object(), hash);
        });
    }

    /** The JSON in a file, not yet checked as an artifact. */
    public static Json readDocument(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new ArtifactException(file + ": is a folder, not an artifact");
        }
        if (Files.size(file) > JsonReader.MAX_BYTES) {
            throw new ArtifactException(
                    file + ": is larger than the limit of " + (JsonReader.MAX_BYTES >> 20) + " MiB for an artifact");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return readDocument(in, file.toString());
        }
    }

    public static Json readDocument(InputStream in, String source) throws IOException {
        try {
            return JsonReader.read(in);
        } catch (JsonException e) {
            throw refusal(source, e);
        }
    }

    public static SealedArtifact parse(String json) {
        return named("artifact", () -> verify(JsonReader.read(json), "artifact"));
    }

    private static SealedArtifact named(String source, Supplier<SealedArtifact> read) {
        try {
            return read.get();
        } catch (JsonException e) {
            throw refusal(source, e);
        }
    }

    private static ArtifactException refusal(String source, JsonException cause) {
        return new ArtifactException(source + ": " + cause.getMessage());
    }

    /** As "The hash" in {@code docs/artifact-format.md} defines it. */
    private static String hashOf(Json.Obj document) {
        try {
            MessageDigest sha = MessageDigest.getInstance("SHA-256");
            JsonWriter.canonical(document.without(HASH_FIELD), piece -> sha.update(piece.getBytes(UTF_8)));
            return HexFormat.of().formatHex(sha.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }

    public Json.Obj document() {
        return document;
    }

    public ArtifactContent content() {
        return content;
    }

    @Override
    public String hash() {
        return hash;
    }

    @Override
    public List<String> featureNames() {
        return content.features().names();
    }

    @Override
    public List<String> inputNames() {
        return content.features().inputs().stream().map(Input::column).toList();
    }

    @Override
    public List<InputColumn> inputs() {
        return content.features().inputs().stream().map(this::describe).toList();
    }

    private InputColumn describe(Input input) {
        List<String> features = Stream.concat(Stream.of(input.feature()), input.flags().stream())
                .map(featureNames()::get)
                .toList();
        return new DescribedInput(input, features, content.features().rejectsMissing());
    }

    @Override
    public List<String> bandLabels() {
        return content.bands().labels();
    }

    @Override
    public boolean exactAttribution() {
        return content.model().exactAttribution();
    }

    @Override
    public String toJson() {
        return JsonWriter.indented(document);
    }

    @Override
    public void save(Path file) throws IOException {
        Path partial = file.resolveSibling("." + UUID.randomUUID() + ".partial");
        try {
            Files.writeString(partial, toJson(), StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SealedArtifact artifact && hash.equals(artifact.hash);
    }

    @Override
    public int hashCode() {
        return hash.hashCode();
    }

    @Override
    public String toString() {
        return "Artifact[" + hash + "]";
    }
}
