package dev.compileml4j.governance.compare;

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
    private static final int WIDTH = 100;
    private static final int LEAST_LABEL_WIDTH = 12;

    public static Exhibit ofWords(String title, List<String> notes) {
        return new Exhibit(title, List.of(), List.of(), notes);
    }

    public String toText() {
        StringBuilder text = new StringBuilder(title.isEmpty() ? "" : wrapped(title));
        if (!rows.isEmpty()) {
            int widest =
                    rows.stream().mapToInt(row -> row.get(0).length()).max().orElseThrow();
            int excess = table(widest).lines().mapToInt(String::length).max().orElseThrow() - WIDTH;
            text.append(table(excess > 0 ? Math.max(LEAST_LABEL_WIDTH, widest - excess) : widest));
        }
        notes.forEach(note -> text.append(wrapped(note)));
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

    /** Later lines are indented. Control characters become spaces, so that a name cannot steer the terminal. */
    private static String wrapped(String sentence) {
        StringBuilder text = new StringBuilder();
        int lineStart = 0;
        for (String word : sentence.replaceAll("\\p{Cc}", " ").split(" ", -1)) {
            if (text.length() > 0 && text.length() - lineStart + 1 + word.length() > WIDTH) {
                lineStart = text.append('\n').length();
                text.append(' ');
            }
            text.append(text.length() == 0 ? "" : " ").append(word);
        }
        return text.append('\n').toString();
    }
}
