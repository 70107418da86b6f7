package dev.compileml4j.formats.read;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.runtime.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;

/**
 * One pass over a JSON or UBJSON model, within the {@link ModelLimit}s. It reads every number as a double, leaves out
 * what no prediction depends on, and keeps no trees.
 */
final class MeteredJsonReader {
    private static final Set<String> TREE_ARRAYS = Set.of("trees", "oblivious_trees", "terms");

    /** Bulky members that no prediction depends on. */
    private static final Set<String> UNUSED = Set.of(
            "base_weights",
            "loss_changes",
            "parents",
            "sum_hessian",
            "leaf_weights",
            "borders",
            "ctr_data",
            "cat_features_hash",
            "training",
            "tree_structure",
            "bagged_scores",
            "bin_weights",
            "histogram_weights",
            "standard_deviations",
            "implementation_params");

    private static final int BYTES_PER_VALUE = 160;

    private final TokenStream tokens;
    private final String treesPath;
    private final ObjIntConsumer<Json> onTree;
    private long heldBytes;

    /** The trees of the array at {@code treesPath} go to {@code onTree}. Any others are only counted. */
    MeteredJsonReader(TokenStream tokens, String treesPath, ObjIntConsumer<Json> onTree) {
        this.tokens = tokens;
        this.treesPath = treesPath;
        this.onTree = onTree;
    }

    Json read(String name) throws IOException {
        try {
            Json document = value(tokens.next(), name, 0);
            if (tokens.next() != JsonToken.NOT_AVAILABLE) {
                throw ModelRefusal.corrupt("something follows the end of the document");
            }
            return document;
        } catch (JsonProcessingException e) {
            throw JsonTokens.refusal(e);
        }
    }

    private Json value(JsonToken token, String path, int level) throws IOException {
        ModelLimit.NESTING.check(level);
        hold(BYTES_PER_VALUE + path.length());
        return switch (token) {
            case START_OBJECT -> object(path, level + 1);
            case START_ARRAY -> array(path, level + 1);
            case VALUE_STRING -> Json.of(text());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Json.of(tokens.number());
            case VALUE_TRUE, VALUE_FALSE -> Json.of(token == JsonToken.VALUE_TRUE);
            case VALUE_NULL -> Json.NULL;
            default -> throw ModelRefusal.corrupt(path + " is empty");
        };
    }

    private Json object(String path, int level) throws IOException {
        Map<String, Json> members = new LinkedHashMap<>();
        while (!tokens.next().isStructEnd()) {
            String key = text();
            String at = path + "." + key;
            JsonToken token = tokens.next();
            if (UNUSED.contains(key)) {
                skip(token, level);
                continue;
            }
            boolean trees = token == JsonToken.START_ARRAY && TREE_ARRAYS.contains(key);
            if (members.put(key, trees ? trees(at, level) : value(token, at, level)) != null) {
                throw ModelRefusal.corrupt(ModelRefusal.quote(at) + " appears twice");
            }
        }
        return new Json.Obj(members);
    }

    private Json array(String path, int level) throws IOException {
        NumberList numbers = new NumberList(path);
        JsonToken token = tokens.next();
        for (; token.isNumeric(); token = tokens.next()) {
            hold(Double.BYTES);
            numbers.add(tokens.number());
        }
        if (token.isStructEnd() && numbers.size() > 0) {
            return new Json.Array(new UnboxedNumbers(numbers));
        }
        hold((long) numbers.size() * (BYTES_PER_VALUE + path.length()));
        List<Json> items = new ArrayList<>(new UnboxedNumbers(numbers));
        for (; !token.isStructEnd(); token = tokens.next()) {
            items.add(value(token, path + "[" + items.size() + "]", level));
        }
        return new Json.Array(items);
    }

    private Json trees(String path, int level) throws IOException {
        hold(BYTES_PER_VALUE + path.length());
        int count = 0;
        for (JsonToken token = tokens.next(); !token.isStructEnd(); token = tokens.next(), count++) {
            ModelLimit.TREES.check(count + 1L);
            if (path.equals(treesPath)) {
                long before = heldBytes;
                onTree.accept(value(token, path + "[" + count + "]", level + 1), count);
                heldBytes = before;
            } else {
                skip(token, level + 1);
            }
        }
        return new Json.Array(new Json.LazyItems(count, index -> Json.NULL));
    }

    private void skip(JsonToken token, int level) throws IOException {
        ModelLimit.NESTING.check(level);
        if (token.isStructStart()) {
            for (JsonToken inner = tokens.next(); !inner.isStructEnd(); inner = tokens.next()) {
                skip(inner, level + 1);
            }
        }
    }

    private String text() throws IOException {
        String text = tokens.text();
        hold(2L * text.length());
        return text;
    }

    private void hold(long bytes) {
        heldBytes += bytes;
        ModelLimit.HELD_BYTES.check(heldBytes);
    }

    /** Most of a tree is arrays of numbers, which would take over three times the memory as objects. */
    static final class UnboxedNumbers extends Json.LazyItems {
        final NumberList numbers;

        private UnboxedNumbers(NumberList numbers) {
            super(numbers.size(), index -> Json.of(numbers.number(index)));
            this.numbers = numbers;
        }
    }
}
