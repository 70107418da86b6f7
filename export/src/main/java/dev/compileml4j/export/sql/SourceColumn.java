package dev.compileml4j.export.sql;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Unmatched;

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

    /** Whether it is a label that the artifact does not store. */
    String isUnmatched() {
        return value() + " = " + InputSteps.UNMATCHED;
    }

    /** Whether it is scored as missing, as some categories score a label that they do not store. */
    String isMissing() {
        boolean unmatchedIsMissing =
                input instanceof Input.Category category && category.unmatched() instanceof Unmatched.AsMissing;
        return value() + " IS NULL" + (unmatchedIsMissing ? " OR " + isUnmatched() : "");
    }

    String isEqual(SqlSyntax syntax, double number) {
        return value() + " = " + syntax.number(number + 0.0);
    }

    /** Stops the query at this column's text. */
    String refuse(SqlSyntax syntax, String complaint) {
        return syntax.stop(name + " " + complaint + ". Found: ", text());
    }
}
