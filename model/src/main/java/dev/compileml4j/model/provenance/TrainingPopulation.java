package dev.compileml4j.model.provenance;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.stats.binning.BinTally;
import dev.compileml4j.stats.binning.StabilityBins;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How the training rows were spread, which later rows can be compared with. It says nothing of outcomes.
 *
 * @param effectiveRows the independent rows of equal weight that would be as much evidence
 * @param meanResidualMicro the mean of what belongs to no feature
 * @param features in scoring order
 */
public record TrainingPopulation(
        double effectiveRows, long meanPdPpm, long meanResidualMicro, BinTally bands, List<FeatureSpread> features) {
    private static final String KEY = "population";

    /** A change to what the bins or the buckets hold needs a new one. */
    private static final int LAYOUT = 1;

    private static final int MOST_BUCKETS = 1 << 16;

    /**
     * One feature's rows by bin, and its mean contribution.
     *
     * @param buckets the {@link dev.compileml4j.stats.binning.LabelBuckets} of a category, or 0
     */
    public record FeatureSpread(String name, long meanMicro, StabilityBins bins, int buckets, BinTally tally) {}

    public Json.Obj addTo(Json.Obj metadata) {
        return metadata.with(
                KEY,
                Json.object()
                        .with("layout", LAYOUT)
                        .with("effective_rows", effectiveRows)
                        .with("mean_pd_ppm", meanPdPpm)
                        .with("mean_residual_micro", meanResidualMicro)
                        .with("bands", withTally(Json.object(), bands))
                        .with("features", Json.array(features, TrainingPopulation::feature)));
    }

    private static Json feature(FeatureSpread feature) {
        Json.Obj json = Json.object()
                .with("feature", feature.name())
                .with("mean_micro", feature.meanMicro())
                .with(
                        feature.bins().byValue() ? "values" : "cuts",
                        Json.of(feature.bins().points()));
        return withTally(feature.buckets() > 0 ? json.with("buckets", feature.buckets()) : json, feature.tally());
    }

    private static Json withTally(Json.Obj json, BinTally tally) {
        List<Integer> bins = IntStream.range(0, tally.size()).boxed().toList();
        Json.Obj rows = json.with("rows", Json.array(bins, bin -> Json.of(tally.rows(bin))));
        return bins.stream().allMatch(bin -> tally.weight(bin) == (double) tally.rows(bin))
                ? rows
                : rows.with("weight", Json.array(bins, bin -> Json.of(tally.weight(bin))));
    }

    /** Empty if there is none, or if it does not fit the artifact, as after another tool has changed the model. */
    public static Optional<TrainingPopulation> of(ArtifactContent content) {
        try {
            JsonField root = JsonField.root(content.metadata()).get(KEY);
            root.get("layout").integer(LAYOUT, LAYOUT);
            List<String> names = content.features().names();
            List<JsonField> features = root.get("features").items(names.size(), "feature");
            return Optional.of(new TrainingPopulation(
                            root.get("effective_rows").number(),
                            root.get("mean_pd_ppm").integer(),
                            root.get("mean_residual_micro").integer(),
                            readTally(
                                    root.get("bands"), content.bands().labels().size()),
                            IntStream.range(0, names.size())
                                    .mapToObj(feature -> readFeature(features.get(feature), names.get(feature)))
                                    .toList()))
                    .filter(found -> found.effectiveRows() > 0);
        } catch (JsonException absentOrOdd) {
            return Optional.empty();
        }
    }

    private static FeatureSpread readFeature(JsonField json, String name) {
        json.get("feature").requireText(name);
        boolean byValue = json.has("values");
        double[] points = json.get(byValue ? "values" : "cuts").items().stream()
                .mapToDouble(JsonField::number)
                .toArray();
        if (!byValue && points.length == 0) {
            throw json.problem("has no cuts");
        }
        StabilityBins bins = new StabilityBins(byValue, points);
        int buckets = json.find("buckets")
                .map(count -> (int) count.integer(0, MOST_BUCKETS))
                .orElse(0);
        return new FeatureSpread(name, json.get("mean_micro").integer(), bins, buckets, readTally(json, bins.size()));
    }

    private static BinTally readTally(JsonField json, int bins) {
        List<JsonField> rows = json.get("rows").items(bins, "bin");
        List<JsonField> weights = json.find("weight").orElse(json.get("rows")).items(bins, "bin");
        if (weights.stream().anyMatch(weight -> weight.number() < 0)
                || weights.stream().allMatch(weight -> weight.number() == 0)) {
            throw json.problem("has no proper weights");
        }
        BinTally tally = new BinTally(bins);
        for (int bin = 0; bin < bins; bin++) {
            tally.add(
                    bin,
                    rows.get(bin).integer(0, Long.MAX_VALUE),
                    weights.get(bin).number());
        }
        return tally;
    }
}
