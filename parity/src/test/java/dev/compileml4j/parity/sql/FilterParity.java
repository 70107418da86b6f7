package dev.compileml4j.parity.sql;

import dev.compileml4j.export.SqlExport;
import dev.compileml4j.export.SqlExport.Dialect;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.spec.MissingPolicy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A query for a few rows decides only those. Every other row of the table would stop it, so none can have been read. */
abstract class FilterParity extends PolicyParity {
    static final int GOOD_ROWS = 3;
    private static final int BAD_ROWS = 2_000;

    /** A query that gives this many of the good rows, from the first on. */
    record Lookup(String sql, int rows) {}

    FilterParity(Dialect dialect) {
        super(dialect);
    }

    /** The ways to ask the view {@code decisions} for a few rows that {@code docs/sql.md} promises on this engine. */
    List<Lookup> lookups() {
        return List.of(
                new Lookup("SELECT * FROM decisions WHERE row_id = 0", 1),
                new Lookup("SELECT * FROM decisions WHERE row_id IN (0, 1, 5000)", 2),
                new Lookup("SELECT * FROM decisions WHERE row_id BETWEEN 0 AND 2", GOOD_ROWS));
    }

    /** Those, and the joins from the table {@code wanted}, which has the ids of the good rows. */
    final List<Lookup> withJoins(List<Lookup> filters) {
        List<Lookup> all = new ArrayList<>(filters);
        all.add(new Lookup("SELECT d.* FROM wanted JOIN decisions AS d ON d.row_id = wanted.row_id", GOOD_ROWS));
        all.add(new Lookup("SELECT * FROM decisions WHERE row_id IN (SELECT row_id FROM wanted)", GOOD_ROWS));
        return all;
    }

    /** Makes the indexes and statistics that a user's table would have. */
    void index(String table) throws Exception {}

    void assertLookup(SqlExport export, String table, Lookup lookup, IntFunction<Map<String, String>> expected)
            throws Exception {
        Outputs.assertMatch(engine.query(lookup.sql()), lookup.rows(), expected);
    }

    @Test
    @Tag(SLOW_TO_COMPILE)
    void decidesTheRowsAskedForBesideGapsThatThePolicyRejects() throws Exception {
        Artifact artifact = withPolicy(AwkwardArtifact.of(MissingPolicy.REJECT), 7);
        List<Object[]> rows = new ArrayList<>();
        for (double number : List.of(-9.0, 1.0, 250.0)) {
            rows.add(new Object[] {"rent", number, 7.0, 1.0, 1.0});
        }
        rows.addAll(Collections.nCopies(BAD_ROWS, new Object[] {"rent", null, 7.0, 1.0, 1.0}));
        engine.load("gaps", Records.columns(artifact), rows);
        assertDecidesOnlyTheGoodRows(artifact, "gaps", i -> Records.row(artifact, rows.get(i)));
    }

    @Test
    @Tag(SLOW_TO_COMPILE)
    void decidesTheRowsAskedForBesideTextThatIsNoNumber() throws Exception {
        Artifact artifact = LoanArtifact.only("term", "home");
        List<Object[]> rows = new ArrayList<>();
        for (String term : List.of("12", "36", "60")) {
            rows.add(new Object[] {term, "rent"});
        }
        rows.addAll(Collections.nCopies(BAD_ROWS, new Object[] {"60d", "rent"}));
        engine.load("words", List.of(new Engine.Column("term", true), new Engine.Column("home", true)), rows);
        assertDecidesOnlyTheGoodRows(
                artifact,
                "words",
                i -> Row.of(Map.of("term", Double.valueOf((String) rows.get(i)[0]), "home", "rent")));
    }

    private void assertDecidesOnlyTheGoodRows(Artifact artifact, String table, IntFunction<Row> record)
            throws Exception {
        engine.load("wanted", List.of(), Collections.nCopies(GOOD_ROWS, new Object[0]));
        index("wanted");
        index(table);
        SqlExport scores = SqlExport.of(artifact, dialect, table);
        assertLookups(scores, table, i -> {
            Map<String, String> columns =
                    Outputs.of(artifact, Decider.of(artifact).decide(record.apply(i)), 0);
            columns.keySet().removeIf(name -> name.startsWith("notice_"));
            return columns;
        });
        assertLookups(
                scores.withReasons(2),
                table,
                i -> Outputs.of(artifact, Decider.of(artifact).decide(record.apply(i)), 2));
    }

    private void assertLookups(SqlExport export, String table, IntFunction<Map<String, String>> expected)
            throws Exception {
        engine.execute(
                "CREATE " + (dialect == Dialect.SPARK ? "TEMPORARY " : "") + "VIEW decisions AS " + export.query());
        try {
            EngineError.raisedByTheQuery(dialect).assertThrownBy(engine, "SELECT * FROM decisions", "compileml: ");
            for (Lookup lookup : lookups()) {
                assertLookup(export, table, lookup, expected);
            }
        } finally {
            engine.execute("DROP VIEW decisions");
        }
    }
}
