package dev.compileml4j.parity.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.export.SqlExport;
import dev.compileml4j.export.SqlExport.Dialect;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SqliteIT extends SqlParity {
    SqliteIT() {
        super(Dialect.SQLITE);
    }

    @Override
    List<Lookup> lookups() {
        return withJoins(super.lookups());
    }

    @Override
    void index(String table) throws Exception {
        engine.execute("CREATE UNIQUE INDEX " + table + "_id ON " + table + " (row_id)");
        engine.execute("ANALYZE " + table);
    }

    /** The shell is often an older release than the driver, with another planner. */
    @Override
    void assertLookup(SqlExport export, String table, Lookup lookup, IntFunction<Map<String, String>> expected)
            throws Exception {
        super.assertLookup(export, table, lookup, expected);
        List<String> scores = new ArrayList<>(List.of("raw_micro"));
        IntStream.range(0, lookup.rows())
                .forEach(i -> scores.add(expected.apply(i).get("raw_micro")));
        assertThat(SqliteShell.run(engine, "SELECT raw_micro FROM (" + lookup.sql() + ") ORDER BY row_id")
                        .lines())
                .containsExactlyElementsOf(scores);
        assertThat(SqliteShell.run(engine, "EXPLAIN QUERY PLAN " + lookup.sql()))
                .contains("SEARCH cml_source USING");
    }

    /** The outputs travel in nested JSON arrays. */
    @Test
    void givesMoreOutputsThanAFunctionHasArguments() throws Exception {
        assertGivesFortyReasonsASide();
    }

    @Override
    Engine start(Path emptyFolder) throws Exception {
        return new JdbcEngine(DriverManager.getConnection(
                "jdbc:sqlite:" + emptyFolder.resolve("db") + "?synchronous=off&journal_mode=memory"));
    }
}
