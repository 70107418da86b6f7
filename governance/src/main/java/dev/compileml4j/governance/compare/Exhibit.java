package dev.compileml4j.governance.compare;

import dev.compileml4j.data.write.Paragraph;
import dev.compileml4j.data.write.TextTable;
import java.util.List;

/**
 * One part of a comparison as a person reads it, on a terminal or in the report.
 *
 * @param title empty to go on from the part before
 * @param headings of its table; one that starts with {@code <} is of text
 * @param rows empty if it has no table
 * @param notes what follows the table
 */
public record Exhibit(String title, List<String> headings, List<List<String>> rows, List<String> notes) {
    private static final int LEAST_LABEL_WIDTH = 12;

    public static Exhibit ofWords(String title, List<String> notes) {
        return new Exhibit(title, List.of(), List.of(), notes);
    }

    public String toText() {
        StringBuilder text = new StringBuilder(title.isEmpty() ? "" : Paragraph.of("", title));
        if (!rows.isEmpty()) {
            int widest =
                    rows.stream().mapToInt(row -> row.get(0).length()).max().orElseThrow();
            int excess = table(widest).lines().mapToInt(String::length).max().orElseThrow() - Paragraph.WIDTH;
            text.append(table(excess > 0 ? Math.max(LEAST_LABEL_WIDTH, widest - excess) : widest));
        }
        notes.forEach(note -> text.append(Paragraph.of("", note)));
        return text.toString();
    }

    private String table(int labelWidth) {
        TextTable table = new TextTable(headings.toArray(String[]::new));
        for (List<String> row : rows) {
            String[] cells = row.toArray(String[]::new);
            cells[0] = shortened(cells[0], labelWidth);
            table.row(cells);
        }
        return table.toString();
    }

    public static String shortened(String text, int width) {
        if (text.length() <= width) {
            return text;
        }
        int end = width - 1;
        return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + "…";
    }
}
