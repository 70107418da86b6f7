package dev.compileml4j.runtime.spec;

import dev.compileml4j.runtime.contract.InputsJson;
import dev.compileml4j.runtime.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Lays content out as an artifact's document, without its hash. */
public final class ArtifactWriter {
    private ArtifactWriter() {}

    public static Json.Obj write(ArtifactContent content) {
        Features features = content.features();
        Json.Obj document = Json.object()
                .with("artifact_type", ArtifactContent.ARTIFACT_TYPE)
                .with("schema_version", ArtifactContent.SCHEMA_VERSION)
                .with("scale", content.scale())
                .with("model", model(content.model(), features.count()))
                .with(
                        "calibration",
                        content.calibration().map(ArtifactWriter::calibration).orElse(Json.NULL))
                .with("bands", bands(content.bands()))
                .with("features", features(features))
                .with("reasons", byFeature(features.names(), content.reasons(), ReasonEntry::toJson))
                .with("runtime", runtime(content))
                .with("metadata", content.metadata());
        Json.Obj scaled = content.points()
                .map(points -> document.with(Points.FIELD, points.toJson()))
                .orElse(document);
        return content.policy()
                .map(policy -> scaled.with(PolicyRules.FIELD, PolicyWriter.write(policy, features)))
                .orElse(scaled);
    }

    /** The value of the document's {@code calibration} field. */
    public static Json calibration(Calibration table) {
        return Json.object()
                .with("mode", table.mode().spelling())
                .with("f_micro", Json.array(table.fMicro(), Json::of))
                .with("pd_ppm", Json.array(table.pdPpm(), Json::of));
    }

    private static Json model(Model model, int featureCount) {
        Json.Obj json = Json.object()
                .with("kind", ArtifactContent.MODEL_KIND)
                .with("micro_scale", model.microScale())
                .with("base_micro", model.baseMicro())
                .with("n_features", featureCount)
                .with("input_precision", model.inputPrecision().spelling())
                .with("trees", Json.array(model.trees(), ArtifactWriter::tree));
        return model.monotoneConstraints().isEmpty() ? json : json.with("monotone_constraints", directions(model));
    }

    public static Json directions(Model model) {
        return Json.array(model.monotoneConstraints(), direction -> Json.of(direction.longValue()));
    }

    private static Json tree(Tree tree) {
        return Json.object()
                .with("feature", byNode(tree, node -> Json.of(tree.feature(node))))
                .with("threshold", byNode(tree, node -> Json.of(tree.threshold(node))))
                .with("left", byNode(tree, node -> Json.of(tree.left(node))))
                .with("right", byNode(tree, node -> Json.of(tree.right(node))))
                .with("value_micro", byNode(tree, node -> Json.of(tree.valueMicro(node))));
    }

    private static Json byNode(Tree tree, IntFunction<Json> value) {
        return new Json.Array(
                IntStream.range(0, tree.nodeCount()).mapToObj(value).toList());
    }

    public static Json bands(Bands bands) {
        return Json.object()
                .with("edges_int", Json.array(bands.edgesInt(), Json::of))
                .with("labels", Json.array(bands.labels(), Json::of))
                .with("boundary", ArtifactContent.BAND_BOUNDARY);
    }

    private static Json features(Features features) {
        return Json.object()
                .with("names", Json.array(features.names(), Json::of))
                .with("baseline", Json.array(features.baseline(), Json::of))
                .with("missing_policy", features.missingPolicy().spelling())
                .with("display_names", byFeature(features.names(), features.displayNames(), Json::of))
                .with("meta", InputsJson.write(features.inputs(), features.names(), features.requiredColumns()));
    }

    private static <T> Json byFeature(List<String> names, Map<String, T> values, Function<T, Json> toJson) {
        Map<String, Json> members = new LinkedHashMap<>();
        for (String name : names) {
            T value = values.get(name);
            if (value != null) {
                members.put(name, toJson.apply(value));
            }
        }
        return new Json.Obj(members);
    }

    private static Json runtime(ArtifactContent content) {
        return Json.object()
                .with("attribution", ArtifactContent.ATTRIBUTION)
                .with("top_k", content.topK())
                .with("whitebox_max_depth", content.model().depth())
                .with("exact_attribution", content.model().exactAttribution());
    }
}
