package dev.compileml4j.export.sql;

import java.util.List;
import java.util.Optional;

/**
 * How a row of the user's table gets to the steps, and its decision back to the row. The query cannot name the table's
 * other columns, and must not mix them with the steps' own. The link decides whether a filter on one of them is applied
 * before the steps or after.
 */
interface RowLink {
    /** The column of the steps that stands for the source row. */
    String SOURCE_ROW = "source_row";

    /** The alias of a row's outputs, where they are a table of their own. */
    String DECISION = WithClause.PREFIX + "decision";

    /**
     * The user's table.
     *
     * @param source its name, with its alias
     * @param cells the inputs' columns in it
     */
    record UserTable(String source, List<String> cells) {}

    /** One of the query's own columns, as an expression over the last step. */
    record OutputColumn(String name, String value) {
        String named() {
            return value + " AS " + name;
        }
    }

    /** The value of {@link #SOURCE_ROW}. Empty if the steps have no table, and read one row of the query around them. */
    default Optional<String> sourceRow(UserTable table) {
        return Optional.empty();
    }

    /** Whether rows with the same {@link #sourceRow} must become one. */
    default boolean needsDistinctRows() {
        return false;
    }

    /**
     * A condition that always holds, but that is ambiguous if the table has a column with an output's name. In a view,
     * DuckDB and SQLite would rename the output, so that its name gave the table's own column.
     */
    static String outputsAreNew(UserTable table, List<OutputColumn> outputs) {
        List<String> names = outputs.stream().map(OutputColumn::name).toList();
        List<String> standIns = names.stream().map(name -> "0 AS " + name).toList();
        return Sql.comment(
                        "If a name here is ambiguous, the table has an output's name. Leave that column out with a view.")
                + "WHERE NOT EXISTS "
                + Sql.block(Sql.select(List.of(), names) + "\nFROM " + table.source() + ", "
                        + Sql.block(Sql.select(List.of(), standIns)) + " AS " + DECISION + "\nWHERE 1 = 0");
    }

    /** The whole query: the table's columns, then the outputs. */
    String query(UserTable table, WithClause steps, List<OutputColumn> outputs);
}
