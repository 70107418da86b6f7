package dev.compileml4j.export.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The WITH clause: steps that each read the one before. No column of the user's has its own name in any of them. */
final class WithClause {
    /** Starts the name of every step, so that none hides the user's table. */
    static final String PREFIX = "cml_";

    private static final List<String> ALL = List.of("*");

    private final SqlSyntax syntax;
    private final List<String> steps = new ArrayList<>();
    private final List<String> carried = new ArrayList<>();
    private String last;

    WithClause(SqlSyntax syntax, String source) {
        this.syntax = syntax;
        this.last = source;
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

    /** A step for a condition that holds or stops the query. As a filter, it cannot be pruned away. */
    void require(String name, String purpose, String condition) {
        add(name, purpose, syntax.fenced(from("SELECT", ALL, List.of()) + "\nWHERE " + condition));
    }

    /** A first step that only names expressions. It has no fence, so one that a column's type never needs costs nothing. */
    void name(String name, String purpose, List<String> columns, Optional<String> condition) {
        String filter = condition.map("\nWHERE "::concat).orElse("");
        add(name, purpose, Sql.block(from("SELECT", List.of(), columns) + filter));
    }

    /** Likewise, for more expressions beside those of the last step. It is left out if there are none. */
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
        String columns = Stream.concat(kept.stream(), added.stream()).collect(Collectors.joining(",\n"));
        return keyword + "\n" + Sql.indent(columns) + "\nFROM " + last;
    }

    private void add(String name, String purpose, String body) {
        last = PREFIX + name;
        steps.add(Sql.comment(purpose) + last + " AS " + body);
    }
}
