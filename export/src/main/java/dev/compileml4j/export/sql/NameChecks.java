package dev.compileml4j.export.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Refuses the names and text that an engine cannot hold, or cannot tell apart. */
final class NameChecks {
    private NameChecks() {}

    /** The table's name with each part quoted, or dbt's call as it is. */
    static String table(SqlSyntax syntax, String table) {
        if (Jinja.isDbtTable(table)) {
            return table;
        }
        if (Jinja.changes(table)) {
            throw ExportCode.SQL_NAME_UNSUPPORTED.refusal(
                    "the table " + quoted(table) + " is neither a name nor a dbt model. Give NAME, SCHEMA.NAME,"
                            + " {{ ref('NAME') }} or {{ source('SOURCE', 'NAME') }}");
        }
        List<String> parts = List.of(table.split("\\.", -1));
        parts.forEach(part ->
                requireUsable(syntax, part, Sentence.of("Give the table as NAME or SCHEMA.NAME, without quotes")));
        if (table.toLowerCase(Locale.ROOT).startsWith(WithClause.PREFIX)) {
            throw ExportCode.SQL_NAME_CLASH.refusal("the table " + quoted(table) + " starts with " + WithClause.PREFIX
                    + ", as the query's own steps do. Put its schema before it, or read it through a view");
        }
        return parts.stream().map(syntax::identifier).collect(Collectors.joining("."));
    }

    static void requireInputs(Set<String> mapped, List<String> inputs) {
        for (String name : new TreeSet<>(mapped)) {
            if (!inputs.contains(name)) {
                String known = inputs.stream().map(NameChecks::quoted).collect(Collectors.joining(", "));
                String fault = " maps " + quoted(name) + ", which is no input of the artifact. "
                        + (inputs.isEmpty() ? "It has none" : "Map only " + known);
                throw ExportCode.SQL_NO_SUCH_INPUT.refusal(
                        Sentence.of(Setting.COLUMN_MAP).then(fault));
            }
        }
    }

    static void requireDistinctColumns(SqlSyntax syntax, List<String> inputs, Collection<String> outputs) {
        Sentence remedy = Sentence.of("Give the column another name in the table or a view, and map it with ")
                .then(Setting.COLUMN_MAP);
        Map<String, String> taken = new HashMap<>();
        outputs.forEach(name -> taken.put(syntax.columnIdentity(name), "the output " + name));
        for (String name : inputs) {
            requireUsable(syntax, name, remedy);
            String other = taken.put(syntax.columnIdentity(name), "the input " + quoted(name));
            if (other != null) {
                Sentence fault = Sentence.of(
                        syntax.engine() + " cannot tell the input " + quoted(name) + " from " + other + ". ");
                throw ExportCode.SQL_NAME_CLASH.refusal(fault.then(remedy));
            }
        }
    }

    /** No engine's client passes on a zero character or half of a surrogate pair unchanged. */
    static void requireWritable(String query) {
        if (query.indexOf('\0') >= 0 || !UTF_8.newEncoder().canEncode(query)) {
            throw ExportCode.SQL_TEXT_UNSUPPORTED.refusal(
                    "a name, label, reason code or message holds U+0000 or broken Unicode, which a query cannot."
                            + " Remove it and compile again");
        }
    }

    private static void requireUsable(SqlSyntax syntax, String name, Sentence remedy) {
        Optional<String> objection = name.isEmpty() ? Optional.of("it is empty") : syntax.objection(name);
        if (objection.isPresent()) {
            Sentence fault = Sentence.of(
                    syntax.engine() + " cannot use the name " + quoted(name) + ": " + objection.get() + ". ");
            throw ExportCode.SQL_NAME_UNSUPPORTED.refusal(fault.then(remedy));
        }
    }

    private static String quoted(String name) {
        return JsonWriter.canonical(Json.of(name));
    }
}
