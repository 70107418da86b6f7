package dev.compileml4j.formats.file;

import dev.compileml4j.formats.read.CandidateFile;
import java.util.List;
import java.util.Optional;

/** Says what a file is that no format takes, and how to get one that can be imported. */
final class UnreadableFiles {
    private static final String SAVE_AGAIN = " Load it in Python, and run the line for its library:\n"
            + "  XGBoost       model.save_model(\"model.json\")\n"
            + "  LightGBM      getattr(model, \"booster_\", model).save_model(\"model.txt\")\n"
            + "  CatBoost      model.save_model(\"model.json\", format=\"json\")\n"
            + "  scikit-learn  open(\"model.onnx\", \"wb\").write("
            + "skl2onnx.to_onnx(model, numpy.asarray(X[:1], \"float32\")).SerializeToString())\n"
            + "Then give that file as the model";

    private record Unreadable(String start, String message) {}

    private static final List<Unreadable> UNREADABLE = List.of(
            new Unreadable("\\z", "the file is empty. Save or copy the model again"),
            new Unreadable(
                    "\\x80[\\x02-\\x05]|c[a-z_.]+\\n\\w+\\n",
                    "this is a Python pickle or joblib file, which only Python can read." + SAVE_AGAIN),
            new Unreadable(
                    "\\x1f\\x8b|\\x78[\\x01\\x5e\\x9c\\xda]|BZh|\\xfd7zXZ|\\x5d\\x00\\x00|\\x04\\x22\\x4d\\x18|PK\\x03\\x04",
                    "this file is compressed. Unpack it, unless it is a joblib or other Python file." + SAVE_AGAIN),
            new Unreadable(
                    "\\xff\\xfe|(\\x00\\x00)?\\xfe\\xff",
                    "this text is UTF-16 or UTF-32, as some editors and shells write it. Save it as UTF-8"),
            new Unreadable(
                    "CBM1",
                    "this is CatBoost's binary .cbm format. In Python, run:"
                            + " catboost.CatBoost().load_model(\"model.cbm\").save_model(\"model.json\", format=\"json\")"),
            new Unreadable(
                    "binf|(?s).{100,200}(gbtree|gblinear|dart)",
                    "this is XGBoost's legacy binary format. With XGBoost 2.1 or older, run:"
                            + " xgboost.Booster(model_file=\"model.bin\").save_model(\"model.json\")"),
            new Unreadable(
                    "booster\\[0]|0:\\[",
                    "this is XGBoost's text dump, which leaves out the base score. In Python, run:"
                            + " booster.save_model(\"model.json\")"),
            new Unreadable(
                    "version https://git-lfs",
                    "this is a Git LFS pointer and not the model itself. Run: git lfs pull"));

    private UnreadableFiles() {}

    /** Empty if the file is of no kind that users are known to try. */
    static Optional<String> advice(CandidateFile file) {
        return file.json().isPresent()
                ? Optional.of(adviceOnJson(file))
                : UNREADABLE.stream()
                        .filter(kind -> file.startsWith(kind.start))
                        .map(Unreadable::message)
                        .findFirst();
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
        return "this JSON is neither an XGBoost nor a CatBoost model. Save one with"
                + " booster.save_model(\"model.json\"), adding format=\"json\" for CatBoost";
    }
}
