package dev.compileml4j.export.sql;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.export.problems.ExportRefusal;
import dev.compileml4j.runtime.contract.Input;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The user's table, and where the inputs are in it.
 *
 * @param table a name, or dbt's call that gives one
 * @param names the table's name for each input that it calls otherwise
 */
public record QueriedTable(String table, Map<String, String> names) {
    String table(SqlSyntax syntax) {
        if (Jinja.isDbtTable(table)) {
            return table;
        }
        if (Jinja.changes(table)) {
            throw new ExportRefusal(
                    ExportCode.SQL_NAME_UNSUPPORTED,
                    "the table " + NameChecks.quoted(table)
                            + " is neither a name nor a dbt model. Give NAME, SCHEMA.NAME,"
                            + " {{ ref('NAME') }} or {{ source('SOURCE', 'NAME') }}");
        }
        return NameChecks.table(syntax, table);
    }

    /** One for each input, in their order. */
    List<SourceColumn> columns(SqlSyntax syntax, List<Input> inputs) {
        requireKnown(inputs.stream().map(Input::column).toList());
        return IntStream.range(0, inputs.size())
                .mapToObj(position -> {
                    String name = nameOf(inputs.get(position));
                    String identifier = syntax.identifier(name);
                    // No engine but PostgreSQL has an escape inside a name, so Jinja itself must write the brace.
                    String written = Jinja.isDbtTable(table) ? Jinja.escape(identifier) : identifier;
                    return new SourceColumn(inputs.get(position), position, name, SqlSyntax.SOURCE + "." + written);
                })
                .toList();
    }

    String nameOf(Input input) {
        return names.getOrDefault(input.column(), input.column());
    }

    private void requireKnown(List<String> inputs) {
        for (String name : new TreeSet<>(names.keySet())) {
            if (!inputs.contains(name)) {
                String known = inputs.isEmpty()
                        ? "It has none"
                        : "Map only " + inputs.stream().map(NameChecks::quoted).collect(Collectors.joining(", "));
                throw new ExportRefusal(
                        ExportCode.SQL_NO_SUCH_INPUT,
                        Sentence.of(Setting.COLUMN_MAP)
                                .then(" maps " + NameChecks.quoted(name) + ", which is no input of the artifact. "
                                        + known));
            }
        }
    }
}
