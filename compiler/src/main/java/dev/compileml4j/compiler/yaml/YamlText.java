package dev.compileml4j.compiler.yaml;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** YAML that is built a line at a time, in which a user's text stays text. The library's emitter cannot lay out comments. */
public final class YamlText {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*+");

    /** Readers of YAML 1.1 take these for something else. */
    private static final Pattern RESERVED = Pattern.compile("(?i)y|n|yes|no|on|off|true|false|null");

    /** What could end a line, hide itself or steer a terminal. */
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\\x{FFFE}\\x{FFFF}]");

    /** As a key, such as a special code, it reads back as the same text. */
    private static final Pattern WHOLE_NUMBER = Pattern.compile("0|-?[1-9]\\d{0,14}");

    private static final int WIDTH = 110;

    private final StringBuilder text;
    private final String indent;

    public YamlText() {
        this(new StringBuilder(), "");
    }

    private YamlText(StringBuilder text, String indent) {
        this.text = text;
        this.indent = indent;
    }

    /** Starts a mapping, and gives the writer of its entries. */
    public YamlText block(String key) {
        text.append(indent).append(asKey(key)).append(":\n");
        return new YamlText(text, indent + "  ");
    }

    public void put(String key, Json value) {
        put(key, value, "");
    }

    /** A long list or mapping goes over several lines. The remark may be empty. */
    public void put(String key, Json value, String remark) {
        String comment = remark.isEmpty() ? "" : "  # " + printable(remark);
        String start = indent + asKey(key) + ": ";
        String inline = flow(value);
        if (start.length() + inline.length() <= WIDTH || !(value instanceof Json.Array || value instanceof Json.Obj)) {
            text.append(start).append(inline).append(comment).append('\n');
        } else if (value instanceof Json.Array list) {
            text.append(start).append('[').append(comment).append('\n');
            wrap(list.items().stream().map(YamlText::flow).toList());
        } else {
            text.append(start.stripTrailing()).append(comment).append('\n');
            ((Json.Obj) value).members().forEach(new YamlText(text, indent + "  ")::put);
        }
    }

    private void wrap(List<String> items) {
        StringBuilder line = new StringBuilder();
        for (String item : items) {
            if (!line.isEmpty() && indent.length() + line.length() + item.length() > WIDTH) {
                text.append(indent).append(' ').append(line).append('\n');
                line.setLength(0);
            }
            line.append(' ').append(item).append(',');
        }
        line.setLength(Math.max(0, line.length() - 1));
        text.append(indent).append(' ').append(line).append("]\n");
    }

    /** Each line of it becomes a comment. */
    public void comment(String lines) {
        lines.lines()
                .forEach(line ->
                        text.append(indent).append("# ").append(printable(line)).append('\n'));
    }

    public void blankLine() {
        text.append('\n');
    }

    private static String flow(Json value) {
        if (value instanceof Json.Array list) {
            return list.items().stream().map(YamlText::flow).collect(Collectors.joining(", ", "[", "]"));
        }
        if (value instanceof Json.Obj mapping) {
            return mapping.members().entrySet().stream()
                    .map(entry -> asKey(entry.getKey()) + ": " + flow(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (value instanceof Json.Real real) {
            return ShortestDouble.brief(real.value());
        }
        return value instanceof Json.Text words ? scalar(words.value()) : JsonWriter.compact(value);
    }

    private static String asKey(String words) {
        return WHOLE_NUMBER.matcher(words).matches() ? words : scalar(words);
    }

    private static String scalar(String words) {
        if (PLAIN.matcher(words).matches() && !RESERVED.matcher(words).matches()) {
            return words;
        }
        return '"' + printable(words.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
    }

    private static String printable(String words) {
        return UNPRINTABLE.matcher(words).replaceAll(found -> {
            int character = found.group().codePointAt(0);
            return String.format(
                    Locale.ROOT, Character.isBmpCodePoint(character) ? "\\\\u%04X" : "\\\\U%08X", character);
        });
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
