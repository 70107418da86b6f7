package dev.compileml4j.export.program;

import static java.util.stream.Collectors.joining;

import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One Java 8 file. Its tables are string constants, read once: an array initializer costs about eight bytes of code for
 * each number, and a method may have only 65,535.
 */
public final class JavaGenerator extends ProgramGenerator {
    /** A constant may have 65,535 bytes, and a character takes up to three. */
    private static final int CHARS_A_CONSTANT = 16_000;

    private static final int CHARS_A_LINE = 200;
    private static final int COMMENT_WIDTH = 100;
    /** The types that the templates name, which a class of the same name would hide. */
    private static final Set<String> TAKEN = Set.of(("ArrayList Arrays BigDecimal BigInteger Boolean BufferedReader"
                    + " CharSequence Character Collections Double Enum Finding Float HashMap IOException"
                    + " IllegalArgumentException InputStreamReader Integer LinkedHashMap List Long Map Math MathContext"
                    + " Number Object OutputStreamWriter ParityHarness Pattern PrintWriter Reason RejectedException"
                    + " Result RoundingMode StandardCharsets String StringBuilder System URLDecoder")
            .split(" "));

    private static final Set<String> TAKEN_BY_POLICY = Set.of("Action", "NoticeReason");

    /** Listed here because the JDK's own list is in a module that a trimmed runtime lacks. */
    private static final Set<String> KEYWORDS = Set.of(("abstract assert boolean break byte case catch char class const"
                    + " continue default do double else enum extends false final finally float for goto if implements"
                    + " import instanceof int interface long native new null package private protected public return"
                    + " short static strictfp super switch synchronized this throw throws transient true try void"
                    + " volatile while")
            .split(" "));

    private final String className;
    private final String packagePrefix;

    /** The name may have a package before it. */
    public JavaGenerator(ProgramTables tables, String name) {
        super(tables);
        this.packagePrefix = name.substring(0, name.lastIndexOf('.') + 1);
        this.className = name.substring(packagePrefix.length());
        boolean taken = TAKEN.contains(className)
                || (tables.hasPolicy() && TAKEN_BY_POLICY.contains(className))
                || tables.all().stream().anyMatch(table -> holder(table).equals(className));
        boolean reserved = Arrays.stream(name.split("\\.")).anyMatch(KEYWORDS::contains);
        if (taken || reserved || !name.matches("([a-z][a-z0-9_]*\\.)*[A-Z][A-Za-z0-9_]*")) {
            throw ExportCode.BAD_PROGRAM_ID.refusal(
                    "\"" + name + (taken ? "\" is a type that the export itself uses" : "\" is not a class name")
                            + ". Give one such as Scorer or com.example.RetailScorer");
        }
        values.put("name", className);
        values.put("package", packagePrefix.replaceFirst("\\.$", ""));
        values.put("in_package", !packagePrefix.isEmpty());
        values.put("columns", columns(tables.inputs()));
        Stream<String> missingKeys = LabelRule.MISSING_KEYS.stream().map(JavaGenerator::string);
        values.put("missing_keys", missingKeys.collect(joining(", ")));
        values.put("tables", tables.all().stream().map(JavaGenerator::table).collect(joining("\n\n")));
        values.put("build", "mkdir -p classes\njavac -d classes " + className + ".java ParityHarness.java");
        values.put("run", "java -cp classes " + packagePrefix + "ParityHarness");
    }

    @Override
    public String source(boolean driver) {
        return render("Scorer.java", Map.of("driver", driver));
    }

    @Override
    Map<String, String> kitSources() {
        return Map.of(className + ".java", source(false), "ParityHarness.java", render("ParityHarness.java", Map.of()));
    }

    @Override
    boolean takesBytes() {
        return false;
    }

    private static String columns(List<Input> inputs) {
        List<String> lines = inputs.stream()
                .map(input -> CommentText.wrapped(InputComment.of(input), COMMENT_WIDTH, "\n     *     "))
                .toList();
        return "     * " + (lines.isEmpty() ? "There are none." : String.join("\n     * ", lines));
    }

    private static String holder(ConstantTable table) {
        return Arrays.stream(table.name().split("_"))
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(joining("", "", "s"));
    }

    private static String table(ConstantTable table) {
        String names = table.columns().stream().map(ConstantTable.Column::name).collect(joining("|"));
        StringBuilder text = new StringBuilder()
                .append("    // " + CommentText.wrapped(table.purpose(), COMMENT_WIDTH, "\n    // ") + "\n")
                .append("    private static final class " + holder(table) + " {\n")
                .append("        // " + names + "\n")
                .append("        private static final String[][] ROWS = rows(\"\"");
        appendRows(table, text);
        text.append(");\n\n");
        for (int column = 0; column < table.columns().size(); column++) {
            String type = type(table.columns().get(column).kind());
            text.append("        static final " + type + "[] ")
                    .append(table.columns().get(column).name().toUpperCase(Locale.ROOT))
                    .append(" = " + type.toLowerCase(Locale.ROOT) + "s(ROWS, " + column + ");\n");
        }
        return text.append("    }").toString();
    }

    private static void appendRows(ConstantTable table, StringBuilder text) {
        int charsInConstant = 0;
        for (ConstantTable.Row row : table.rows()) {
            String heading = row.heading().isEmpty() ? "" : "\n            // " + row.heading();
            String line = row.cells().stream().map(JavaGenerator::field).collect(joining("|", "", "\n"));
            for (int from = 0; from < line.length(); from += CHARS_A_LINE) {
                String piece = line.substring(from, Math.min(line.length(), from + CHARS_A_LINE));
                if (charsInConstant > CHARS_A_CONSTANT) {
                    text.append(",\n            \"\"");
                    charsInConstant = 0;
                }
                text.append(from == 0 ? heading : "").append("\n            + " + string(piece));
                charsInConstant += piece.length();
            }
        }
    }

    private static String type(Constant.Kind kind) {
        return switch (kind) {
            case INDEX -> "int";
            case AMOUNT -> "long";
            case REAL -> "double";
            case TEXT, MESSAGE, KEY -> "String";
        };
    }

    private static String field(Constant cell) {
        return switch (cell.kind()) {
            case INDEX, AMOUNT -> Long.toString(cell.integer());
            case REAL ->
                Double.isFinite(cell.real()) ? ShortestDouble.toString(cell.real()) : Double.toString(cell.real());
            case TEXT, MESSAGE, KEY ->
                cell.text().replace("%", "%25").replace("|", "%7C").replace("\n", "%0A");
        };
    }

    private static String string(String value) {
        StringBuilder text = new StringBuilder("\"");
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (c == '"' || c == '\\') {
                text.append('\\').append(c);
            } else if (c == '\n') {
                text.append("\\n");
            } else if (c < ' ') {
                // Octal, because the compiler reads a Unicode escape of a line end as a line end.
                text.append(String.format(Locale.ROOT, "\\%03o", (int) c));
            } else {
                text.append(c <= '~' ? String.valueOf(c) : String.format(Locale.ROOT, "\\u%04x", (int) c));
            }
        }
        return text.append('"').toString();
    }
}
