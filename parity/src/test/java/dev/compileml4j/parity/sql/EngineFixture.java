package dev.compileml4j.parity.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.export.SqlExport;
import dev.compileml4j.export.SqlExport.Dialect;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.testkit.EdgeRows;
import dev.compileml4j.testkit.RandomArtifact;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One running engine for all the tests of a dialect, and the checks that they make on it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class EngineFixture {
    static final String SLOW_TO_COMPILE = "slow-to-compile";

    /** A reserved word. */
    static final String TABLE = "order";

    /** The table that has the engine's own types. */
    static final String TYPED = "typed";

    final Dialect dialect;
    Engine engine;

    EngineFixture(Dialect dialect) {
        this.dialect = dialect;
    }

    abstract Engine start(Path emptyFolder) throws Exception;

    @BeforeAll
    void startEngine(@TempDir Path folder) throws Exception {
        engine = start(folder);
    }

    @AfterAll
    void stopEngine() throws Exception {
        if (engine != null) {
            engine.close();
        }
    }

    SqlExport export(Artifact artifact) {
        return SqlExport.of(artifact, dialect, TABLE);
    }

    SqlExport typed(Artifact artifact) {
        return SqlExport.of(artifact, dialect, TYPED);
    }

    static Artifact seal(RandomArtifact random) {
        return Artifacts.seal(JsonReader.read(random.json()));
    }

    List<Object[]> edgeRows(Artifact artifact) {
        return EdgeRows.of(artifact.toJson(), 200, 1).stream().map(this::cells).toList();
    }

    /** A gap is NULL or, in about half the rows, NaN. MariaDB holds neither NaN nor infinity, so it gets the nearest. */
    Object[] cells(double[] features) {
        boolean finiteOnly = dialect == Dialect.MYSQL;
        Double gap = finiteOnly || Integer.bitCount(Arrays.hashCode(features)) % 2 == 0 ? null : Double.valueOf("NaN");
        return Arrays.stream(features)
                .map(x -> finiteOnly && Double.isInfinite(x) ? Math.copySign(Double.MAX_VALUE, x) : x)
                .mapToObj(x -> Double.isNaN(x) ? gap : Double.valueOf(x))
                .toArray();
    }

    void store(List<TypedColumn> columns) throws Exception {
        TypedColumn.store(engine, dialect, TYPED, columns);
    }

    void store(String column, String type, String... cells) throws Exception {
        store(List.of(new TypedColumn(column, type, Arrays.asList(cells))));
    }

    void assertDecisions(SqlExport export, int count, IntFunction<Map<String, String>> expected) throws Exception {
        Outputs.assertMatch(engine.query(export.query()), count, expected);
    }

    /** The typed table gets the runtime's decisions for these records. */
    void assertDecides(Artifact artifact, List<? extends Map<String, ?>> records) throws Exception {
        Decider decider = Decider.of(artifact);
        assertDecisions(
                typed(artifact), records.size(), i -> Outputs.of(artifact, decider.decide(Row.of(records.get(i))), 0));
    }

    /** The typed table stops the query, with the export's own message for this column. */
    void assertStops(Artifact artifact, String column, String cause) {
        EngineError.raisedByTheQuery(dialect)
                .assertThrownBy(engine, typed(artifact).query(), "compileml: " + column + " ", cause);
    }

    /** The kit finds no mismatch until one of these faults is put into its query, and leaves nothing behind. */
    void assertKitPassesAndNotices(SqlExport export, List<UnaryOperator<String>> faults) throws Exception {
        Map<String, String> kit = export.parityKit();
        run(kit.get("rows.sql"));
        try {
            String check = kit.get("check.sql");
            String announcedRows = kit.get("rows.sql").split(" ", 3)[1];
            assertThat(Integer.parseInt(announcedRows)).isGreaterThanOrEqualTo(400);
            assertThat(engine.query(check).get(0).values())
                    .map(Object::toString)
                    .containsExactly(announcedRows, "0");
            for (UnaryOperator<String> fault : faults) {
                assertThat(engine.query(fault.apply(check))
                                .get(0)
                                .get("mismatches")
                                .toString())
                        .isNotEqualTo("0");
            }
        } finally {
            run(kit.get("drop.sql"));
        }
    }

    private void run(String script) throws Exception {
        for (String statement : script.split(";\n", 0)) {
            engine.execute(statement);
        }
    }
}
