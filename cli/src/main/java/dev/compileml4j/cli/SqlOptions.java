package dev.compileml4j.cli;

import static java.util.Objects.requireNonNullElse;

import dev.compileml4j.export.SqlExport;
import dev.compileml4j.export.SqlExport.Dialect;
import dev.compileml4j.runtime.Artifact;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The engine that a query is for, and the table that it reads. */
final class SqlOptions {
    private static final String LOWER_CASE = "lower";
    private static final String NAME = "(\"(?:[^\"]|\"\")+\"|[^\",=]+)";

    /** One entry of a list, with the comma after it. */
    private static final Pattern ENTRY = Pattern.compile(" *(?:" + NAME + "=" + NAME + "|" + LOWER_CASE + ")(?:,|\\z)");

    @Option(
            names = "--dialect",
            paramLabel = "DIALECT",
            description =
                    "For SQL: postgresql, sqlite, duckdb, mysql or spark. Default: ansi, which is for PostgreSQL.")
    @Nullable
    Dialect dialect;

    @Option(
            names = "--table",
            paramLabel = "TABLE",
            description = "For SQL: the table or view to score, or dbt's {{ ref('NAME') }}. Default: features.")
    @Nullable
    String table;

    @Option(
            names = "--columns",
            paramLabel = "INPUT=COLUMN,...",
            description = "For SQL: the table's own names for inputs. The entry \"lower\" puts all other names in lower"
                    + " case, as PostgreSQL does.")
    List<String> columns = new ArrayList<>();

    boolean areGiven() {
        return dialect != null || table != null || !columns.isEmpty();
    }

    SqlExport export(Subcommand command, Artifact artifact) {
        Map<String, String> names = new HashMap<>();
        boolean lowerCase = false;
        for (String list : columns) {
            Matcher entry = ENTRY.matcher(list);
            for (int at = 0; at < list.length(); at = entry.end()) {
                command.require(
                        entry.region(at, list.length()).lookingAt(),
                        "--columns takes INPUT=COLUMN or " + LOWER_CASE + ", not " + list.substring(at)
                                + ". Put a name that has a comma or an equals sign in double quotes");
                if (entry.group(1) == null) {
                    lowerCase = true;
                } else {
                    String input = unquoted(entry.group(1));
                    String earlier = names.put(input, unquoted(entry.group(2)));
                    command.require(earlier == null, "--columns maps " + input + " twice");
                }
            }
        }
        SqlExport export = SqlExport.of(
                        artifact, requireNonNullElse(dialect, Dialect.ANSI), requireNonNullElse(table, "features"))
                .withColumns(names);
        return lowerCase ? export.withLowerCaseColumns() : export;
    }

    private static String unquoted(String name) {
        return name.startsWith("\"") ? name.substring(1, name.length() - 1).replace("\"\"", "\"") : name.strip();
    }
}
