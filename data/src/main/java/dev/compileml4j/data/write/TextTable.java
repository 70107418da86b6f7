package dev.compileml4j.data.write;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Columns of text, aligned with spaces. */
public final class TextTable {
    private final List<String> headings;
    private final List<List<String>> rows = new ArrayList<>();

    /** Cells align to the right, unless the heading begins with {@code <}. */
    public TextTable(String... headings) {
        this.headings = List.of(headings);
        row(Stream.of(headings).map(heading -> heading.replaceFirst("^<", "")).toArray(String[]::new));
    }

    /** A dash for NaN. */
    public static String percent(double share, int decimals) {
        return Double.isNaN(share) ? "-" : String.format(Locale.ROOT, "%." + decimals + "f%%", 100 * share);
    }

    /** Control characters become spaces, so that a name cannot break the layout or steer the terminal. */
    public void row(String... cells) {
        rows.add(Stream.of(cells).map(cell -> cell.replaceAll("\\p{Cc}", " ")).toList());
    }

    @Override
    public String toString() {
        int[] widths = new int[headings.size()];
        rows.forEach(row -> Arrays.setAll(
                widths, column -> Math.max(widths[column], row.get(column).length())));
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            List<String> cells = new ArrayList<>();
            for (int column = 0; column < widths.length; column++) {
                String padding = " ".repeat(widths[column] - row.get(column).length());
                cells.add(headings.get(column).startsWith("<") ? row.get(column) + padding : padding + row.get(column));
            }
            text.append(String.join("  ", cells).stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
