package dev.compileml4j.parity.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.compiler.NoticeReference;
import dev.compileml4j.export.SqlExport;
import dev.compileml4j.export.SqlExport.Dialect;
import dev.compileml4j.parity.CreditData;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.testkit.LiteralPolicyColumns;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.RandomPolicy;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The action and the notice are those of the literal specification, and every other column is still the runtime's. */
abstract class PolicyParity extends ContractParity {
    PolicyParity(Dialect dialect) {
        super(dialect);
    }

    static Artifact withPolicy(Artifact artifact, long seed) {
        return Artifacts.seal(JsonReader.read(RandomPolicy.addedTo(artifact.toJson(), seed)));
    }

    private static List<Map<String, String>> expected(Artifact artifact, List<Row> records, int topK) {
        Decider decider = Decider.of(artifact).withTopK(topK);
        LiteralPolicyColumns literal = new LiteralPolicyColumns(artifact.toJson());
        return records.stream()
                .map(record -> {
                    Map<String, String> columns = Outputs.of(artifact, decider.decide(record), topK);
                    columns.putAll(literal.of(decider.encode(record)));
                    return columns;
                })
                .toList();
    }

    private List<Map<String, String>> load(Artifact artifact, List<Object[]> rows, int topK) throws Exception {
        engine.load(TABLE, Records.columns(artifact), rows);
        return expected(
                artifact,
                rows.stream().map(cells -> Records.row(artifact, cells)).toList(),
                topK);
    }

    private List<Map<String, String>> assertNotices(Artifact artifact, List<Object[]> rows, int topK) throws Exception {
        List<Map<String, String>> expected = load(artifact, rows, topK);
        assertDecisions(export(artifact).withReasons(topK), rows.size(), expected::get);
        return expected;
    }

    /** Written as a dbt model, since the messages hold Jinja's markers too. */
    @Test
    @Tag(SLOW_TO_COMPILE)
    void keepsCodesAndMessagesAsText() throws Exception {
        String json = RandomPolicy.addedTo(
                        AwkwardArtifact.of(MissingPolicy.BASELINE).toJson(), 7)
                .replace("\"message\":\"F", "\"message\":\" ${x} {% if %}{# \\r\\n💳 F");
        Artifact artifact = Artifacts.seal(JsonReader.read(json));
        List<Map<String, String>> expected = load(artifact, AwkwardArtifact.rows(), 2);
        assertThat(expected).map(row -> row.get("action")).contains("approve", "refer", "decline");
        assertThat(expected).map(row -> row.get("notice_1_code")).contains("OTHER");
        assertThat(expected)
                .map(row -> row.get("notice_1_impact"))
                .anyMatch(impact -> impact != null && impact.startsWith("-"));

        String model = "{{ ref('loans') }}";
        String template = SqlExport.of(artifact, dialect, model).withReasons(2).query();
        assertThat(template.replace(model, "").replace("{{ '{' }}", "")).doesNotContain("{{", "{%", "{#", "\r");
        String table = dialect == Dialect.SPARK || dialect == Dialect.MYSQL ? "`order`" : "\"order\"";
        List<Map<String, Object>> result =
                engine.query(template.replace("{{ '{' }}", "{").replace(model, table));
        Outputs.assertMatch(result, expected.size(), expected::get);
        assertThat(List.copyOf(result.get(0).keySet()))
                .containsSequence(
                        "unseen_categories", "action", "notice_1_code", "notice_1_message", "notice_1_impact");
    }

    @Test
    @Tag(SLOW_TO_COMPILE)
    void givesOnlyTheActionWithoutReasons() throws Exception {
        Artifact artifact = withPolicy(seal(RandomArtifact.ordinary(3, 40, 7)), 7);
        List<Map<String, String>> expected = load(artifact, edgeRows(artifact), 0);
        assertThat(expected).map(row -> row.get("action")).contains("approve", "refer", "decline");
        List<Map<String, Object>> result = engine.query(export(artifact).query());
        Outputs.assertMatch(
                result, expected.size(), i -> Map.of("action", expected.get(i).get("action")));
        assertThat(List.copyOf(result.get(0).keySet())).endsWith("artifact_hash", "action");
    }

