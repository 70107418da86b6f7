package dev.compileml4j.export.sql;

import dev.compileml4j.export.SqlExport.Dialect;
import dev.compileml4j.runtime.Artifact;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;

/** What {@code SqlExport} writes, in one dialect. An empty {@code topK} means no reasons. */
public record SqlScripts(Artifact artifact, Dialect dialect, OptionalInt topK) {
    public String query(String table) {
        return new Query(artifact, syntax(), table, topK).text();
    }

    public Map<String, String> parityKit() {
        ParityScripts scripts = new ParityScripts(artifact, syntax(), topK);
        return new TreeMap<>(
                Map.of("check.sql", scripts.check(), "rows.sql", scripts.rows(), "README.md", scripts.readme()));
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
