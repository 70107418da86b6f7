package dev.compileml4j.export.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.compileml4j.export.ExportException;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** One C99 file that allocates nothing. */
final class CGenerator implements Generator {
    private static final int COMMENT_WIDTH = 96;
    private static final int LONGEST_WORD = 40;

    private final String prefix;
    private final Template template;

    CGenerator(Plan plan, String prefix) {
        if (!prefix.matches("[A-Za-z][A-Za-z0-9_]*")) {
            throw new ExportException(
                    ProgramRefusal.BAD_PROGRAM_ID,
                    "\"" + prefix + "\" cannot start a name in C. Give a letter, then letters, digits and underscores");
        }
        this.prefix = prefix;
        this.template = plan.template()
                .with("name", prefix)
                .with("NAME", prefix.toUpperCase(Locale.ROOT))
                .with("key_bytes", Utf8.longest(plan.keys()))
                .with("columns", positions(plan.inputs(), prefix))
                .with(
                        "tables",
                        plan.tablesWithFloats().stream().map(CGenerator::table).collect(joining("\n\n")));
    }

    @Override
    public String source(boolean driver) {
        return template.fill("scorer.c") + (driver ? "\n" + main(false) : "");
    }

    @Override
    public Map<String, String> kitSources() {
        return Map.of(prefix + ".c", source(false), "parity-harness.c", main(true));
    }

    @Override
    public Commands kitCommands() {
        return new Commands(
                "${CC:-cc} -std=c99 ${CFLAGS:--O2} -o harness parity-harness.c " + prefix + ".c", "./harness");
    }

    private String main(boolean harness) {
        return template.when("harness", harness).fill("main.c");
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
            List<String> comment = Comments.wrapped(InputComment.of(inputs.get(position)), COMMENT_WIDTH);
            text.append("    /* " + String.join("\n       ", comment) + " */\n")
                    .append("    " + name + " = " + position + ",\n");
        }
        return text.toString();
    }

    private static String table(Table table) {
        StringBuilder text = new StringBuilder("/* ")
                .append(String.join("\n   ", Comments.wrapped(table.purpose(), COMMENT_WIDTH)))
                .append(" */\nstatic const struct {\n");
        table.columns().forEach(column -> text.append("    " + type(column.blank()) + column.name() + ";\n"));
        text.append("} " + table.name().toUpperCase(Locale.ROOT) + "S["
                + table.rowsOrBlank().size() + "] = {\n");
        for (Table.Row row : table.rowsOrBlank()) {
            if (!row.heading().isEmpty()) {
                text.append("    /* " + row.heading() + " */\n");
            }
            String decimals = row.cells().stream()
                    .filter(cell -> cell instanceof Cell.Real real && Double.isFinite(real.value()))
                    .map(cell -> ShortestDouble.toString(((Cell.Real) cell).value()))
                    .collect(joining(", "));
            text.append(row.cells().stream().map(CGenerator::literal).collect(joining(", ", "    {", "},")))
                    .append(decimals.isEmpty() ? "\n" : " /* " + decimals + " */\n");
        }
        return text.append("};").toString();
    }

    private static String type(Cell cell) {
        if (cell instanceof Cell.Index) {
            return "int32_t ";
        } else if (cell instanceof Cell.Amount) {
            return "int64_t ";
        }
        return cell instanceof Cell.Real ? "double " : "const char *";
    }

    private static String literal(Cell cell) {
        if (cell instanceof Cell.Index index) {
            return Integer.toString(index.row());
        } else if (cell instanceof Cell.Amount amount) {
            return Long.toString(amount.value());
        } else if (cell instanceof Cell.Real real) {
            // C lets a compiler misread a decimal literal by one place, but not a hexadecimal one.
            return Double.toHexString(real.value()).replace("Infinity", "INFINITY");
        }
        return string(cell instanceof Cell.Key key ? key.value() : ((Cell.Text) cell).value());
    }

    private static String string(String value) {
        if (value.indexOf('\0') >= 0) {
            throw new ExportException(
                    ProgramRefusal.TEXT_HAS_NUL,
                    "\"" + value.replace("\0", "\\0") + "\" has a zero byte, which would end a string in C."
                            + " Rename it and compile again");
        }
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
