package dev.compileml4j.governance.report.markup;

import java.util.List;

/** An HTML table. Columns hold figures, aligned right, unless their heading starts with {@code <}. */
public final class HtmlTable {
    private final List<String> headings;
    private final Tag body = Tag.of("tbody");

    public HtmlTable(String... headings) {
        this.headings = List.of(headings);
    }

    public HtmlTable row(String... cells) {
        body.add(cells(Tag.of("tr"), cells));
        return this;
    }

    public HtmlTable row(List<Tag> cells) {
        Tag row = Tag.of("tr");
        for (int column = 0; column < cells.size(); column++) {
            row.add(cell("td", column).add(cells.get(column)));
        }
        body.add(row);
        return this;
    }

    public Tag toTag() {
        Tag head = Tag.of("tr");
        for (int column = 0; column < headings.size(); column++) {
            head.add(cell("th", column).text(headings.get(column).substring(isText(column) ? 1 : 0)));
        }
        return Tag.of("table").add(Tag.of("thead").add(head)).add(body);
    }

    private Tag cells(Tag row, String... cells) {
        for (int column = 0; column < cells.length; column++) {
            row.add(cell("td", column).text(cells[column]));
        }
        return row;
    }

    private Tag cell(String tag, int column) {
        return isText(column) ? Tag.of(tag) : Tag.of(tag).with("class", "n");
    }

    private boolean isText(int column) {
        return headings.get(column).startsWith("<");
    }
}
