package dev.compileml4j.formats.file;

import dev.compileml4j.formats.read.CandidateFile;
import dev.compileml4j.formats.read.ModelFormat;
import java.util.List;

/** Says what a file is that no format takes, and how to get one that can be imported. */
final class UnreadableFiles {
    private static final String SAVE_AGAIN = " Load it in Python, and run the line for its library:\n"
            + "  XGBoost       model.save_model(\"model.json\")\n"
            + "  LightGBM      getattr(model, \"booster_\", model).save_model(\"model.txt\")\n"
            + "  CatBoost      model.save_model(\"model.json\", format=\"json\")\n"
            + "  InterpretML   model.to_json(\"model.json\")\n"
            + "  scikit-learn  open(\"model.onnx\", \"wb\").write("
            + "skl2onnx.to_onnx(model, numpy.asarray(X[:1], \"float32\")).SerializeToString())\n"
            + "Then give that file as the model";

    private UnreadableFiles() {}

    /** For a file of no kind that users are known to try, this lists the formats. */
    static String advice(CandidateFile file, List<ModelFormat> formats) {
        if (file.json().isPresent()) {
            return adviceOnJson(file);
        } else if (file.startsWith("\\z")) {
            return "the file is empty. Save or copy the model again";
        } else if (file.startsWith("\\x80[\\x02-\\x05]|c[a-z_.]+\\n\\w+\\n")) {
            return "this is a Python pickle or joblib file, which only Python can read." + SAVE_AGAIN;
        } else if (file.startsWith(
                "\\x1f\\x8b|\\x78[\\x01\\x5e\\x9c\\xda]|BZh|\\xfd7zXZ|\\x5d\\x00\\x00|\\x04\\x22\\x4d\\x18|PK\\x03\\x04")) {
            return "this file is compressed. Unpack it, unless it is a joblib or other Python file." + SAVE_AGAIN;
        } else if (file.startsWith("\\xff\\xfe|(\\x00\\x00)?\\xfe\\xff")) {
            return "this text is UTF-16 or UTF-32, as some editors and shells write it. Save it as UTF-8";
        } else if (file.startsWith("CBM1")) {
            return "this is CatBoost's binary .cbm format. In Python, run:"
                    + " catboost.CatBoost().load_model(\"model.cbm\").save_model(\"model.json\", format=\"json\")";
        } else if (file.startsWith("binf|(?s).{100,200}(gbtree|gblinear|dart)")) {
            return "this is XGBoost's legacy binary format. With XGBoost 2.1 or older, run:"
                    + " xgboost.Booster(model_file=\"model.bin\").save_model(\"model.json\")";
        } else if (file.startsWith("booster\\[0]|0:\\[")) {
            return "this is XGBoost's text dump, which leaves out the base score. In Python, run:"
                    + " booster.save_model(\"model.json\")";
        } else if (file.startsWith("version https://git-lfs")) {
            return "this is a Git LFS pointer and not the model itself. Run: git lfs pull";
        }
        List<String> names = formats.stream().map(ModelFormat::name).toList();
        return "this is not a model file that can be imported. Those are "
                + String.join(", ", names.subList(0, names.size() - 1)) + " and " + names.get(names.size() - 1);
    }

    private static String adviceOnJson(CandidateFile file) {
        if (!file.startsWith(CandidateFile.TEXT_START + "\\{") || file.hasMember("Config")) {
            return "this JSON is not a saved model. An XGBoost dump or snapshot cannot be read;"
                    + " in Python, run: booster.save_model(\"model.json\")";
        }
        if (file.hasMember("tree_info")) {
            return "this is LightGBM's JSON dump, not its model file. In Python, run: booster.save_model(\"model.txt\")";
        }
        if (file.hasMember("artifact_type")) {
            return "this is a decision artifact, not a source model. Score records with it instead";
        }
        return "this JSON is no XGBoost, CatBoost or InterpretML model. Save one with"
                + " booster.save_model(\"model.json\"), adding format=\"json\" for CatBoost, or with"
                + " ebm.to_json(\"model.json\")";
    }
}
