package dev.compileml4j.parity.sql;

import static dev.compileml4j.parity.sql.Records.columns;
import static dev.compileml4j.parity.sql.Records.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.export.ExportException;
import dev.compileml4j.export.SqlExport;
import dev.compileml4j.export.SqlExport.Dialect;
import dev.compileml4j.parity.CreditData;
import dev.compileml4j.parity.sql.Engine.Column;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactWriter;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.EdgeRows;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.Repository;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every dialect must do on its engine: the arithmetic here, and filters, the policy and the input contract in the classes above. */
abstract class SqlParity extends FilterParity {
    SqlParity(Dialect dialect) {
        super(dialect);
    }

    @ParameterizedTest
    @Tag(SLOW_TO_COMPILE)
    @MethodSource("dev.compileml4j.testkit.ConformanceCase#all")
    void givesTheExpectedDecisions(ConformanceCase conformance) throws Exception {
        Artifact artifact = Artifact.load(conformance.artifact());
        if (dialect == Dialect.MYSQL && conformance.name().equals("awkward-text")) {
            assertThatThrownBy(export(artifact)::query)
                    .isInstanceOf(ExportException.class)
                    .hasMessageStartingWith("SQL_NAME_UNSUPPORTED")
                    .hasMessageContaining("💳");
            return;
        }
        List<Object[]> rows = conformance.rows().stream().map(this::cells).toList();
        var expected = conformance.expected();
        engine.load(TABLE, columns(artifact), rows);
        assertDecisions(export(artifact), rows.size(), row -> Outputs.of(expected.get(row), 0));
        if (artifact.exactAttribution()) {
            int topK = Artifacts.content(artifact).topK();
            assertDecisions(
                    export(artifact).withReasons(topK), rows.size(), row -> Outputs.of(expected.get(row), topK));
        } else {
            assertThatThrownBy(export(artifact).withReasons(1)::query)
                    .isInstanceOf(ExportException.class)
                    .hasMessageStartingWith("EXPLAIN_NOT_EXACT");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"TAIWAN", "GERMAN"})
    void agreesWithTheRuntimeOnEveryRowOf(CreditData data) throws Exception {
        assertAgreesWithRuntime(data.artifact(), Records.of(data));
    }

    @Test
    @Tag(SLOW_TO_COMPILE)
    void holdsTwoThousandTrees() throws Exception {
        Artifact artifact = seal(RandomArtifact.ordinary(30, 2_000, 1));
        List<Object[]> rows = edgeRows(artifact);
        assertAgreesWithRuntime(artifact, rows);
        Decider decider = Decider.of(artifact);
        assertDecisions(export(artifact), rows.size(), i -> Outputs.of(decider.decide(row(artifact, rows.get(i))), 0));
    }

    @ParameterizedTest
    @Tag(SLOW_TO_COMPILE)
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void agreesOnIrregularArtifacts(long seed) throws Exception {
        Artifact artifact = seal(RandomArtifact.irregular(2, seed));
        assertAgreesWithRuntime(artifact, edgeRows(artifact));
    }

    @Test
    void appliesEncodingsAndKeepsTextAsText() throws Exception {
        Artifact artifact = AwkwardArtifact.of(MissingPolicy.BASELINE);
        assertAgreesWithRuntime(artifact, AwkwardArtifact.rows());
        List<String> names = new ArrayList<>(List.of("row_id"));
        names.addAll(artifact.inputNames());
        names.addAll(List.of("band", "band_idx", "latent_int", "latent_micro", "pd", "pd_ppm", "raw_micro"));
        names.addAll(List.of("unseen_category_count", "artifact_hash", "unseen_categories"));
        assertThat(engine.query(export(artifact).query()).get(0).keySet()).containsExactlyElementsOf(names);
    }

