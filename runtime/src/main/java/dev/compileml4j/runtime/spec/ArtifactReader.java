package dev.compileml4j.runtime.spec;

import dev.compileml4j.runtime.contract.InputsReader;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the document that {@code docs/artifact-format.md} lays out, and checks everything that scoring relies on. */
final class ArtifactReader {
    private ArtifactReader() {}

    /** Comes before the hash check, since another type or version may be hashed in another way. */
    static void requireSupported(JsonField document) {
        document.get("artifact_type").requireText(ArtifactContent.ARTIFACT_TYPE);
        JsonField version = document.get("schema_version");
        if (version.integer() != ArtifactContent.SCHEMA_VERSION) {
            throw version.problem("is " + version.integer() + ", but this release reads only version "
                    + ArtifactContent.SCHEMA_VERSION);
        }
    }

    static ArtifactContent read(JsonField document) {
        Features features = features(document.get("features"));
        Model model = ModelReader.read(document.get("model"), features.count());
        Json metadata = document.object().members().get("metadata");
        long scale = scale(document.get("scale"), model);
        return new ArtifactContent(
                scale,
                model,
                document.get("calibration")
                        .optional()
                        .filter(table -> !table.object().members().isEmpty())
                        .map(ArtifactReader::calibration),
                bands(document.get("bands")),
                features,
                reasons(document.get("reasons"), features.names()),
                checkedTopK(document.get("runtime"), model),
                metadata instanceof Json.Obj object ? object : Json.object(),
                Points.read(document),
                PolicyReader.read(document, features, model, scale));
    }

    private static long scale(JsonField field, Model model) {
        long scale = field.integer(1, Limits.MAX_MICRO_SCALE);
        if (model.microScale() % scale != 0) {
            throw field.problem(scale + " does not divide model.micro_scale, " + model.microScale());
        }
        return scale;
    }

    private static Features features(JsonField features) {
        List<String> names = names(features.get("names"));
        List<JsonField> baseline = features.get("baseline").items(names.size(), "feature");
        return new Features(
                names,
                baseline.stream().map(JsonField::number).toList(),
                features.get("missing_policy").constantOr(MissingPolicy.BASELINE, MissingPolicy::spelling),
                features.get("display_names").readOr(Map.of(), ArtifactReader::displayNames),
                InputsReader.read(features.get("meta"), names),
                InputsReader.requiredColumns(features.get("meta")));
    }

    private static List<String> names(JsonField field) {
        List<JsonField> names = field.items();
        if (names.size() > Limits.MAX_FEATURES) {
            throw field.problem("has " + names.size() + " features; the limit is " + Limits.MAX_FEATURES);
        }
        Set<String> seen = new HashSet<>();
        for (JsonField name : names) {
            if (!seen.add(name.text())) {
                throw name.problem("\"" + name.text() + "\" is the name of an earlier feature too");
            }
        }
        return names.stream().map(JsonField::text).toList();
    }

    /** An entry under any other name, such as a comment, is never read and may hold anything. */
    private static Map<String, ReasonEntry> reasons(JsonField dictionary, List<String> names) {
        Map<String, ReasonEntry> entries = new HashMap<>();
        for (String name : dictionary.optional().isPresent() ? names : List.<String>of()) {
            dictionary.get(name).optional().ifPresent(entry -> entries.put(name, ReasonEntry.readStored(entry)));
        }
        return entries;
    }

    private static Map<String, String> displayNames(JsonField field) {
        Map<String, String> labels = new HashMap<>();
        field.members().forEach((name, label) -> labels.put(name, label.text()));
        return labels;
    }

    private static Calibration calibration(JsonField table) {
        Calibration.Mode mode = table.get("mode").constantOr(Calibration.Mode.LINEAR, Calibration.Mode::spelling);
        List<Long> knots = increasing(table.get("f_micro"), 1, Limits.MAX_KNOT_MICRO);
        List<JsonField> probabilities = table.get("pd_ppm").items(knots.size(), "knot in f_micro");
        long previous = 0;
        for (JsonField probability : probabilities) {
            if (probability.integer(0, Calibration.PPM) < previous) {
                throw probability.problem("must not decrease, but " + probability.integer() + " follows " + previous);
            }
            previous = probability.integer();
        }
        return new Calibration(
                mode, knots, probabilities.stream().map(JsonField::integer).toList());
    }

    private static Bands bands(JsonField bands) {
        bands.get("boundary").optional().ifPresent(boundary -> boundary.requireText(ArtifactContent.BAND_BOUNDARY));
        List<Long> edges = increasing(bands.get("edges_int"), 2, Long.MAX_VALUE);
        List<JsonField> labels = bands.get("labels").items(edges.size() - 1, "band between the edges");
        return new Bands(edges, labels.stream().map(JsonField::text).toList());
    }

    private static List<Long> increasing(JsonField field, int fewest, long largestSize) {
        List<JsonField> items = field.items();
        if (items.size() < fewest) {
            throw field.problem("has " + items.size() + " entries, but needs at least " + fewest);
        }
        List<Long> values = items.stream()
                .map(item -> item.integer(-largestSize, largestSize))
                .toList();
        for (int i = 1; i < values.size(); i++) {
            if (values.get(i) <= values.get(i - 1)) {
                throw items.get(i)
                        .problem("must increase strictly, but " + values.get(i) + " follows " + values.get(i - 1));
            }
        }
        return values;
    }

    /** Also holds the section's claims about depth against the trees. */
    private static int checkedTopK(JsonField runtime, Model model) {
        runtime.get("attribution").optional().ifPresent(method -> method.requireText(ArtifactContent.ATTRIBUTION));
        JsonField recordedDepth = runtime.get("whitebox_max_depth");
        if (recordedDepth.integer() < model.depth()) {
            throw recordedDepth.problem("is " + recordedDepth.integer() + ", but a tree has depth " + model.depth());
        }
        JsonField exact = runtime.get("exact_attribution");
        if (exact.bool() && !model.exactAttribution()) {
            throw exact.problem(
                    "is true, which needs a whitebox_max_depth of at most 2, but a tree has depth " + model.depth());
        }
        return runtime.get("top_k").readOr(ArtifactContent.DEFAULT_TOP_K, k -> (int) k.integer(0, Integer.MAX_VALUE));
    }
}
