package dev.compileml4j.export;

import dev.compileml4j.export.sql.DuckDbSyntax;
import dev.compileml4j.export.sql.MariaDbSyntax;
import dev.compileml4j.export.sql.PostgresSyntax;
import dev.compileml4j.export.sql.SparkSyntax;
import dev.compileml4j.export.sql.SqlParityKit;
import dev.compileml4j.export.sql.SqlQuery;
import dev.compileml4j.export.sql.SqlSyntax;
import dev.compileml4j.export.sql.SqliteSyntax;
import dev.compileml4j.runtime.Artifact;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/**
 * An artifact as one query, which returns every column of a table followed by each row's decision.
 *
 * <pre>{@code
 * String query = SqlExport.of(artifact, Dialect.DUCKDB, "risk.applications").withReasons(4).query();
 * }</pre>
 */
public final class SqlExport {
    /** The engines that the query has been run on. A query is right only on the engine that it was written for. */
    public enum Dialect {
        /** The same query as {@link #POSTGRESQL}. */
        ANSI,
        POSTGRESQL,
        SQLITE,
        DUCKDB,
        /** For both MySQL and MariaDB. */
        MYSQL,
        SPARK
    }

    private static final Pattern CAPITALS = Pattern.compile("[A-Z]+");

    private final SqlQuery query;

    private SqlExport(SqlQuery query) {
        this.query = query;
    }

    /**
     * An export without reasons. It gives the action of any policy, but not the notice.
     *
     * @param table the name of a table or view, unquoted, with any schema before a dot; or for a dbt model, one
     *     {@code ref} or {@code source} in its braces
     */
    public static SqlExport of(Artifact artifact, Dialect dialect, String table) {
        SqlSyntax syntax = switch (dialect) {
            case ANSI, POSTGRESQL -> new PostgresSyntax();
            case SQLITE -> new SqliteSyntax();
            case DUCKDB -> new DuckDbSyntax();
            case MYSQL -> new MariaDbSyntax();
            case SPARK -> new SparkSyntax();
        };
        return new SqlExport(new SqlQuery(artifact, syntax, table, Map.of(), OptionalInt.empty()));
    }

    /** The same export with up to this many adverse reasons, and as many favorable ones. Any notice is whole, even at 0. */
    public SqlExport withReasons(int topK) {
        if (topK < 0) {
            throw new IllegalArgumentException("the number of reasons cannot be negative: " + topK);
        }
        return with(query.names(), OptionalInt.of(topK));
    }

    /**
     * The same export for a table that has other names for some inputs. A later mapping of an input replaces an earlier.
     *
     * @param names the table's column, unquoted, by the artifact's input
     */
    public SqlExport withColumns(Map<String, String> names) {
        Map<String, String> all = new HashMap<>(query.names());
        all.putAll(names);
        return with(all, query.topK());
    }

    /**
     * The same export for a table that has A-Z in lower case in its names, as PostgreSQL makes those that were not quoted.
     * Inputs that are {@linkplain #withColumns mapped} keep that name.
     */
    public SqlExport withLowerCaseColumns() {
        Map<String, String> all = new HashMap<>(query.names());
        for (String name : query.artifact().inputNames()) {
            all.putIfAbsent(
                    name, CAPITALS.matcher(name).replaceAll(run -> run.group().toLowerCase(Locale.ROOT)));
        }
        return with(all, query.topK());
    }

    /**
     * The query, with no closing semicolon, so that it can stand in a view or a subquery.
     *
     * @throws ExportException if the engine cannot hold a name, a mapped name is no input, or the reasons would not be exact
     */
    public String query() {
        return ExportException.thrownBy(query::text);
    }

    /**
     * The scripts that prove this export on the user's own engine, and their README, by file name.
     *
     * @throws ExportException where {@link #query} would
     */
    public Map<String, String> parityKit() {
        return ExportException.thrownBy(new SqlParityKit(query)::files);
    }

    private SqlExport with(Map<String, String> names, OptionalInt topK) {
        return new SqlExport(new SqlQuery(query.artifact(), query.syntax(), query.table(), names, topK));
    }
}