    @Test
    void stopsAtAGapUnderTheRejectPolicyWhicheverOutputIsRead() throws Exception {
        Artifact artifact = AwkwardArtifact.of(MissingPolicy.REJECT);
        Object[] special = {"rent", -9.0, 7.0, 1.0, 1.0};
        assertAgreesWithRuntime(artifact, List.<Object[]>of(special));
        String reasonOnly = "SELECT reason_neg_1_code FROM ("
                + export(artifact).withReasons(1).query() + ") AS q";
        // Engines escape the quotes and line breaks of a name in their own ways, so a plain part of it is sought.
        record Gap(String column, String cause, List<Object> cells) {}
        for (Gap bad : List.of(
                new Gap(
                        "compileml: a \"b\" `c` ",
                        "is an unseen category",
                        Arrays.asList("unseen", 1.0, 7.0, 1.0, 1.0)),
                new Gap("compileml: x0 ", "is missing", Arrays.asList("rent", null, 7.0, 1.0, 1.0)),
                new Gap("break */ -- ", "is an unseen category", Arrays.asList("rent", 1.0, 8.0, 1.0, 1.0)))) {
            engine.load(TABLE, columns(artifact), List.of(special, bad.cells().toArray()));
            EngineError.raisedByTheQuery(dialect)
                    .assertThrownBy(engine, reasonOnly, bad.column(), bad.cause(), "missing policy is reject");
        }
    }

    @Test
    void neverGivesTheTablesOwnColumnUnderAnOutputsName() throws Exception {
        Artifact artifact = RequiredArtifact.of();
        List<Engine.Column> withOldPd = new ArrayList<>(columns(artifact));
        withOldPd.add(new Engine.Column("pd", false));
        engine.load(TABLE, withOldPd, List.<Object[]>of(new Object[] {700.0, 1.0, "own", 0.9}));
        assertThatThrownBy(
                        () -> engine.query("SELECT pd FROM (" + export(artifact).query() + ") AS q"))
                .hasMessageMatching("(?is).*(ambiguous|duplicate).*");
    }

    @Test
    void stopsAtAGapOnlyInARequiredColumn() throws Exception {
        Artifact artifact = RequiredArtifact.of();
        Object[] special = {-9.0, null, "boat"};
        assertAgreesWithRuntime(
                artifact, List.of(special, new Object[] {700.0, 1.0, "own"}, new Object[] {0.0, null, "rent"}));
        String bandOnly = "SELECT band FROM (" + export(artifact).query() + ") AS q";
        Map<String, Object[]> gaps =
                Map.of("score", new Object[] {null, 1.0, "own"}, "home", new Object[] {700.0, 1.0, " N/A"});
        for (Map.Entry<String, Object[]> gap : gaps.entrySet()) {
            engine.load(TABLE, columns(artifact), List.of(special, gap.getValue()));
            EngineError.raisedByTheQuery(dialect)
                    .assertThrownBy(engine, bandOnly, "compileml: " + gap.getKey() + " is missing");
        }
    }

    @Test
    @Tag(SLOW_TO_COMPILE)
    void passesItsParityKitWithRequiredColumns() throws Exception {
        assertKitPassesAndNotices(export(RequiredArtifact.of()), List.of());
    }

    @Test
    @Tag(SLOW_TO_COMPILE)
    void passesItsParityKitWithAwkwardNamesAndReasons() throws Exception {
        assertKitPassesAndNotices(
                export(AwkwardArtifact.of(MissingPolicy.BASELINE)).withReasons(1), List.of());
    }

    /** The knots are 5,000 apart, with flat stretches at both ends, and the scores fall between them and beyond. */
    @Test
    void readsALongPdTableOfEqualSteps() throws Exception {
        List<Long> knots =
                LongStream.range(20, 180).mapToObj(step -> 5_000 * step).toList();
        List<Long> ppm =
                LongStream.range(20, 180).mapToObj(step -> 31 * step * step).toList();
        Json table = ArtifactWriter.calibration(new Calibration(Calibration.Mode.LINEAR, knots, ppm));
        Artifact plain = seal(new RandomArtifact(2, 12, 2, 250_000, false, 1));
        Artifact artifact = Artifacts.seal(Artifacts.internals(plain).document().with("calibration", table));
        assertAgreesWithRuntime(artifact, edgeRows(artifact));
    }

