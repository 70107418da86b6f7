package dev.compileml4j.governance.report.markup;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** An HTML table. Columns hold figures, aligned right, unless their heading starts with {@code <}. */
public final class HtmlTable {
    /** Up to this many rows, a table is printed on one page. */
    private static final int SHORT_ROWS = 15;

    private final List<Boolean> holdsText = new ArrayList<>();
    private final Tag head = Tag.of("tr");
    private final Tag body = Tag.of("tbody");
    private int rows;

    public HtmlTable(String... headings) {
        for (String heading : headings) {
            boolean text = heading.startsWith("<");
            column(heading.substring(text ? 1 : 0), text);
        }
    }

    /** Adds a column whose heading is taken as it is. */
    public void column(String heading, boolean text) {
        holdsText.add(text);
        head.add(cell("th", holdsText.size() - 1).text(heading));
    }

    public void row(String... cells) {
        row(cells.length, (cell, column) -> cell.text(cells[column]));
    }

    public void row(List<Tag> cells) {
        row(cells.size(), (cell, column) -> cell.add(cells.get(column)));
    }

    private void row(int columns, BiFunction<Tag, Integer, Tag> fill) {
        Tag row = Tag.of("tr");
        for (int column = 0; column < columns; column++) {
            row.add(fill.apply(cell("td", column), column));
        }
        body.add(row);
        rows++;
    }

    /** A heading across the table, for the rows that follow it. */
    public void group(Tag heading) {
        body.add(Tag.of("tr")
                .with("class", "group")
                .add(Tag.of("th").with("colspan", holdsText.size()).add(heading)));
        rows++;
    }

    public Tag toTag() {
        return Tag.of("table")
                .with("class", rows <= SHORT_ROWS ? "short" : "long")
                .add(Tag.of("thead").add(head))
                .add(body);
    }

    private Tag cell(String tag, int column) {
        return holdsText.get(column) ? Tag.of(tag) : Tag.of(tag).with("class", "n");
    }
}
