package dev.compileml4j.export.sql;

import java.util.List;

/**
 * The steps run once for each row. The table stays outside their fences, where filters, joins and indexes reach it.
 *
 * @param syntax gives the condition on the table
 */
record LateralJoin(PostgresSyntax syntax) implements RowLink {
    @Override
    public String query(UserTable table, WithClause steps, List<OutputColumn> outputs) {
        List<String> named = outputs.stream().map(OutputColumn::named).toList();
        return Sql.comment("The steps decide one row at a time, and only the rows that you ask for.")
                + "SELECT " + SqlSyntax.SOURCE + ".*, " + DECISION + ".*\nFROM " + table.source()
                + "\nCROSS JOIN LATERAL (\n\n" + steps.text() + Sql.select(List.of(), named) + "\nFROM " + steps.last()
                + "\n\n) AS " + DECISION + "\nWHERE " + syntax.sessionCheck(table.cells()) + "\n";
    }
}