    @Test
    @Tag(SLOW_TO_COMPILE)
    void givesPointsAndItsKitChecksThem() throws Exception {
        Artifact artifact = Artifact.load(Repository.fixture("compatibility/points/decision.json"));
        engine.load(
                TABLE, columns(artifact), List.of(new Object[] {500.0, null, "rent"}, new Object[] {850.0, 9e4, "own"
                }));
        List<Map<String, Object>> rows = engine.query(export(artifact).query());
        assertThat(rows)
                .allSatisfy(row -> assertThat(row.get("points"))
                        .hasToString(Long.toString(
                                700 - Long.parseLong(row.get("latent_int").toString()))));
        assertThat(rows)
                .map(row -> row.get("points").toString().startsWith("-"))
                .containsExactlyInAnyOrder(true, false);
        assertKitPassesAndNotices(export(artifact), List.of(check -> check.replace("700 - ", "701 - ")));
    }

    @Test
    void theDefaultDialectRunsOnPostgresAndIsAnErrorElsewhere() throws Exception {
        Artifact artifact = seal(RandomArtifact.ordinary(1, 20, 1));
        engine.load(TABLE, columns(artifact), List.<Object[]>of(new Object[] {0.5}));
        SqlExport ansi = SqlExport.of(artifact, Dialect.ANSI, TABLE);
        if (dialect == Dialect.POSTGRESQL) {
            assertDecisions(ansi, 1, i -> Outputs.of(Decider.of(artifact).decide(new double[] {0.5}), 0));
        } else {
            EngineError.unparsedPostgresQuery(dialect).assertThrownBy(engine, ansi.query());
        }
    }

    @Test
    void readsDecimalColumnsAsTheNearestDouble() throws Exception {
        Artifact artifact = seal(RandomArtifact.ordinary(1, 200, 1));
        Decider decider = Decider.of(artifact);
        List<BigDecimal> values = EdgeRows.of(artifact.toJson(), 200, 1).stream()
                .filter(row -> !Double.isNaN(row[0]))
                .map(row -> new BigDecimal(row[0]).setScale(20, RoundingMode.HALF_EVEN))
                .toList();
        engine.load(
                "digits",
                List.of(new Column("x0", true)),
                values.stream().map(x -> new Object[] {x.toPlainString()}).toList());
        engine.execute("CREATE " + (dialect == Dialect.SPARK ? "TEMPORARY " : "")
                + "VIEW decimals AS SELECT row_id, CAST(x0 AS DECIMAL(38, 20)) AS x0 FROM digits");
        assertDecisions(
                SqlExport.of(artifact, dialect, "decimals"),
                values.size(),
                i -> Outputs.of(
                        decider.decide(
                                new double[] {Double.parseDouble(values.get(i).toString())}),
                        0));
    }

    void assertGivesFortyReasonsASide() throws Exception {
        Artifact artifact = seal(RandomArtifact.ordinary(45, 300, 1));
        List<Object[]> rows = edgeRows(artifact).subList(0, 50);
        engine.load(TABLE, columns(artifact), rows);
        Decider decider = Decider.of(artifact).withTopK(40);
        assertDecisions(
                export(artifact).withReasons(40),
                rows.size(),
                i -> Outputs.of(artifact, decider.decide(row(artifact, rows.get(i))), 40));
    }

    private void assertAgreesWithRuntime(Artifact artifact, List<Object[]> rows) throws Exception {
        Decider decider = Decider.of(artifact);
        engine.load(TABLE, columns(artifact), rows);
        assertDecisions(
                export(artifact).withReasons(decider.topK()),
                rows.size(),
                i -> Outputs.of(artifact, decider.decide(row(artifact, rows.get(i))), decider.topK()));
    }
}
