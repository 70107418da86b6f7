package dev.compileml4j.parity.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.compiler.NoticeReference;
import dev.compileml4j.export.SqlExport;
import dev.compileml4j.export.SqlExport.Dialect;
import dev.compileml4j.parity.CreditData;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.testkit.TestJson;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PostgresIT extends SqlParity {
    /** The default of that setting. */
    private static final double JIT_ABOVE_COST = 100_000;

    PostgresIT() {
        super(Dialect.POSTGRESQL);
    }

    @Override
    List<Lookup> lookups() {
        List<Lookup> all = withJoins(super.lookups());
        all.add(new Lookup("SELECT d.* FROM wanted LEFT JOIN decisions AS d ON d.row_id = wanted.row_id", GOOD_ROWS));
        all.add(new Lookup("SELECT * FROM decisions WHERE row_id >= 0 ORDER BY row_id LIMIT 2", 2));
        all.add(new Lookup("EXECUTE one_row(0)", 1));
        return all;
    }

    /** The good rows go in the middle. For the very first ids, a merge join is cheapest, and it reads one row more. */
    @Override
    void index(String table) throws Exception {
        engine.execute("UPDATE " + table + " SET row_id = -row_id WHERE row_id % 2 = 1 AND row_id >= " + GOOD_ROWS);
        engine.execute("ALTER TABLE " + table + " ADD PRIMARY KEY (row_id)");
        engine.execute("ANALYZE " + table);
    }

    /** A generic plan is made without the parameter's value. */
    @Override
    void assertLookup(SqlExport export, String table, Lookup lookup, IntFunction<Map<String, String>> expected)
            throws Exception {
        engine.execute("SET plan_cache_mode = force_generic_plan");
        engine.execute("PREPARE one_row(INTEGER) AS SELECT * FROM decisions WHERE row_id = $1");
        try {
            super.assertLookup(export, table, lookup, expected);
            assertCostsOnly(lookup);
        } finally {
            engine.execute("DEALLOCATE one_row");
            engine.execute("RESET plan_cache_mode");
        }
    }

    /** No node of the plan sees more rows than were asked for, and nothing is compiled. */
    private void assertCostsOnly(Lookup lookup) throws Exception {
        JsonNode explained = explain("ANALYZE, ", lookup.sql());
        List<JsonNode> nodes = new ArrayList<>();
        addNodes(explained.get("Plan"), nodes);
        assertThat(nodes).anyMatch(node -> node.path("Alias").asText().equals("cml_source"));
        for (JsonNode node : nodes) {
            long rows = node.get("Actual Rows").asLong()
                    + node.path("Rows Removed by Filter").asLong();
            assertThat(rows * node.get("Actual Loops").asLong())
                    .as("%s in %s", node.get("Node Type"), lookup.sql())
                    .isLessThanOrEqualTo(lookup.rows());
        }
        assertThat(explained.has("JIT")).isFalse();
    }

    private JsonNode explain(String options, String query) throws Exception {
        Object plan = engine.query("EXPLAIN (" + options + "FORMAT JSON) " + query)
                .get(0)
                .get("QUERY PLAN");
        return TestJson.parse(plan.toString()).get(0);
    }

    private static void addNodes(JsonNode node, List<JsonNode> nodes) {
        nodes.add(node);
        node.path("Plans").forEach(child -> addNodes(child, nodes));
    }

    /** The JIT would take longer over a real model than these rows do. */
    @Test
    void aLargeTableCostsOneRowForOneAndIsNotCompiledForAll() throws Exception {
        Artifact artifact = CreditData.TAIWAN.withPolicy(NoticeReference.AVERAGE);
        engine.load(
                "sample",
                Records.columns(artifact),
                Records.of(CreditData.TAIWAN).subList(0, 1_000));
        engine.execute("CREATE TABLE book AS SELECT n * 1000 + row_id AS id, sample.*"
                + " FROM sample, generate_series(0, 199) AS copies(n)");
        engine.execute("ALTER TABLE book ADD PRIMARY KEY (id)");
        engine.execute("ANALYZE book");
        SqlExport scores = SqlExport.of(artifact, dialect, "book");
        for (SqlExport export : List.of(scores, scores.withReasons(0), scores.withReasons(5))) {
            assertCostsOnly(new Lookup("SELECT * FROM (" + export.query() + ") AS decisions WHERE id = 17", 1));
            assertThat(explain("", export.query()).get("Plan").get("Total Cost").asDouble())
                    .isLessThan(JIT_ABOVE_COST);
        }
    }

    /** The planner may reuse a decision for a row with the same inputs. These are the same only to their collation. */
    @Test
    void neverReusesTheDecisionOfAnotherLabel() throws Exception {
        Artifact artifact = LoanArtifact.only("home");
        List<String> labels = IntStream.range(0, 4_000)
                .mapToObj(i -> i % 2 == 0 ? "rent" : "rént")
                .toList();
        store("home", "TEXT COLLATE loose", labels.toArray(String[]::new));
        engine.execute("ANALYZE " + TYPED);
        assertThat(explain("", typed(artifact).query()).findValuesAsText("Node Type"))
                .contains("Memoize");
        assertDecides(
                artifact, labels.stream().map(label -> Map.of("home", label)).toList());
    }

    @Test
    void stopsWhereASettingWouldCutAFloatsDigits() throws Exception {
        Artifact artifact = LoanArtifact.only("ratio");
        engine.execute("CREATE DOMAIN share AS DOUBLE PRECISION");
        engine.execute("SET extra_float_digits = 0");
        try {
            store("ratio", "share", "22.2");
            assertStops(artifact, "a floating-point column", "SET extra_float_digits = 1");
            store("ratio", "NUMERIC", "22.2");
            assertDecides(artifact, List.of(Map.of("ratio", 22.2)));
        } finally {
            engine.execute("RESET extra_float_digits");
        }
    }

    @Test
    void readsItsOwnMoney() throws Exception {
        Artifact artifact = LoanArtifact.only("amount");
        store("amount", "MONEY", "7.25", "-20");
        assertDecides(artifact, List.of(Map.of("amount", 7.25), Map.of("amount", -20)));
    }

    @Override
    Engine start(Path emptyFolder) throws Exception {
        Engine postgres = LocalServer.postgres(emptyFolder);
        postgres.execute("CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false)");
        return postgres;
    }
}
