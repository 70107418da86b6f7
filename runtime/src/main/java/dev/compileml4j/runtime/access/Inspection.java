package dev.compileml4j.runtime.access;

import dev.compileml4j.runtime.ArtifactException;
import dev.compileml4j.runtime.contract.InputsJson;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ArtifactWriter;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.DocumentLoader;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Points;
import dev.compileml4j.runtime.spec.PolicyRules;
import dev.compileml4j.runtime.spec.SealedDocument;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** A summary of an artifact: everything but its trees and tables. */
public final class Inspection {
    private Inspection() {}

    /** The structure is checked even where the hash need not match. The function gives the summary's documentation. */
    public static Json of(Path file, boolean requireHash, Function<SealedDocument, Json> documentation)
            throws IOException {
        DocumentLoader loader = new DocumentLoader(file.toString(), ArtifactException::new);
        Json document = loader.read(file);
        SealedDocument sealed = requireHash ? loader.verify(document) : loader.seal(document);
        Json recorded = ((Json.Obj) document).members().getOrDefault(SealedDocument.HASH_FIELD, Json.NULL);
        ArtifactContent content = sealed.content();
        Model model = content.model();
        Features features = content.features();
        Json calibration = content.calibration().map(Inspection::calibration).orElse(Json.NULL);
        Json.Obj summary = Json.object()
                .with("artifact_type", ArtifactContent.ARTIFACT_TYPE)
                .with("schema_version", ArtifactContent.SCHEMA_VERSION)
                .with(SealedDocument.HASH_FIELD, recorded)
                .with("hash_verified", recorded.equals(Json.of(sealed.hash())))
                .with("scale", content.scale());
        return withoutBareNumbers(content.points()
                .map(points -> summary.with(Points.FIELD, points.toJson()))
                .orElse(summary)
                .with(
                        PolicyRules.FIELD,
                        content.policy().map(Inspection::policy).orElse(Json.NULL))
                .with("micro_scale", model.microScale())
                .with("n_trees", model.trees().size())
                .with("whitebox_max_depth", model.depth())
                .with("exact_attribution", model.exactAttribution())
                .with("input_precision", model.inputPrecision().spelling())
                .with("missing_policy", features.missingPolicy().spelling())
                .with("n_features", features.count())
                .with("features", Json.array(features.names(), Json::of))
                .with("inputs", Json.array(features.inputs(), input -> Json.of(input.column())))
                .with("encodings", InputsJson.write(features.inputs(), features.names(), features.requiredColumns()))
                .with("monotone_constraints", ArtifactWriter.directions(model))
                .with("n_bands", content.bands().labels().size())
                .with("bands", ArtifactWriter.bands(content.bands()))
                .with("calibration", calibration)
                .with("top_k", content.topK())
                .with("reason_coverage", content.reasonCoverage())
                .with("features_without_reasons", Json.array(content.uncoveredFeatures(), Json::of))
                .with("documentation", documentation.apply(sealed))
                .with("metadata", content.metadata()));
    }

    private static Json policy(PolicyRules policy) {
        return Json.object()
                .with("cutoff", policy.cutoff())
                .with("refer_from", policy.referFrom())
                .with("reference", policy.reference().spelling())
                .with("codes", Json.array(policy.reasons(), reason -> Json.of(reason.code())));
    }

    private static Json calibration(Calibration table) {
        return Json.object()
                .with("mode", table.mode().spelling())
                .with("n_knots", table.fMicro().size())
                .with("lowest_pd_ppm", table.pdPpm().get(0))
                .with("highest_pd_ppm", table.pdPpm().get(table.pdPpm().size() - 1));
    }

    /** Metadata may hold Python's bare NaN and Infinity, which strict readers refuse. They are shown as strings. */
    private static Json withoutBareNumbers(Json json) {
        if (json instanceof Json.Real real && !Double.isFinite(real.value())) {
            return Json.of(ShortestDouble.toString(real.value()));
        }
        if (json instanceof Json.Array array) {
            return Json.array(array.items(), Inspection::withoutBareNumbers);
        }
        if (json instanceof Json.Obj object) {
            Map<String, Json> members = new LinkedHashMap<>(object.members());
            members.replaceAll((key, value) -> withoutBareNumbers(value));
            return new Json.Obj(members);
        }
        return json;
    }
}
