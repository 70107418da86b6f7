package dev.compileml4j.formats.document;

import dev.compileml4j.formats.document.Tokens.Token;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.NumberList;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A JSON or UBJSON model, read in two passes so that it is never in memory whole: first everything but its trees,
 * which the file may put before what explains them, and then the trees one by one.
 */
public record Document(Path file, boolean binary) {
    private static final Set<String> TREE_ARRAYS = Set.of("trees", "oblivious_trees");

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
            "tree_structure");

    /** The document, with each array of trees only counted. */
    public Value outline() throws IOException {
        return read("", null);
    }

    /** Passes on each tree of an array of the outline, with its index. */
    public void forEachTree(Value array, ObjIntConsumer<Value> action) throws IOException {
        read(array.path(), action);
    }

    /** A short piece of JSON from within another format. */
    public static Value parse(String name, String json) throws IOException {
        InputStream in = new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8));
        return new Pass(new JsonTokens(in), "", null).whole(name);
    }

    private Value read(String treesPath, @Nullable ObjIntConsumer<Value> action) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new Pass(binary ? new UbjsonTokens(in) : new JsonTokens(in), treesPath, action).whole("$");
        }
    }

    private static final class Pass {
        private static final int BYTES_PER_VALUE = 160;

        private final Tokens tokens;
        private final String treesPath;
        private final @Nullable ObjIntConsumer<Value> action;
        private long heldBytes;

        Pass(Tokens tokens, String treesPath, @Nullable ObjIntConsumer<Value> action) {
            this.tokens = tokens;
            this.treesPath = treesPath;
            this.action = action;
        }

        Value whole(String name) throws IOException {
            Value value = value(tokens.next(), name, 0);
            if (tokens.next() != Token.END) {
                throw ModelRefusal.corrupt("something follows the end of the document");
            }
            return value;
        }

        private Value value(Token token, String path, int level) throws IOException {
            ModelLimit.NESTING.check(level);
            hold(BYTES_PER_VALUE + path.length());
            return switch (token) {
                case OBJECT -> object(path, level + 1);
                case ARRAY -> array(path, level + 1);
                case TEXT -> new Value.Text(path, text());
                case NUMBER -> new Value.Scalar(path, tokens.number());
                case BOOLEAN -> new Value.Flag(path, String.valueOf(tokens.number() != 0));
                case NULL -> new Value.Null(path);
                case END -> throw ModelRefusal.corrupt(path + " is empty");
            };
        }

        private Value object(String path, int level) throws IOException {
            Map<String, Value> members = new HashMap<>();
            while (tokens.next() != Token.END) {
                String key = text();
                String at = path + "." + key;
                Token token = tokens.next();
                if (UNUSED.contains(key)) {
                    skip(token, level);
                    continue;
                }
                boolean trees = token == Token.ARRAY && TREE_ARRAYS.contains(key);
                if (members.put(key, trees ? trees(at, level) : value(token, at, level)) != null) {
                    throw ModelRefusal.corrupt(ModelRefusal.quote(at) + " appears twice");
                }
            }
            return new Value.Members(path, members);
        }

        private Value array(String path, int level) throws IOException {
            NumberList numbers = new NumberList(path);
            Token token = tokens.next();
            for (; token == Token.NUMBER; token = tokens.next()) {
                hold(Double.BYTES);
                numbers.add(tokens.number());
            }
            if (token == Token.END && numbers.size() > 0) {
                return new Value.Numbers(path, numbers);
            }
            List<Value> elements = new ArrayList<>();
            for (int i = 0; i < numbers.size(); i++) {
                hold(BYTES_PER_VALUE + path.length());
                elements.add(new Value.Scalar(path + "[" + i + "]", numbers.number(i)));
            }
            for (; token != Token.END; token = tokens.next()) {
                elements.add(value(token, path + "[" + elements.size() + "]", level));
            }
            return new Value.Elements(path, elements);
        }

        private Value trees(String path, int level) throws IOException {
            hold(BYTES_PER_VALUE + path.length());
            int count = 0;
            for (Token token = tokens.next(); token != Token.END; token = tokens.next(), count++) {
                ModelLimit.TREES.check(count + 1L);
                if (action != null && path.equals(treesPath)) {
                    long before = heldBytes;
                    action.accept(value(token, path + "[" + count + "]", level + 1), count);
                    heldBytes = before;
                } else {
                    skip(token, level + 1);
                }
            }
            return new Value.Skipped(path, count);
        }

        private void skip(Token token, int level) throws IOException {
            ModelLimit.NESTING.check(level);
            if (token == Token.OBJECT || token == Token.ARRAY) {
                for (Token inner = tokens.next(); inner != Token.END; inner = tokens.next()) {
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
    }
}
