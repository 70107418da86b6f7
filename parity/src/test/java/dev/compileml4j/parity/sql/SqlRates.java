package dev.compileml4j.parity.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.compiler.NoticeReference;
import dev.compileml4j.export.SqlExport;
import dev.compileml4j.export.SqlExport.Dialect;
import dev.compileml4j.parity.CreditData;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Prints how long an engine takes to store the explained decisions of a data set's rows, repeated. It is a benchmark,
 * which only {@code benchmarks/run sql} starts; it lives here for the engines.
 */
class SqlRates {
    private static final int RUNS = 3;

    @ParameterizedTest
    @EnumSource(names = {"TAIWAN", "GERMAN"})
    void duckDb(CreditData data) throws Exception {
        try (Engine engine = new JdbcEngine(DriverManager.getConnection("jdbc:duckdb:"))) {
            measure(engine, Dialect.DUCKDB, data, 100_000, 1_000_000);
        }
    }

    @ParameterizedTest
    @CsvSource({"TAIWAN, on", "TAIWAN, off", "GERMAN, off"})
    void postgres(CreditData data, String jit, @TempDir Path folder) throws Exception {
        try (Engine engine = LocalServer.postgres(folder)) {
            System.out.println("jit = " + jit);
            engine.execute("SET jit = " + jit);
            // The rows repeat, as real ones would not.
            engine.execute("SET enable_memoize = off");
            measure(engine, Dialect.POSTGRESQL, data, 10_000, 100_000, 1_000_000);
        }
    }

    @Test
    void noticeOnDuckDb() throws Exception {
        try (Engine engine = new JdbcEngine(DriverManager.getConnection("jdbc:duckdb:"))) {
            measureNotice(engine, Dialect.DUCKDB, 1_000_000, ProcessHandle.current());
        }
    }

    @Test
    void noticeOnPostgres(@TempDir Path folder) throws Exception {
        try (Engine engine = LocalServer.postgres(folder)) {
            engine.execute("SET jit = off");
            Object pid = engine.query("SELECT pg_backend_pid() AS pid").get(0).get("pid");
            measureNotice(
                    engine,
                    Dialect.POSTGRESQL,
                    100_000,
                    ProcessHandle.of((Integer) pid).orElseThrow());
        }
    }

    /** The queries take turns, and are charged the engine's processor time, so that other work bears little on their ratios. */
    private void measureNotice(Engine engine, Dialect dialect, int count, ProcessHandle worker) throws Exception {
        CreditData data = CreditData.TAIWAN;
        Artifact artifact = data.withPolicy(NoticeReference.AVERAGE);
        List<Object[]> rows = Records.of(data);
        engine.load("loans", Records.columns(artifact), rows);
        fillBook(engine, rows.size(), count);
        SqlExport policy = SqlExport.of(artifact, dialect, "book");
        int topK = Decider.of(artifact).topK();
        List<String> names = List.of("reasons", "notice", "reasons and notice");
        List<SqlExport> exports = List.of(
                SqlExport.of(data.artifact(), dialect, "book").withReasons(topK),
                policy.withReasons(0),
                policy.withReasons(topK));
        double[][] seconds = new double[exports.size()][RUNS];
        for (int run = 0; run < RUNS; run++) {
            for (int query = 0; query < exports.size(); query++) {
                String statement =
                        "CREATE TABLE decisions AS " + exports.get(query).query();
                engine.execute("DROP TABLE IF EXISTS decisions");
                Duration start = worker.info().totalCpuDuration().orElseThrow();
                engine.execute(statement);
                seconds[query][run] = worker.info()
                                .totalCpuDuration()
                                .orElseThrow()
                                .minus(start)
                                .toMillis()
                        / 1e3;
            }
        }
        check(engine, Decider.of(artifact), rows, count);
        for (int query = 0; query < exports.size(); query++) {
            Arrays.sort(seconds[query]);
            System.out.printf(
                    Locale.ROOT,
                    "%s, %,d rows, %s: %s processor seconds%n",
                    dialect,
                    count,
                    names.get(query),
                    Arrays.toString(seconds[query]));
        }
    }

    private static void fillBook(Engine engine, int loans, int count) throws Exception {
        engine.execute("CREATE TABLE book AS SELECT loans.* FROM loans, generate_series(0, " + count / loans
                + ") AS copies(n) WHERE n * " + loans + " + row_id < " + count);
        engine.execute("ANALYZE book");
    }

    private void measure(Engine engine, Dialect dialect, CreditData data, int... rowCounts) throws Exception {
        Artifact artifact = data.artifact();
        Decider decider = Decider.of(artifact);
        List<Object[]> rows = Records.of(data);
        engine.load("loans", Records.columns(artifact), rows);
        String query = SqlExport.of(artifact, dialect, "book")
                .withReasons(decider.topK())
                .query();
        for (int count : rowCounts) {
            fillBook(engine, rows.size(), count);
            DoubleStream.Builder seconds = DoubleStream.builder();
            for (int run = 0; run < RUNS; run++) {
                engine.execute("DROP TABLE IF EXISTS decisions");
                long start = System.nanoTime();
                engine.execute("CREATE TABLE decisions AS " + query);
                seconds.add((System.nanoTime() - start) / 1e9);
            }
            check(engine, decider, rows, count);
            engine.execute("DROP TABLE book");
            double[] sorted = seconds.build().sorted().toArray();
            System.out.printf(
                    Locale.ROOT,
                    "%s, %s, %,d rows: %.1f s (%.1f to %.1f), %,.0f rows a second%n",
                    dialect,
                    data,
                    count,
                    sorted[RUNS / 2],
                    sorted[0],
                    sorted[RUNS - 1],
                    count / sorted[RUNS / 2]);
        }
    }

    /** Every row is there, and every copy of a row has the runtime's decision. */
    private void check(Engine engine, Decider decider, List<Object[]> rows, int count) throws Exception {
        Artifact artifact = decider.artifact();
        assertThat(engine.query("SELECT COUNT(*) AS n FROM decisions").get(0)).containsEntry("n", (long) count);
        List<Map<String, Object>> distinct = engine.query("SELECT DISTINCT * FROM decisions");
        Outputs.assertMatch(
                distinct,
                Math.min(count, rows.size()),
                i -> Outputs.of(artifact, decider.decide(Records.row(artifact, rows.get(i))), decider.topK()));
    }
}
