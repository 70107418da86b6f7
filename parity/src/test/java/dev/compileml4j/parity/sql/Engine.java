package dev.compileml4j.parity.sql;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A running SQL engine with nothing in it but what the tests put there. */
interface Engine extends AutoCloseable {
    /** Its cells are Double, or String if it is text, or null. */
    record Column(String name, boolean isText) {}

    /** Replaces the table. Numbers are bound as doubles, never parsed. An integer column {@code row_id} comes first. */
    void load(String table, List<Column> columns, List<Object[]> rows) throws Exception;

    /** Writes a table with its header, as the engine's own tools do. */
    void dump(String table, Path file) throws Exception;

    void execute(String statement) throws Exception;

    /** Each row's cells by name, in the order of the columns. */
    List<Map<String, Object>> query(String sql) throws Exception;
}
