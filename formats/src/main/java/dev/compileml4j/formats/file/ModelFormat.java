package dev.compileml4j.formats.file;

import dev.compileml4j.formats.source.ModelRefusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The kinds of model file, told apart by their first bytes. */
enum ModelFormat {
    UBJSON("\\{[LliUI$#]"),
    JSON(ModelFormat.TEXT_START + "[{\\[]"),
    LIGHTGBM(ModelFormat.TEXT_START + "tree[\\r\\n]"),
    /** XML may be UTF-16 too, in either byte order. */
    PMML(ModelFormat.TEXT_START + "<|\\xff\\xfe(\\s\\x00)*<\\x00|(\\xfe\\xff)?(\\x00\\s)*\\x00<"),
    /** The first field is the IR version, a small number. */
    ONNX("\\x08[\\x01-\\x7f]");

    /** Perhaps a byte-order mark, and white space. */
    private static final String TEXT_START = "(\\xef\\xbb\\xbf)?\\s*";

    private static final int HEAD_BYTES = 256;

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

    private final String start;

    ModelFormat(String start) {
        this.start = start;
    }

    static ModelFormat of(Path file) throws IOException {
        String head;
        try (InputStream in = Files.newInputStream(file)) {
            head = new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
        }
        for (ModelFormat format : values()) {
            if (startsWith(head, format.start)) {
                return format;
            }
        }
        throw ModelRefusal.notAModel(UNREADABLE.stream()
                .filter(kind -> startsWith(head, kind.start))
                .map(Unreadable::message)
                .findFirst()
                .orElse("this is not a model file that can be imported. Those are XGBoost JSON or UBJSON, LightGBM"
                        + " text, CatBoost JSON, ONNX and PMML"));
    }

    private static boolean startsWith(String head, String pattern) {
        return Pattern.compile(pattern).matcher(head).lookingAt();
    }
}
