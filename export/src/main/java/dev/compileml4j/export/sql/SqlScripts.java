package dev.compileml4j.export.sql;

import dev.compileml4j.export.SqlExport.Dialect;
import dev.compileml4j.runtime.Artifact;
import java.util.Map;
import java.util.OptionalInt;

/**
 * What {@code SqlExport} writes, in one dialect.
 *
 * @param columns the table's name for each input that it calls otherwise
 * @param topK empty for no reasons
 */
public record SqlScripts(Artifact artifact, Dialect dialect, Map<String, String> columns, OptionalInt topK) {
    public String query(String table) {
        return new Query(artifact, syntax(), new Source(table, columns), topK).text();
    }

    public Map<String, String> parityKit() {
        return new ParityScripts(artifact, syntax(), columns, topK).files();
    }

    private Syntax syntax() {
        return switch (dialect) {
            case ANSI, POSTGRESQL -> new PostgresSyntax();
            case SQLITE -> new SqliteSyntax();
            case DUCKDB -> new DuckDbSyntax();
            case MYSQL -> new MariaDbSyntax();
            case SPARK -> new SparkSyntax();
        };
    }
}
