package dev.compileml4j.export.sql;

import java.util.ArrayList;
import java.util.List;

/** The WITH clause: steps that each read the one before. No column of the user's has its own name in any of them. */
final class WithClause {
    /** Starts the name of every step, so that none hides the user's table. */
    static final String PREFIX = "cml_";

    private static final List<String> ALL = List.of("*");

    /** A step must have a column, even for an artifact without inputs. */
    private static final List<String> NOTHING = List.of("0 AS unused");

    private final SqlSyntax syntax;
    private final List<String> steps = new ArrayList<>();
    private final List<String> carried = new ArrayList<>();
    private String last = "";

    WithClause(SqlSyntax syntax) {
        this.syntax = syntax;
    }

    /** Makes every later step pass on this column of the last one. */
    void carry(String column) {
        carried.add(column);
    }

    /** A step that has the carried columns, and these. */
    void select(String name, String purpose, List<String> columns) {
        add(name, purpose, syntax.fenced(from("SELECT", carried, columns)));
    }

    /** Likewise, without repeated rows. */
    void selectDistinct(String name, String purpose, List<String> columns) {
        add(name, purpose, syntax.fenced(from("SELECT DISTINCT", carried, columns)));
    }

    /** A step that adds these columns to those of the last. */
    void extend(String name, String purpose, List<String> columns) {
        add(name, purpose, syntax.fenced(from("SELECT", ALL, columns)));
    }

    /** A step for a condition that holds or stops the query. It cannot be pruned away. */
    void require(String name, String purpose, String condition) {
        String select = syntax.checkingColumn(condition)
                .map(column -> from("SELECT", ALL, List.of(column)))
                .orElseGet(() -> from("SELECT", ALL, List.of()) + "\nWHERE " + condition);
        add(name, purpose, syntax.fenced(select));
    }

    /** The first step, which carries a value that stands for the row. Like {@link #nameMore}, it has no fence. */
    void readTable(String name, String purpose, String source, String sourceRow, List<String> cells) {
        List<String> row = List.of(sourceRow + " AS " + RowLink.SOURCE_ROW);
        add(name, purpose, Sql.block(Sql.select(row, cells) + "\nFROM " + source));
        carry(RowLink.SOURCE_ROW);
    }

    /** The first step, where the steps are inside a query. Without its fence, PostgreSQL would hash a cell for each use. */
    void readOuterRow(String name, String purpose, List<String> cells) {
        add(name, purpose, syntax.fenced(Sql.select(List.of(), cells.isEmpty() ? NOTHING : cells)));
    }

    /**
     * A step that only names more expressions. It has no fence, so one that a column's type never needs costs nothing. It
     * is left out if there are none.
     */
    void nameMore(String name, String purpose, List<String> columns) {
        if (!columns.isEmpty()) {
            add(name, purpose, Sql.block(from("SELECT", ALL, columns)));
        }
    }

    String last() {
        return last;
    }

    String text() {
        return "WITH\n" + String.join(",\n\n", steps) + "\n\n";
    }

    private String from(String keyword, List<String> kept, List<String> added) {
        List<String> columns = kept.isEmpty() && added.isEmpty() ? NOTHING : added;
        return Sql.select(keyword, kept, columns) + "\nFROM " + last;
    }

    private void add(String name, String purpose, String body) {
        last = PREFIX + name;
        steps.add(Sql.comment(purpose) + last + " AS " + body);
    }
}
