package dev.compileml4j.parity.sql;

import dev.compileml4j.export.SqlExport.Dialect;
import dev.compileml4j.parity.sql.Engine.Column;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A column of one of the engine's own types.
 *
 * @param type as the engine declares it, or {@link #ENUM}
 * @param cells the text that the engine turns into each value, or null
 */
record TypedColumn(String name, String type, List<String> cells) {
    /** An enum of the cells that occur, the greatest first. An engine that has no enums holds text. */
    static final String ENUM = "ENUM";

    /** Replaces the table. The text is bound, so no test shares the export's way of quoting it. */
    static void store(Engine engine, Dialect dialect, String table, List<TypedColumn> columns) throws Exception {
        engine.load(
                "staged",
                columns.stream().map(column -> new Column(column.name, true)).toList(),
                IntStream.range(0, columns.get(0).cells.size())
                        .mapToObj(row -> columns.stream()
                                .map(column -> column.cells.get(row))
                                .toArray())
                        .toList());
        StringBuilder declarations = new StringBuilder("row_id INTEGER");
        StringBuilder values = new StringBuilder("row_id");
        if (dialect != Dialect.SPARK) {
            engine.execute("DROP TABLE IF EXISTS " + table);
        }
        for (TypedColumn column : columns) {
            String type = column.type.equals(ENUM) ? column.enumType(engine, dialect, table) : column.type;
            declarations.append(", " + column.name + " " + type);
            values.append(", " + column.converted(dialect, type) + " AS " + column.name);
        }
        if (dialect == Dialect.SPARK) {
            engine.execute("CREATE OR REPLACE TEMPORARY VIEW " + table + " AS SELECT " + values + " FROM staged");
        } else {
            engine.execute("CREATE TABLE " + table + " (" + declarations + ")");
            engine.execute("INSERT INTO " + table + " SELECT " + values + " FROM staged ORDER BY row_id");
        }
    }

    private String enumType(Engine engine, Dialect dialect, String table) throws Exception {
        String labels = cells.stream()
                .filter(Objects::nonNull)
                .distinct()
                .sorted((one, other) -> other.compareTo(one))
                .collect(Collectors.joining("', '", "ENUM('", "')"));
        if (dialect == Dialect.POSTGRESQL) {
            engine.execute("DROP TYPE IF EXISTS " + table + "_" + name);
            engine.execute("CREATE TYPE " + table + "_" + name + " AS " + labels);
        }
        return switch (dialect) {
            case POSTGRESQL, ANSI -> table + "_" + name;
            case DUCKDB -> labels;
            case MYSQL -> labels + " COLLATE utf8mb4_bin";
            case SQLITE -> "TEXT";
            case SPARK -> "STRING";
        };
    }

    private String converted(Dialect dialect, String type) {
        return switch (dialect) {
            case POSTGRESQL, ANSI -> "CAST(" + name + " AS " + type.replaceFirst(" COLLATE .*", "") + ")";
            case SPARK ->
                type.startsWith("CHAR")
                        ? "RPAD(" + name + type.replace("CHAR(", ", ")
                        : "CAST(" + name + " AS " + type + ")";
            case MYSQL -> type.startsWith("BIT") ? name + " + 0" : name;
            case DUCKDB, SQLITE -> name;
        };
    }
}
