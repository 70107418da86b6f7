package dev.compileml4j.runtime.json;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes JSON with the escapes and number forms of Python's {@code json.dumps}, which the hash is defined by. */
public final class JsonWriter {
    private enum TextForm {
        CANONICAL,
        COMPACT,
        INDENTED
    }

    private static final int PIECE_CHARS = 1 << 15;

    private final StringBuilder out = new StringBuilder();
    private final TextForm form;
    private final @Nullable Consumer<String> pieces;

    private JsonWriter(TextForm form, @Nullable Consumer<String> pieces) {
        this.form = form;
        this.pieces = pieces;
    }

    /** The form that is hashed, with sorted keys and no spaces. See "The hash" in docs/artifact-format.md. */
    public static String canonical(Json value) {
        return new JsonWriter(TextForm.CANONICAL, null).text(value);
    }

    /** The same text in pieces that end between values, so that it is never in memory whole. */
    public static void canonical(Json value, Consumer<String> pieces) {
        pieces.accept(new JsonWriter(TextForm.CANONICAL, pieces).text(value));
    }

    /** One line, with members in their own order. */
    public static String compact(Json value) {
        return new JsonWriter(TextForm.COMPACT, null).text(value);
    }

    /** For people: a member a line, arrays of plain values on one line, and a final newline. */
    public static String indented(Json value) {
        return new JsonWriter(TextForm.INDENTED, null).text(value) + "\n";
    }

    private String text(Json value) {
        write(value, 0);
        return out.toString();
    }

    private void write(Json json, int level) {
        if (pieces != null && out.length() >= PIECE_CHARS) {
            pieces.accept(out.toString());
            out.setLength(0);
        }
        if (json instanceof Json.Int number) {
            out.append(number.value());
        } else if (json instanceof Json.Real number) {
            out.append(ShortestDouble.toString(number.value()));
        } else if (json instanceof Json.Text text) {
            quote(text.value(), out);
        } else if (json instanceof Json.Array array) {
            writeArray(array.items(), level);
        } else if (json instanceof Json.Obj object) {
            writeObject(object.members(), level);
        } else if (json instanceof Json.Bool bool) {
            out.append(bool.value());
        } else if (json instanceof Json.BigInt number) {
            out.append(number.value());
        } else {
            out.append("null");
        }
    }

    private void writeArray(List<Json> items, int level) {
        boolean spread = form == TextForm.INDENTED
                && items.stream().anyMatch(item -> item instanceof Json.Obj || item instanceof Json.Array);
        out.append('[');
        for (int i = 0; i < items.size(); i++) {
            if (i > 0) {
                out.append(form == TextForm.INDENTED && !spread ? ", " : ",");
            }
            breakLine(spread, level + 1);
            write(items.get(i), level + 1);
        }
        breakLine(spread, level);
        out.append(']');
    }

    private void writeObject(Map<String, Json> members, int level) {
        Map<String, Json> ordered = members;
        if (form == TextForm.CANONICAL) {
            ordered = new TreeMap<>(JsonWriter::compareCodePoints);
            ordered.putAll(members);
        }
        boolean spread = form == TextForm.INDENTED && !members.isEmpty();
        out.append('{');
        ordered.forEach((key, value) -> {
            // No value ends in an opening brace, so only the first member follows one.
            if (out.charAt(out.length() - 1) != '{') {
                out.append(',');
            }
            breakLine(spread, level + 1);
            quote(key, out);
            out.append(spread ? ": " : ":");
            write(value, level + 1);
        });
        breakLine(spread, level);
        out.append('}');
    }

    /** Java's own order is by UTF-16 unit, which differs beyond U+FFFF. */
    private static int compareCodePoints(String first, String second) {
        for (int at = 0; at < Math.min(first.length(), second.length()); at++) {
            if (first.charAt(at) != second.charAt(at)) {
                return Integer.compare(first.codePointAt(at), second.codePointAt(at));
            }
        }
        return Integer.compare(first.length(), second.length());
    }

    private void breakLine(boolean wanted, int level) {
        if (wanted) {
            out.append('\n').append("  ".repeat(level));
        }
    }

    static void quote(String text, StringBuilder out) {
        out.append('"');
        // Most text needs no escape, and is much quicker to copy whole.
        if (isPlain(text)) {
            out.append(text).append('"');
            return;
        }
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '"' -> out.append("\\\"");
                case '\\' -> out.append("\\\\");
                case '\b' -> out.append("\\b");
                case '\f' -> out.append("\\f");
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default -> {
                    if (c < ' ') {
                        out.append("\\u").append(HexFormat.of().toHexDigits(c));
                    } else {
                        out.append(c);
                    }
                }
            }
        }
        out.append('"');
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == '"' || c == '\\') {
                return false;
            }
        }
        return true;
    }
}
