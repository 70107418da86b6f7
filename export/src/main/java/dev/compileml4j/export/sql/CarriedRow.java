package dev.compileml4j.export.sql;

import java.util.List;
import java.util.Optional;

/**
 * Every step passes on the whole row as one value. The engine moves a filter on its fields down to the table.
 *
 * @param row that value, over the table
 * @param renamesTwins whether a view takes two columns of one name, and renames the second
 */
record CarriedRow(String row, boolean renamesTwins) implements RowLink {
    @Override
    public Optional<String> sourceRow(UserTable table) {
        return Optional.of(row);
    }

    @Override
    public String query(UserTable table, WithClause steps, List<OutputColumn> outputs) {
        List<String> named = outputs.stream().map(OutputColumn::named).toList();
        return steps.text() + Sql.select(List.of(SOURCE_ROW + ".*"), named) + "\nFROM " + steps.last() + "\n"
                + (renamesTwins ? RowLink.outputsAreNew(table, outputs) + "\n" : "");
    }
}