    @Test
    @Tag(SLOW_TO_COMPILE)
    void picksTheSentenceForEveryKindOfValue() throws Exception {
        List<Map<String, Object>> records = Storage.records(300, new Random(1));
        store(Storage.DOUBLES_AND_BOOLEANS.columns(dialect, records, new Random(2)));
        Artifact artifact = withPolicy(LoanArtifact.all(), 14);
        List<Map<String, String>> expected =
                expected(artifact, records.stream().map(Row::of).toList(), 0);
        assertDecisions(typed(artifact).withReasons(0), records.size(), expected::get);
    }

    /** Leaves of 3 tie often, and those of 10^13 need all of 64 bits. */
    @ParameterizedTest
    @Tag(SLOW_TO_COMPILE)
    @ValueSource(longs = {3, 10_000_000_000_000L})
    void ranksFiveReasonsWithLeavesOf(long leafMicro) throws Exception {
        Artifact artifact = withPolicy(seal(new RandomArtifact(14, 40, 2, leafMicro, false, 16)), 16);
        assertThat(assertNotices(artifact, edgeRows(artifact), 0)).anyMatch(row -> row.get("notice_5_code") != null);
    }

    /** A planner that copied each rank's expression into the next would never finish this. */
    @Test
    @Tag(SLOW_TO_COMPILE)
    void canBeFilteredByItsLastRank() throws Exception {
        Artifact artifact = withPolicy(seal(RandomArtifact.ordinary(14, 40, 10)), 10);
        long count = load(artifact, edgeRows(artifact), 0).stream()
                .filter(row -> row.get("action").equals("decline") && row.get("notice_5_code") != null)
                .count();
        String query =
                "SELECT COUNT(*) AS n FROM (" + export(artifact).withReasons(0).query()
                        + ") AS q WHERE action = 'decline' AND notice_5_code IS NOT NULL";
        assertThat(engine.query(query).get(0).get("n").toString())
                .isNotEqualTo("0")
                .isEqualTo(Long.toString(count));
    }

    @Test
    @Tag(SLOW_TO_COMPILE)
    void givesTheLastResortWithNoInputAtAll() throws Exception {
        store("id", "INTEGER", "5", null);
        Artifact artifact = withPolicy(LoanArtifact.only(), 1);
        Map<String, String> expected =
                expected(artifact, List.of(Row.of(Map.of())), 2).get(0);
        assertThat(expected).containsEntry("notice_1_code", "OTHER");
        assertDecisions(typed(artifact).withReasons(2), 2, i -> expected);
    }

    /** MariaDB's own comparison would see none of the faults in the text. */
    @Test
    @Tag(SLOW_TO_COMPILE)
    void passesItsParityKitWhichNoticesAWrongActionCodeMessageOrImpact() throws Exception {
        String json = RandomPolicy.addedTo(RandomArtifact.ordinary(2, 8, 1).json(), 1)
                .replaceAll("\"message\":\"(F[0-9.]+) (\\\\.|[^\"\\\\])*\"", "\"message\":\"$1 is low\"")
                .replace("\"N'", "\"CODE_");
        List<UnaryOperator<String>> faults = List.of(
                check -> check.replace("is low'", "is low '"),
                check -> check.replace("'decline'", "'Decline'"),
                check -> check.replace("'CODE_", "'code_"),
                check -> check.replace(" AS notice_1_impact", " + 1 AS notice_1_impact"));
        // Spark takes seconds to plan each check.
        assertKitPassesAndNotices(
                export(Artifacts.seal(JsonReader.read(json))).withReasons(0),
                dialect == Dialect.SPARK ? faults.subList(0, 1) : faults);
    }

    @ParameterizedTest
    @Tag(SLOW_TO_COMPILE)
    @EnumSource
    void givesGermanCreditsNoticesAgainst(NoticeReference reference) throws Exception {
        assertNotices(CreditData.GERMAN.withPolicy(reference), Records.of(CreditData.GERMAN), 0);
    }
}
