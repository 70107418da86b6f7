package dev.compileml4j.export.sql;

import java.util.List;
import java.util.Optional;

/**
 * Every step passes on the whole row as one value. The engine moves a filter on its fields down to the table.
 *
 * @param row that value, over the table
 */
record CarriedRow(String row) implements RowLink {
    @Override
    public Optional<String> sourceRow(Table table) {
        return Optional.of(row);
    }

    @Override
    public String query(Table table, WithClause steps, List<Output> outputs) {
        List<String> named = outputs.stream().map(Output::named).toList();
        return steps.text() + Sql.select(List.of(SOURCE_ROW + ".*"), named) + "\nFROM " + steps.last() + "\n";
    }
}
