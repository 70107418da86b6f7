package dev.compileml4j.runtime.spec;

import static java.util.Objects.requireNonNullElse;

import dev.compileml4j.runtime.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What an artifact says, typed. {@code Artifacts.seal} checks and hashes it.
 *
 * @param reasons the dictionary, by feature name
 */
public record ArtifactContent(
        long scale,
        Model model,
        Optional<Calibration> calibration,
        Bands bands,
        Features features,
        Map<String, ReasonEntry> reasons,
        int topK,
        Json.Obj metadata,
        Optional<Points> points,
        Optional<PolicyRules> policy) {
    public static final long DEFAULT_SCALE = 1_000;
    public static final int DEFAULT_TOP_K = 5;
    /** The name of the one attribution method, which {@code docs/attribution.md} describes. */
    public static final String ATTRIBUTION = "pairwise_interaction_int";

    public static final String ARTIFACT_TYPE = "compileml.decision_artifact";
    public static final int SCHEMA_VERSION = 2;
    static final String MODEL_KIND = "tree_ensemble_int";
    static final String BAND_BOUNDARY = "left_closed_right_open";

    public ArtifactContent {
        reasons = Map.copyOf(reasons);
    }

    /** Content without points or a policy. */
    public ArtifactContent(
            long scale,
            Model model,
            Optional<Calibration> calibration,
            Bands bands,
            Features features,
            Map<String, ReasonEntry> reasons,
            int topK,
            Json.Obj metadata) {
        this(scale, model, calibration, bands, features, reasons, topK, metadata, Optional.empty(), Optional.empty());
    }

    /** Micro units in one unit of the display scale. */
    public long ratio() {
        return model.microScale() / scale;
    }

    /** In place of no table, this gives one that leads to the same integers. */
    public Calibration calibrationOrIdentity() {
        return calibration.orElseGet(() -> new Calibration(
                Calibration.Mode.LINEAR, List.of(0L, model.microScale()), List.of(0L, (long) Calibration.PPM)));
    }

    /** One for each feature, in scoring order. */
    public List<ReasonText> reasonTexts() {
        return IntStream.range(0, features.count()).mapToObj(this::reasonText).toList();
    }

    private ReasonText reasonText(int feature) {
        String name = features.names().get(feature);
        ReasonEntry entry = reasons.getOrDefault(name, ReasonEntry.ABSENT);
        return new ReasonText(
                features.label(feature),
                requireNonNullElse(entry.code(), "NEGATIVE_" + name),
                requireNonNullElse(entry.negative(), name + " increased the estimated risk."),
                requireNonNullElse(entry.code(), "POSITIVE_" + name),
                requireNonNullElse(entry.positive(), name + " reduced the estimated risk."),
                entry.suppress());
    }

    /** The features that have no dictionary entry, in scoring order. */
    public List<String> uncoveredFeatures() {
        return features.names().stream()
                .filter(name -> !reasons.containsKey(name))
                .toList();
    }

    /** The share of features that have a dictionary entry. */
    public double reasonCoverage() {
        int count = features.count();
        return count == 0 ? 1 : (count - uncoveredFeatures().size()) / (double) count;
    }
}
