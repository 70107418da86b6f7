package dev.compileml4j.governance.report.markup;

import java.util.List;

/** An HTML table. Columns hold figures, aligned right, unless their heading starts with {@code <}. */
public final class Table {
    private final List<String> headings;
    private final Element body = Element.of("tbody");

    public Table(String... headings) {
        this.headings = List.of(headings);
    }

    public Table row(String... cells) {
        body.add(cells(Element.of("tr"), cells));
        return this;
    }

    public Table row(List<Element> cells) {
        Element row = Element.of("tr");
        for (int column = 0; column < cells.size(); column++) {
            row.add(cell("td", column).add(cells.get(column)));
        }
        body.add(row);
        return this;
    }

    public Element toElement() {
        Element head = Element.of("tr");
        for (int column = 0; column < headings.size(); column++) {
            head.add(cell("th", column).text(headings.get(column).substring(isText(column) ? 1 : 0)));
        }
        return Element.of("table").add(Element.of("thead").add(head)).add(body);
    }

    private Element cells(Element row, String... cells) {
        for (int column = 0; column < cells.length; column++) {
            row.add(cell("td", column).text(cells[column]));
        }
        return row;
    }

    private Element cell(String tag, int column) {
        return isText(column) ? Element.of(tag) : Element.of(tag).with("class", "n");
    }

    private boolean isText(int column) {
        return headings.get(column).startsWith("<");
    }
}
