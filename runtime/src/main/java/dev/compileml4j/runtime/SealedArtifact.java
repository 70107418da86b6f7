package dev.compileml4j.runtime;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ArtifactInternals;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.SealedDocument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Artifact}. */
record SealedArtifact(Json.Obj document, ArtifactContent content, String hash, Optional<Policy> policy)
        implements Artifact, ArtifactInternals<Score, Decision> {
    /** {@code Artifacts} calls this by reflection, which keeps the class out of the public API. */
    SealedArtifact(SealedDocument sealed) {
        this(
                sealed.json(),
                sealed.content(),
                sealed.hash(),
                sealed.content().policy().map(SealedPolicy::new));
    }

    @Override
    public Score score(long rawMicro, long latentMicro, long latentInt, int bandIndex, int pdPpm) {
        return score(rawMicro, latentMicro, latentInt, bandIndex, pdPpm, Unusual.NONE);
    }

    Score score(long rawMicro, long latentMicro, long latentInt, int bandIndex, int pdPpm, Unusual unusual) {
        return new GradedScore(
                rawMicro,
                latentMicro,
                latentInt,
                bandIndex,
                bandLabels().get(bandIndex),
                pdPpm,
                points(latentInt),
                policy.map(cutoffs -> cutoffs.actionAt(latentInt)),
                unusual);
    }

    private OptionalLong points(long latentInt) {
        return hasPoints() ? OptionalLong.of(content.points().orElseThrow().of(latentInt)) : OptionalLong.empty();
    }

    @Override
    public boolean hasPoints() {
        return content.points().isPresent();
    }

    @Override
    public Json.Obj payload(Score score) {
        return Payload.of(this, score);
    }

    @Override
    public Json.Obj payload(Decision decision, boolean withContributions) {
        return Payload.of(this, decision, withContributions);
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
        Features features = content.features();
        return features.inputs().stream()
                .map(input -> DescribedInput.of(input, features))
                .toList();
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
