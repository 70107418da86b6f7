package dev.compileml4j.parity.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.compiler.NoticeReference;
import dev.compileml4j.export.SqlExport;
import dev.compileml4j.export.SqlExport.Dialect;
import dev.compileml4j.parity.CreditData;
import dev.compileml4j.runtime.Artifact;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Prints the engine's processor time for one row of a view, and for all 200,000. It is a benchmark, which only {@code
 * benchmarks/run sql-row} starts.
 */
class SqlRowCosts {
    private static final int ROWS = 200_000;
    private static final int RUNS = 3;

    /** Processor time is counted in hundredths of a second, so one run has several. */
    private static final int LOOKUPS_A_RUN = 10;

    /** Without parallel workers, one process does all the work. */
    @Test
    void postgres(@TempDir Path folder) throws Throwable {
        try (Engine engine = LocalServer.postgres(folder)) {
            engine.execute("SET max_parallel_workers_per_gather = 0");
            Object pid = engine.query("SELECT pg_backend_pid() AS pid").get(0).get("pid");
            measure(engine, Dialect.POSTGRESQL, ProcessHandle.of((Integer) pid).orElseThrow());
        }
    }

    @Test
    void duckDb() throws Throwable {
        try (Engine engine = new JdbcEngine(DriverManager.getConnection("jdbc:duckdb:"))) {
            measure(engine, Dialect.DUCKDB, ProcessHandle.current());
        }
    }

    @Test
    void sqlite() throws Throwable {
        try (Engine engine = new JdbcEngine(DriverManager.getConnection("jdbc:sqlite::memory:"))) {
            measure(engine, Dialect.SQLITE, ProcessHandle.current());
        }
    }

    private static void measure(Engine engine, Dialect dialect, ProcessHandle worker) throws Throwable {
        Artifact plain = CreditData.TAIWAN.artifact();
        Artifact policy = CreditData.TAIWAN.withPolicy(NoticeReference.AVERAGE);
        fillBook(engine, plain);
        measure(engine, dialect + ", score only", SqlExport.of(plain, dialect, "book"), worker);
        measure(
                engine,
                dialect + ", reasons and notice",
                SqlExport.of(policy, dialect, "book").withReasons(5),
                worker);
    }

    /** Each copy of a loan has another balance, so that no engine can reuse a decision. */
    private static void fillBook(Engine engine, Artifact artifact) throws Throwable {
        List<Object[]> loans = Records.of(CreditData.TAIWAN);
        engine.load("loans", Records.columns(artifact), loans);
        String id = "n * " + loans.size() + " + row_id";
        String inputs = artifact.inputNames().stream()
                .map(name -> '"' + name + (name.equals("BILL_AMT1") ? "\" + n AS \"BILL_AMT1\"" : "\""))
                .collect(Collectors.joining(", "));
        engine.execute("CREATE TABLE book AS WITH RECURSIVE copies(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM copies"
                + " WHERE n < " + ROWS / loans.size() + ") SELECT " + id + " AS id, " + inputs
                + " FROM copies, loans WHERE " + id + " < " + ROWS);
        engine.execute("CREATE UNIQUE INDEX book_id ON book (id)");
        engine.execute("ANALYZE book");
    }

    private static void measure(Engine engine, String name, SqlExport export, ProcessHandle worker) throws Throwable {
        engine.execute("CREATE VIEW decisions AS " + export.query());
        double[] oneMillis = new double[RUNS];
        double[] allSeconds = new double[RUNS];
        for (int run = 0; run < RUNS; run++) {
            allSeconds[run] =
                    millis(worker, () -> engine.execute("CREATE TABLE stored AS SELECT * FROM decisions")) / 1e3;
            var stored = engine.query("SELECT * FROM stored WHERE id = 17");
            assertThat(stored).hasSize(1);
            Executable lookups = () -> {
                for (int i = 0; i < LOOKUPS_A_RUN; i++) {
                    assertThat(engine.query("SELECT * FROM decisions WHERE id = 17"))
                            .isEqualTo(stored);
                }
            };
            oneMillis[run] = millis(worker, lookups) / LOOKUPS_A_RUN;
            engine.execute("DROP TABLE stored");
        }
        engine.execute("DROP VIEW decisions");
        Arrays.sort(oneMillis);
        Arrays.sort(allSeconds);
        System.out.printf(
                Locale.ROOT,
                "%s: one row %s processor ms; %,d rows %s processor seconds%n",
                name,
                Arrays.toString(oneMillis),
                ROWS,
                Arrays.toString(allSeconds));
    }

    private static double millis(ProcessHandle worker, Executable work) throws Throwable {
        Duration start = worker.info().totalCpuDuration().orElseThrow();
        work.execute();
        return (double)
                worker.info().totalCpuDuration().orElseThrow().minus(start).toMillis();
    }
}
