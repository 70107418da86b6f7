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

    String write() {
        String name = word(table.name());
        lines.add(comment(table.purpose()));
        lines.add(AREA_A + "01  " + name + "-DATA.");
        table.rowsOrBlank().forEach(this::addRow);
        lines.add(AREA_A + "01  " + name + "-TABLE REDEFINES " + name + "-DATA.");
        lines.add(AREA_B + "05  OCCURS " + table.rowsOrBlank().size() + ".");
        for (int column = 0; column < widths.length; column++) {
            Kind kind = table.columns().get(column).kind();
            if (kind == Kind.INDEX || kind == Kind.AMOUNT) {
                lines.add(AREA_B + "    10  PIC X.");
            }
            lines.add(AREA_B + "    10  " + name + "-"
                    + word(table.columns().get(column).name()) + " PIC " + picture(kind, widths[column]) + ".");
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
                case TEXT -> addText(cell.text().getBytes(UTF_8), width);
                case MESSAGE -> addMessage(cell.text(), width);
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
            addItem(pendingNumbers.length(), "'" + pendingNumbers + "'");
            pendingNumbers = "";
        }
    }

    private void addImage(double value) {
        flushNumbers();
        lines.add(comment("   " + (Double.isFinite(value) ? ShortestDouble.toString(value) : "no limit")));
        addItem(Double.BYTES, "X'" + HEX.toHexDigits(Double.doubleToLongBits(value)) + "'");
    }

    /** Printable ASCII stays text, and so follows the source into EBCDIC. Anything else is its UTF-8 bytes. */
    private void addText(byte[] bytes, int width) {
        flushNumbers();
        if (bytes.length == 0) {
            addItem(width, "SPACES");
        }
        int from = 0;
        while (from < bytes.length) {
            boolean printable = isPrintable(bytes[from]);
            int to = from + 1;
            while (to < bytes.length && to - from < BYTES_A_LITERAL && isPrintable(bytes[to]) == printable) {
                to++;
            }
            addItem(
                    (to == bytes.length ? width : to) - from,
                    printable
                            ? "'" + new String(bytes, from, to - from, UTF_8).replace("'", "''") + "'"
                            : "X'" + HEX.formatHex(bytes, from, to) + "'");
            from = to;
        }
    }

    /** Never a mixture of text and bytes, which on EBCDIC would be neither. */
    private void addMessage(String message, int width) {
        if (Utf8.isPrintableAscii(message)) {
            addText(message.getBytes(UTF_8), width);
        } else {
            addUtf8(message, width, "ALL X'20'");
        }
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
            addItem(to - from, "X'" + HEX.formatHex(bytes, from, to) + "'");
        }
        if (bytes.length < width) {
            addItem(width - bytes.length, filling);
        }
    }

    private static boolean isPrintable(byte b) {
        return b >= ' ' && b <= '~';
    }

    private void addItem(int bytes, String literal) {
        String start = AREA_B + "05  PIC X(" + bytes + ") VALUE";
        boolean fits = start.length() + literal.length() + 2 <= LAST_COLUMN;
        lines.add(start + (fits ? " " : "\n" + AREA_B + "    ") + literal + ".");
    }
}
