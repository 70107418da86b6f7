package dev.compileml4j.parity.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.export.SqlExport;
import dev.compileml4j.export.SqlExport.Dialect;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SqliteIT extends SqlParity {
    SqliteIT() {
        super(Dialect.SQLITE);
    }

    /** The shell is often an older release than the driver, with another planner. */
    @Test
    void findsEachRowsDecisionByAnIndexInTheShellToo() throws Exception {
        List<Map<String, Object>> records = Storage.records(1, new Random(1));
        store(Storage.DOUBLES_AND_BOOLEANS.columns(dialect, records, new Random(2)));
        for (SqlExport export :
                List.of(typed(LoanArtifact.all()), typed(LoanArtifact.all()).withReasons(3))) {
            String plan = "EXPLAIN QUERY PLAN " + export.query();
            assertThat(List.of(SqliteShell.run(engine, plan), engine.query(plan).toString()))
                    .allMatch(steps -> steps.contains("SEARCH cml_decisions USING AUTOMATIC"));
        }
    }

    @Override
    Engine start(Path emptyFolder) throws Exception {
        return new JdbcEngine(DriverManager.getConnection(
                "jdbc:sqlite:" + emptyFolder.resolve("db") + "?synchronous=off&journal_mode=memory"));
    }
}
