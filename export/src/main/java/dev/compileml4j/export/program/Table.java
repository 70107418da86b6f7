package dev.compileml4j.export.program;

import java.util.ArrayList;
import java.util.List;

/** Constants that a generated program looks up. Each language prints them in its own way, under the same names. */
final class Table {
    /** The blank cell shows the column's kind. */
    record Column(String name, Cell blank) {
        static Column index(String name) {
            return new Column(name, Cell.Index.NONE);
        }

        static Column amount(String name) {
            return new Column(name, new Cell.Amount(0));
        }

        static Column real(String name) {
            return new Column(name, new Cell.Real(0));
        }

        static Column text(String name) {
            return new Column(name, new Cell.Text(""));
        }

        static Column key(String name) {
            return new Column(name, new Cell.Key(""));
        }
    }

    /** The heading is a comment that stands above the row, or empty. */
    record Row(String heading, List<Cell> cells) {}

    private final String name;
    private final String purpose;
    private final List<Column> columns;
    private final List<Row> rows = new ArrayList<>();
    private String nextHeading = "";

    /** Names are in lower case, with underscores. */
    Table(String name, String purpose, Column... columns) {
        this.name = name;
        this.purpose = purpose;
        this.columns = List.of(columns);
    }

    /** Puts a comment above the next row. Users' text in it is reduced to what no language takes for syntax. */
    void heading(String text) {
        nextHeading = Comments.harmless(text);
    }

    void add(Cell... cells) {
        rows.add(new Row(nextHeading, List.of(cells)));
        nextHeading = "";
    }

    String name() {
        return name;
    }

    String purpose() {
        return purpose;
    }

    List<Column> columns() {
        return columns;
    }

    List<Row> rows() {
        return rows;
    }

    /** Neither C nor COBOL has an empty array, so there an empty table holds one row that is never read. */
    List<Row> rowsOrBlank() {
        return rows.isEmpty()
                ? List.of(new Row(
                        "Empty: this row is never read",
                        columns.stream().map(Column::blank).toList()))
                : rows;
    }

    int size() {
        return rows.size();
    }

    List<Cell> cells(String column) {
        int at = columns.stream().map(Column::name).toList().indexOf(column);
        return rows.stream().map(row -> row.cells().get(at)).toList();
    }
}
