package dev.compileml4j.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.export.SqlExport.Dialect;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.RandomPolicy;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The refusals. The parity module runs the queries. */
class SqlExportTest {
    private static Artifact withFeatures(String first, String second) {
        String json = RandomArtifact.ordinary(2, 3, 1).json();
        return seal(json.replace("\"x0\"", '"' + first + '"').replace("\"x1\"", '"' + second + '"'));
    }

    private static Artifact seal(String json) {
        return Artifacts.seal(JsonReader.read(json));
    }

    private static void assertRefused(SqlExport export, String code) {
        assertThatThrownBy(export::query).isInstanceOf(ExportException.class).hasMessageStartingWith(code);
    }

    @Test
    void theKitIsRefusedAsTheQueryIs() {
        assertThatThrownBy(SqlExport.of(withFeatures("age", "band"), Dialect.DUCKDB, "t")::parityKit)
                .isInstanceOf(ExportException.class)
                .hasMessageStartingWith("SQL_NAME_CLASH");
    }

    @ParameterizedTest
    @CsvSource({
        "SQLITE, age, AGE, t, SQL_NAME_CLASH",
        "DUCKDB, age, Raw_Micro, t, SQL_NAME_CLASH",
        "POSTGRESQL, age, band, t, SQL_NAME_CLASH",
        "POSTGRESQL, age, income, CML_inputs, SQL_NAME_CLASH",
        "POSTGRESQL, age, income, risk., SQL_NAME_UNSUPPORTED",
        "MYSQL, 'age ', income, t, SQL_NAME_UNSUPPORTED",
        "DUCKDB, cml_source, income, t, SQL_NAME_UNSUPPORTED",
        "SPARK, ${age}, income, t, SQL_NAME_UNSUPPORTED",
        "SQLITE, a\\u0000ge, income, t, SQL_TEXT_UNSUPPORTED"
    })
    void refusesNamesThatTheEngineWouldMisread(
            Dialect dialect, String first, String second, String table, String code) {
        assertRefused(SqlExport.of(withFeatures(first, second), dialect, table), code);
    }

    @Test
    void postgresTellsCaseApartButNotWhatFollowsByte63() {
        assertThat(SqlExport.of(withFeatures("age", "AGE"), Dialect.POSTGRESQL, "risk.t")
                        .query())
                .contains(".\"age\"", ".\"AGE\"", "FROM \"risk\".\"t\"");
        String stem = "é".repeat(32);
        assertRefused(SqlExport.of(withFeatures(stem + "a", stem + "b"), Dialect.POSTGRESQL, "t"), "SQL_NAME_CLASH");
    }

    @Test
    void aMappingFreesANameThatClashesAndCannotMakeOne() {
        SqlExport export = SqlExport.of(withFeatures("band", "Age"), Dialect.POSTGRESQL, "t");
        assertThat(export.withColumns(Map.of("band", "Grade"))
                        .withLowerCaseColumns()
                        .query())
                .contains(".\"Grade\"", ".\"age\"")
                .doesNotContain(".\"Age\"");
        assertRefused(export.withColumns(Map.of("band", "Age")), "SQL_NAME_CLASH");
        assertRefused(export.withColumns(Map.of("band", "grade", "age", "years")), "SQL_NO_SUCH_INPUT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{{ ref('loans') }}", "{{source(\"bank\", \"loans\")}}", "{{ ref('risk', 'loans', v=2) }}"})
    void passesADbtModelOn(String table) {
        assertThat(SqlExport.of(withFeatures("age", "income"), Dialect.DUCKDB, table)
                        .query())
                .contains("FROM " + table + " AS cml_source");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{{ this }}", "{{ ref('a') }} JOIN b", "{{ ref(name) }}", "{% if x %}a{% endif %}"})
    void refusesAnyOtherTemplateForATable(String table) {
        assertRefused(SqlExport.of(withFeatures("age", "income"), Dialect.DUCKDB, table), "SQL_NAME_UNSUPPORTED");
    }

    @Test
    void refusesMoreReasonsThanAnEngineHasSteps() {
        Artifact wide = seal(RandomArtifact.ordinary(80, 200, 1).json());
        assertRefused(SqlExport.of(wide, Dialect.MYSQL, "t").withReasons(41), "SQL_TOO_LARGE");
        Artifact withPolicy = seal(RandomPolicy.addedTo(wide.toJson(), 1));
        assertRefused(SqlExport.of(withPolicy, Dialect.MYSQL, "t").withReasons(35), "SQL_TOO_LARGE");
    }

    @Test
    void givesOnlyTheActionWhereANoticeIsTooLarge() {
        String wide = RandomPolicy.addedTo(RandomArtifact.ordinary(601, 3, 1).json(), 1);
        String huge = RandomPolicy.addedTo(RandomArtifact.ordinary(80, 3, 1).json(), 1)
                .replaceFirst("(\"reference_half_micro\":)-?\\d+", "$1" + 90_000_000_000_000_000L);
        for (String json : List.of(wide, huge)) {
            SqlExport export = SqlExport.of(seal(json), Dialect.SQLITE, "t");
            assertRefused(export.withReasons(0), "SQL_TOO_LARGE");
            assertThat(export.query()).contains(" AS action").doesNotContain("notice");
        }
    }

    @Test
    void anInputCannotBeCalledActionOnceThereIsAPolicy() {
        Artifact plain = withFeatures("age", "action");
        assertThat(SqlExport.of(plain, Dialect.DUCKDB, "t").query()).doesNotContain(" AS action");
        assertRefused(
                SqlExport.of(seal(RandomPolicy.addedTo(plain.toJson(), 1)), Dialect.DUCKDB, "t"), "SQL_NAME_CLASH");
    }
}
