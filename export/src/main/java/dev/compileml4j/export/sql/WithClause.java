package dev.compileml4j.export.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The WITH clause: steps that each read the one before. No column of the user's has its own name in any of them. */
final class WithClause {
    /** Starts the name of every step, so that none hides the user's table. */
    static final String PREFIX = "cml_";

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

    /** A step that has these columns, and the carried ones. */
    void select(String name, String purpose, List<String> columns) {
        addFenced(name, purpose, from("SELECT", withCarried(columns)));
    }

    /** Likewise, without repeated rows. */
    void selectDistinct(String name, String purpose, List<String> columns) {
        addFenced(name, purpose, from("SELECT DISTINCT", withCarried(columns)));
    }

    /** A step that adds these columns to those of the last. */
    void extend(String name, String purpose, List<String> columns) {
        addFenced(name, purpose, from("SELECT", withAll(columns)));
    }

    /** A step for a condition that holds or stops the query. As a filter, it cannot be pruned away. */
    void require(String name, String purpose, String condition) {
        addFenced(name, purpose, from("SELECT", List.of("*")) + "\nWHERE " + condition);
    }

    /** A first step that only names expressions. It has no fence, so one that a column's type never needs costs nothing. */
    void name(String name, String purpose, List<String> columns, Optional<String> condition) {
        addOpen(
                name,
                purpose,
                from("SELECT", columns) + condition.map("\nWHERE "::concat).orElse(""));
    }

    /** Likewise, for more expressions beside those of the last step. It is left out if there are none. */
    void nameMore(String name, String purpose, List<String> columns) {
        if (!columns.isEmpty()) {
            addOpen(name, purpose, from("SELECT", withAll(columns)));
        }
    }

    String last() {
        return last;
    }

    String text() {
        return "WITH\n" + String.join(",\n\n", steps) + "\n\n";
    }

    private List<String> withCarried(List<String> columns) {
        return Stream.concat(carried.stream(), columns.stream()).toList();
    }

    private static List<String> withAll(List<String> columns) {
        return Stream.concat(Stream.of("*"), columns.stream()).toList();
    }

    private String from(String keyword, List<String> columns) {
        return keyword + "\n" + Sql.indent(String.join(",\n", columns)) + "\nFROM " + last;
    }

    private void addFenced(String name, String purpose, String select) {
        last = PREFIX + name;
        steps.add(Sql.comment(purpose) + syntax.fencedStep(last, select));
    }

    private void addOpen(String name, String purpose, String select) {
        last = PREFIX + name;
        steps.add(Sql.comment(purpose) + Sql.step(last, select));
    }
}
