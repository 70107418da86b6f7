package dev.compileml4j.export.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** One C99 file that allocates nothing. */
public final class CGenerator extends ProgramGenerator {
    private static final int COMMENT_WIDTH = 96;
    private static final int LONGEST_WORD = 40;
    private static final Pattern MESSAGE_PIECE = Pattern.compile(".{1,80}", Pattern.DOTALL);

    private final String prefix;

    public CGenerator(ProgramTables tables, String prefix) {
        super(tables);
        if (!prefix.matches("[A-Za-z][A-Za-z0-9_]*")) {
            throw ExportCode.BAD_PROGRAM_ID.refusal(
                    "\"" + prefix + "\" cannot start a name in C. Give a letter, then letters, digits and underscores");
        }
        this.prefix = prefix;
        values.put("name", prefix);
        values.put("NAME", prefix.toUpperCase(Locale.ROOT));
        values.put("columns", positions(tables.inputs(), prefix));
        values.put("tables", tables.withFloats().stream().map(CGenerator::table).collect(joining("\n\n")));
        values.put("build", "${CC:-cc} -std=c99 ${CFLAGS:--O2} -o harness parity-harness.c " + prefix + ".c");
        values.put("run", "./harness");
    }

    @Override
    public String source(boolean driver) {
        return render("scorer.c", Map.of()) + (driver ? "\n" + main(false) : "");
    }

    @Override
    Map<String, String> kitSources() {
        return Map.of(prefix + ".c", source(false), "parity-harness.c", main(true));
    }

    @Override
    boolean takesDecimals() {
        return false;
    }

    private String main(boolean harness) {
        return render("main.c", Map.of("harness", harness));
    }

    /** With these names, a caller that fills in a column which a later model drops no longer compiles. */
    private static String positions(List<Input> inputs, String prefix) {
        StringBuilder text = new StringBuilder();
        Set<String> taken = new HashSet<>();
        for (int position = 0; position < inputs.size(); position++) {
            String word = inputs.get(position).column().replaceAll("[^A-Za-z0-9]+", "_");
            String name = (prefix + "_AT_" + word.substring(0, Math.min(word.length(), LONGEST_WORD)))
                    .toUpperCase(Locale.ROOT);
            while (!taken.add(name)) {
                name += "_" + position;
            }
            String comment = CommentText.wrapped(InputComment.of(inputs.get(position)), COMMENT_WIDTH, "\n       ");
            text.append("    /* " + comment + " */\n    " + name + " = " + position + ",\n");
        }
        return text.toString();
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
