package dev.compileml4j.export.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** One C99 file that allocates nothing, and its header. Both are C++ too. */
public final class CGenerator extends ProgramGenerator {
    private static final int COMMENT_WIDTH = 96;
    private static final int LONGEST_WORD = 40;
    private static final Pattern MESSAGE_PIECE = Pattern.compile(".{1,80}", Pattern.DOTALL);

    private final String prefix;
    private final CallerLayout layout;
    private final String header;

    public CGenerator(ProgramTables tables, String prefix) {
        super(tables);
        if (!prefix.matches("[A-Za-z][A-Za-z0-9_]*")) {
            throw ExportCode.BAD_PROGRAM_ID.refusal(
                    "\"" + prefix + "\" cannot start a name in C. Give a letter, then letters, digits and underscores");
        }
        this.prefix = prefix;
        values.put("name", prefix);
        values.put("NAME", prefix.toUpperCase(Locale.ROOT));
        this.layout = new CallerLayout(tables);
        values.putAll(layout.templateValues());
        values.put("columns", columns(tables.inputs()));
        values.put(
                "tables", tables.forNativeCode().stream().map(CGenerator::table).collect(joining("\n\n")));
        values.put("build", "${CC:-cc} -std=c99 ${CFLAGS:--O2} -o harness parity-harness.c " + prefix + ".c");
        values.put("run", "./harness");
        this.header = render("scorer.h", Map.of());
        values.put("header", header.stripTrailing());
    }

    @Override
    public Optional<String> header() {
        return Optional.of(header);
    }

    @Override
    public List<String> warnings() {
        return layout.warnings();
    }

    @Override
    public String source(boolean driver) {
        return render("scorer.c", Map.of()) + (driver ? "\n" + main(false) : "");
    }

    @Override
    Map<String, String> kitSources() {
        return Map.of(prefix + ".c", source(false), prefix + ".h", header, "parity-harness.c", main(true));
    }

    @Override
    boolean takesDecimals() {
        return false;
    }

    private String main(boolean harness) {
        return render("main.c", Map.of("harness", harness));
    }

    /** The templates put a prefix before each word, so that none is a keyword or a macro. */
    private static List<Map<String, Object>> columns(List<Input> inputs) {
        List<Map<String, Object>> columns = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (int position = 0; position < inputs.size(); position++) {
            String plain = inputs.get(position).column().replaceAll("[^A-Za-z0-9]+", "_");
            // C++ reserves every name with two underscores in a row.
            String word = plain.substring(0, Math.min(plain.length(), LONGEST_WORD))
                    .replaceAll("^_|_$", "")
                    .toLowerCase(Locale.ROOT);
            while (word.isEmpty() || !taken.add(word)) {
                word += (word.isEmpty() ? "" : "_") + position;
            }
            columns.add(column(position, word, inputs.get(position)));
        }
        return columns;
    }

    private static Map<String, Object> column(int position, String word, Input input) {
        return Map.of(
                "position",
                position,
                "word",
                word,
                "WORD",
                word.toUpperCase(Locale.ROOT),
                "comment",
                CommentText.wrapped(InputComment.of(input), COMMENT_WIDTH, "\n       "));
    }

    private static String table(ConstantTable table) {
        String purpose = CommentText.wrapped(table.purpose(), COMMENT_WIDTH, "\n   ");
        List<ConstantTable.Row> rows = table.rowsOrBlank();
        StringBuilder text = new StringBuilder("/* " + purpose + " */\nstatic const struct {\n");
        table.columns().forEach(column -> text.append("    " + type(column.kind()) + column.name() + ";\n"));
        text.append("} " + table.name().toUpperCase(Locale.ROOT) + "S[" + rows.size() + "] = {\n");
        for (ConstantTable.Row row : rows) {
            if (!row.heading().isEmpty()) {
                text.append("    /* " + row.heading() + " */\n");
            }
            String decimals = row.cells().stream()
                    .filter(cell -> cell.kind() == Constant.Kind.REAL && Double.isFinite(cell.real()))
                    .map(cell -> ShortestDouble.toString(cell.real()))
                    .collect(joining(", "));
            text.append(row.cells().stream().map(CGenerator::literal).collect(joining(", ", "    {", "},")))
                    .append(decimals.isEmpty() ? "\n" : " /* " + decimals + " */\n");
        }
        return text.append("};").toString();
    }

    private static String type(Constant.Kind kind) {
        return switch (kind) {
            case INDEX -> "int32_t ";
            case AMOUNT -> "int64_t ";
            case REAL -> "double ";
            case TEXT, MESSAGE, KEY -> "const char *";
        };
    }

    private static String literal(Constant cell) {
        return switch (cell.kind()) {
            case INDEX, AMOUNT -> Long.toString(cell.integer());
            // C lets a compiler misread a decimal literal by one place, but not a hexadecimal one.
            case REAL -> Double.toHexString(cell.real()).replace("Infinity", "INFINITY");
            case TEXT, KEY -> string(cell.text());
            case MESSAGE -> message(cell.text());
        };
    }

    /** As adjacent strings, since C99 promises lines of only 4,095 characters. */
    private static String message(String text) {
        requireNoZeroByte(text, "Reword it, and add the policy again");
        return MESSAGE_PIECE
                .matcher(text)
                .results()
                .map(piece -> string(piece.group()))
                .collect(joining("\n        "));
    }

    private static void requireNoZeroByte(String text, String remedy) {
        if (text.indexOf('\0') >= 0) {
            String fault = "\"" + text.replace("\0", "\\0") + "\" has a zero byte, which would end a string in C. ";
            throw ExportCode.TEXT_HAS_NUL.refusal(fault + remedy);
        }
    }

    private static String string(String value) {
        requireNoZeroByte(value, "Rename it and compile again");
        StringBuilder text = new StringBuilder("\"");
        for (byte b : value.getBytes(UTF_8)) {
            if (b == '"' || b == '\\' || b == '?') {
                text.append('\\').append((char) b);
            } else if (b >= ' ' && b <= '~') {
                text.append((char) b);
            } else {
                text.append(String.format(Locale.ROOT, "\\%03o", b & 0xFF));
            }
        }
        return text.append('"').toString();
    }
}
