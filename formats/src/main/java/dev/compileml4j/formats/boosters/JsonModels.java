package dev.compileml4j.formats.boosters;

import dev.compileml4j.formats.document.Document;
import dev.compileml4j.formats.document.Value;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceModel;
import java.io.IOException;

/** Tells the JSON files of the boosting libraries apart by their top-level members. */
public final class JsonModels {
    private JsonModels() {}

    public static SourceModel read(Document document) throws IOException {
        Value root = document.outline();
        if (!(root instanceof Value.Members) || root.has("Config")) {
            throw ModelRefusal.notAModel("this JSON is not a saved model. An XGBoost dump or snapshot cannot be read;"
                    + " in Python, run: booster.save_model(\"model.json\")");
        }
        if (root.has("learner")) {
            return XgboostImporter.read(document, root);
        }
        if (root.has("features_info")) {
            return CatBoostImporter.read(document, root);
        }
        if (root.has("tree_info")) {
            throw ModelRefusal.notAModel("this is LightGBM's JSON dump, not its model file. In Python, run:"
                    + " booster.save_model(\"model.txt\")");
        }
        if (root.has("artifact_type")) {
            throw ModelRefusal.notAModel(
                    "this is a decision artifact, not a source model. Score records with it instead");
        }
        throw ModelRefusal.notAModel("this JSON is neither an XGBoost nor a CatBoost model. Save one with"
                + " booster.save_model(\"model.json\"), adding format=\"json\" for CatBoost");
    }
}
