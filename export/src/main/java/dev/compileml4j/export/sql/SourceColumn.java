package dev.compileml4j.export.sql;

import dev.compileml4j.runtime.contract.Input;

/**
 * An input's column in the user's table, and the names that the query's steps give to its forms.
 *
 * @param position among the artifact's inputs
 * @param name what the table calls it
 * @param cell the column in SQL
 */
record SourceColumn(Input input, int position, String name, String cell) {
    /** The cell, in its own type. */
    String raw() {
        return "c" + position;
    }

    /** Its text without padding, with A-Z in lower case. */
    String text() {
        return "t" + position;
    }

    /** The number or the category's code; NULL if missing. */
    String value() {
        return "v" + position;
    }

    /** Stops the query at this column's text. */
    String refuse(SqlSyntax syntax, String complaint) {
        return syntax.stop(name + " " + complaint + ". Found: ", text());
    }
}
