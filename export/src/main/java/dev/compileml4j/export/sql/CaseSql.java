package dev.compileml4j.export.sql;

import java.util.ArrayList;
import java.util.List;

/** Builds a CASE expression, which is on one line if it has no more than two branches. */
final class CaseSql {
    private final String head;
    private final List<String> branches = new ArrayList<>();

    /** Its branches have conditions. */
    CaseSql() {
        this.head = "CASE";
    }

    /** Its branches have values that the operand may equal. */
    CaseSql(String operand) {
        this.head = "CASE " + operand;
    }

    CaseSql when(String condition, String then) {
        branches.add("WHEN " + condition + " THEN " + then);
        return this;
    }

    String otherwise(String value) {
        branches.add("ELSE " + value);
        return end();
    }

    String end() {
        String line = String.join(" ", branches);
        return branches.size() <= 2 && !line.contains("\n")
                ? head + " " + line + " END"
                : head + "\n" + Sql.indent(String.join("\n", branches)) + "\nEND";
    }
}
