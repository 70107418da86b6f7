package dev.compileml4j.export.program;

import dev.compileml4j.export.program.Constant.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Constants that a generated program looks up. Each language prints them in its own way, under the same names. */
final class ConstantTable {
    record Column(String name, Kind kind) {}

    /** The heading is a comment that stands above the row, or empty. */
    record Row(String heading, List<Constant> cells) {}

    private final String name;
    private final String purpose;
    private final List<Column> columns;
    private final List<Row> rows = new ArrayList<>();
    private String nextHeading = "";

    /** Names are in lower case, with underscores. */
    ConstantTable(String name, String purpose, Column... columns) {
        this.name = name;
        this.purpose = purpose;
        this.columns = List.of(columns);
    }

    /** Puts a comment above the next row. Users' text in it is reduced to what no language takes for syntax. */
    void heading(String text) {
        nextHeading = CommentText.harmless(text);
    }

    /** Takes a value for each column. */
    void add(Object... values) {
        List<Constant> cells = IntStream.range(0, columns.size())
                .mapToObj(column -> new Constant(columns.get(column).kind(), values[column]))
                .toList();
        rows.add(new Row(nextHeading, cells));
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
        Stream<Constant> blanks = columns.stream().map(column -> Constant.blank(column.kind()));
        return rows.isEmpty() ? List.of(new Row("Empty: this row is never read", blanks.toList())) : rows;
    }

    int size() {
        return rows.size();
    }

    List<Constant> cells(String column) {
        int at = columns.stream().map(Column::name).toList().indexOf(column);
        return rows.stream().map(row -> row.cells().get(at)).toList();
    }
}
