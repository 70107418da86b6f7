package dev.compileml4j.export.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.compileml4j.export.program.Constant.Kind;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table as COBOL data: literals, and a redefinition that names their columns. No line passes column 72. */
final class CobolTable {
    private static final int LAST_COLUMN = 72;
    private static final int COMMENT_WIDTH = 64;
    /** A line has room for this many bytes as hex digits, or as doubled quotes. */
    private static final int BYTES_A_LITERAL = 26;

    private static final int DIGITS_A_LITERAL = 54;
    private static final String AREA_A = " ".repeat(7);
    private static final String AREA_B = " ".repeat(11);
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private final ConstantTable table;
    private final int indexDigits;
    /** By column: the digits of an integer, or else bytes. */
    private final int[] widths;

    private final List<String> lines = new ArrayList<>();
    /** Numbers that are next to each other share a literal, which keeps the program's data items few. */
    private String pendingNumbers = "";

    private long literalBytes;

    CobolTable(ConstantTable table, int indexDigits) {
        this.table = table;
        this.indexDigits = indexDigits;
        this.widths = IntStream.range(0, table.columns().size())
                .map(column -> table.rowsOrBlank().stream()
                        .mapToInt(row -> width(row.cells().get(column)))
                        .reduce(1, Math::max))
                .toArray();
    }

    static String comment(String text) {
        Stream<String> wrapped = CommentText.wrapped(text, COMMENT_WIDTH, "\n").lines();
        return wrapped.map(line -> ("      * " + line).stripTrailing()).collect(joining("\n"));
    }

    private int width(Constant cell) {
        return switch (cell.kind()) {
            case INDEX -> indexDigits;
            case AMOUNT -> Long.toString(Math.abs(cell.integer())).length();
            case REAL -> Double.BYTES;
            case TEXT, MESSAGE, KEY -> Utf8.length(cell.text());
        };
    }

    /** The total length of the literals that {@link #write} wrote. */
    long literalBytes() {
        return literalBytes;
    }

    String write() {
        String name = word(table.name());
        lines.add(comment(table.purpose()));
        lines.add(AREA_A + "01  " + name + "-DATA.");
        table.rowsOrBlank().forEach(this::addRow);
        lines.add(AREA_A + "01  " + name + "-TABLE REDEFINES " + name + "-DATA.");
        lines.add(AREA_B + "05  OCCURS " + table.rowsOrBlank().size() + ".");
        for (int column = 0; column < widths.length; column++) {
            Kind kind = table.columns().get(column).kind();
            String field = name + "-" + word(table.columns().get(column).name());
            if (kind == Kind.INDEX || kind == Kind.AMOUNT) {
                lines.add(AREA_B + "    10  PIC X.");
            } else if (kind == Kind.TEXT || kind == Kind.MESSAGE) {
                lines.add(AREA_B + "    10  " + field + "-FORM PIC X.");
            }
            lines.add(AREA_B + "    10  " + field + " PIC " + picture(kind, widths[column]) + ".");
        }
        return String.join("\n", lines);
    }

    private static String word(String name) {
        return name.toUpperCase(Locale.ROOT).replace('_', '-');
    }

    private static String picture(Kind kind, int width) {
        return switch (kind) {
            case INDEX -> "9(" + width + ")";
            case AMOUNT -> "S9(" + width + ") LEADING SEPARATE";
            case REAL, TEXT, MESSAGE, KEY -> "X(" + width + ")";
        };
    }

    private void addRow(ConstantTable.Row row) {
        if (!row.heading().isEmpty()) {
            lines.add(comment("--- " + row.heading()));
        }
        for (int column = 0; column < widths.length; column++) {
            Constant cell = row.cells().get(column);
            int width = widths[column];
            switch (cell.kind()) {
                case INDEX -> addNumber(digits(cell.integer() + 1, width));
                case AMOUNT -> addNumber((cell.integer() < 0 ? "-" : "+") + digits(Math.abs(cell.integer()), width));
                case REAL -> addImage(cell.real());
                case TEXT, MESSAGE -> addText(cell.text(), width);
                case KEY -> addKey(cell.text(), width);
            }
        }
        flushNumbers();
    }

    private static String digits(long value, int width) {
        String digits = Long.toString(value);
        return "0".repeat(width - digits.length()) + digits;
    }

    private void addNumber(String number) {
        if (pendingNumbers.length() + 1 + number.length() > DIGITS_A_LITERAL) {
            flushNumbers();
        }
        pendingNumbers += " " + number;
    }

    private void flushNumbers() {
        if (!pendingNumbers.isEmpty()) {
            addCharacters(pendingNumbers, pendingNumbers.length());
            pendingNumbers = "";
        }
    }

    private void addImage(double value) {
        flushNumbers();
        lines.add(comment("   " + (Double.isFinite(value) ? ShortestDouble.toString(value) : "no limit")));
        addHex(HEX.toHexDigits(Double.doubleToLongBits(value)));
    }

    /** Its form, and then all characters or all bytes. On EBCDIC a mixture of the two would be neither. */
    private void addText(String text, int width) {
        flushNumbers();
        if (!InvariantText.covers(text)) {
            addCharacters("U", 1);
            addUtf8(text, width, "ALL X'20'");
            return;
        }
        String rest = "T" + text;
        int room = 1 + width;
        for (; rest.length() > BYTES_A_LITERAL; room -= BYTES_A_LITERAL) {
            addCharacters(rest.substring(0, BYTES_A_LITERAL), BYTES_A_LITERAL);
            rest = rest.substring(BYTES_A_LITERAL);
        }
        addCharacters(rest, room);
    }

    /** Filled out with zero bytes, so that keys compare in the order of their UTF-8 on any machine. */
    private void addKey(String key, int width) {
        addUtf8(key, width, "LOW-VALUES");
    }

    private void addUtf8(String text, int width, String filling) {
        flushNumbers();
        byte[] bytes = text.getBytes(UTF_8);
        if (!text.isEmpty()) {
            lines.add(comment("   " + CommentText.spelled(text)));
        }
        for (int from = 0; from < bytes.length; from += BYTES_A_LITERAL) {
            int to = Math.min(bytes.length, from + BYTES_A_LITERAL);
            addHex(HEX.formatHex(bytes, from, to));
        }
        if (bytes.length < width) {
            literalBytes++;
            addItem(width - bytes.length, filling);
        }
    }

    private void addCharacters(String text, int width) {
        literalBytes += text.length();
        addItem(width, "'" + text.replace("'", "''") + "'");
    }

    private void addHex(String digits) {
        literalBytes += digits.length() / 2;
        addItem(digits.length() / 2, "X'" + digits + "'");
    }

    private void addItem(int bytes, String literal) {
        String start = AREA_B + "05  PIC X(" + bytes + ") VALUE";
        boolean fits = start.length() + literal.length() + 2 <= LAST_COLUMN;
        lines.add(start + (fits ? " " : "\n" + AREA_B + "    ") + literal + ".");
    }
}
