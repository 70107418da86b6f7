package dev.compileml4j.export.sql;

import java.util.List;
import java.util.Optional;

/**
 * The steps decide the whole table, and each row finds its decision by a key of its inputs. MariaDB has neither row values
 * nor a lateral join, and its subqueries' steps cannot see the outer row. MySQL has a lateral join, but works out a
 * WITH clause inside one only once, and so gives every row the first one's decision.
 */
record KeyJoin(MariaDbSyntax syntax) implements RowLink {
    @Override
    public Optional<String> sourceRow(UserTable table) {
        return Optional.of(key(table));
    }

    private String key(UserTable table) {
        return table.cells().isEmpty() ? "1" : syntax.key(table.cells());
    }

    @Override
    public boolean needsDistinctRows() {
        return true;
    }

    @Override
    public String query(UserTable table, WithClause steps, List<OutputColumn> outputs) {
        List<String> named = outputs.stream().map(OutputColumn::named).toList();
        return steps.text()
                + Sql.comment(
                        "Rows with the same inputs were decided once. Each row finds its decision by those inputs.")
                + Sql.select(List.of(SqlSyntax.SOURCE + ".*"), named) + "\nFROM " + table.source() + "\nLEFT JOIN "
                + steps.last() + " ON " + steps.last() + "." + SOURCE_ROW + " = " + key(table) + "\n";
    }
}
