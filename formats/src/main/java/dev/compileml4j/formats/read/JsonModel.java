package dev.compileml4j.formats.read;

import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.read.MeteredJsonReader.UnboxedNumbers;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A JSON or UBJSON model, read in two passes so that it is never in memory whole: first everything but its trees,
 * which the file may put before what explains them, and then the trees one by one.
 *
 * <p>Asking one of its fields for what it does not hold refuses the file, naming the path.
 */
public final class JsonModel {
    private static final String ROOT = "$";

    private final Path file;
    private final boolean binary;
    private final JsonField outline;

    JsonModel(Path file, boolean binary) throws IOException {
        this.file = file;
        this.binary = binary;
        outline = read("", (tree, index) -> {});
    }

    /** A short piece of JSON from within another format. Its paths start with the name. */
    public static JsonField parse(String name, String json) throws IOException {
        InputStream in = new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8));
        return field(new MeteredJsonReader(new JsonTokens(in), "", (tree, index) -> {}).read(name), name);
    }

    public boolean isBinary() {
        return binary;
    }

    /** The document, in which each array of trees has its true length but holds only nulls. */
    public JsonField outline() {
        return outline;
    }

    /** Passes on each tree of an array of the outline, with its index. */
    public void forEachTree(JsonField array, ObjIntConsumer<JsonField> action) throws IOException {
        if (array.value() instanceof Json.Array) {
            String path = array.path();
            read(path, (tree, index) -> action.accept(field(tree, path + "[" + index + "]"), index));
        }
    }

    private JsonField read(String treesPath, ObjIntConsumer<Json> onTree) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            TokenStream tokens = binary ? new UbjsonTokens(in) : new JsonTokens(in);
            return field(new MeteredJsonReader(tokens, treesPath, onTree).read(ROOT), ROOT);
        }
    }

    private static JsonField field(Json value, String path) {
        return JsonField.root(value, path, JsonModel::mismatch);
    }

    private static ModelFileException mismatch(JsonField field, @Nullable Json found, String expected) {
        // The refusals of every format call a string text.
        String fault = found == null ? " is missing" : " is not " + expected.replace("a string", "text");
        return ModelRefusal.corrupt(field.path() + fault);
    }

    /** A whole number, which XGBoost often writes as text. */
    public static int wholeNumber(JsonField field) {
        if (field.value() instanceof Json.Text text && text.value().matches("-?[0-9]{1,9}")) {
            return Integer.parseInt(text.value());
        }
        if (field.value() instanceof Json.Real number && number.value() == (int) number.value()) {
            return (int) number.value();
        }
        throw field.expected("a whole number");
    }

    /** An array of numbers, or of booleans as 0 and 1. */
    public static NumberList numbers(JsonField array) {
        if (array.value() instanceof Json.Array read && read.items() instanceof UnboxedNumbers unboxed) {
            return unboxed.numbers;
        }
        NumberList numbers = new NumberList(array.path());
        for (JsonField item : array.items()) {
            numbers.add(item.value() instanceof Json.Bool flag ? (flag.value() ? 1 : 0) : item.anyNumber());
        }
        return numbers;
    }
}
