package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.Repository;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The flags of the SQL target. The parity module runs the queries. */
class ExportSqlCommandTest {
    private static final Path TYPICAL = new ConformanceCase("typical").artifact();
    private static final Path LENDER = Repository.fixture("faults/records/lender.json");

    @Test
    void defaultsToScoresOnPostgres() {
        assertThat(Run.succeeding("export", TYPICAL, "--target", "sql").out())
                .contains("for PostgreSQL", "FROM \"features\"")
                .doesNotContain("reason_neg");
    }

    @Test
    void takesDialectTableReasonsAndKit(@TempDir Path kit) {
        Run run = Run.succeeding(
                "export",
                TYPICAL,
                "--target=sql",
                "--dialect=mysql",
                "--table=risk.loans",
                "--explain",
                "--top-k=2",
                "--parity-kit",
                kit);
        assertThat(run.out())
                .contains("FROM `risk`.`loans`", "reason_pos_2_impact")
                .doesNotContain("reason_pos_3");
        assertThat(kit.toFile().list()).containsExactlyInAnyOrder("README.md", "check.sql", "rows.sql", "drop.sql");
    }

    @Test
    void mapsColumnsAndTakesADbtModel() {
        Run run = Run.succeeding(
                "export",
                LENDER,
                "--target=sql",
                "--table={{ ref('loans') }}",
                "--columns=income=Pay, lower,\"util\"=\"used, \"\"net\"\" = x\"",
                "--columns=city=town");
        assertThat(run.out())
                .contains(
                        "FROM {{ ref('loans') }} AS",
                        ".\"Pay\"",
                        ".\"used, \"\"net\"\" = x\"",
                        ".\"town\"",
                        ".\"home\"")
                .doesNotContain(".\"income\"", ".\"city\"");
    }

    @Test
    void refusesAMappingThatIsUnclear() {
        assertThat(Run.failing(2, "export", LENDER, "--target=sql", "--columns=incme=pay"))
                .contains("--columns maps \"incme\"", "\"income\"");
        assertThat(Run.failing(2, "export", LENDER, "--target=sql", "--columns=city=town,income"))
                .contains("INPUT=COLUMN or lower, not income");
        assertThat(Run.failing(2, "export", LENDER, "--target=sql", "--columns=city=a,city=b"))
                .contains("city twice");
        assertThat(Run.failing(2, "export", LENDER, "--target=c", "--columns=lower"))
                .contains("--columns");
    }

    @Test
    void refusesWhatItCannotDo() {
        Path deep = new ConformanceCase("depth-3-residual").artifact();
        assertThat(Run.failing(2, "export", deep, "--target=sql", "--explain")).contains("EXPLAIN_NOT_EXACT");
        assertThat(Run.failing(2, "export", TYPICAL, "--target=sql", "--dialect=oracle"))
                .contains("oracle");
        assertThat(Run.failing(2, "export", TYPICAL, "--target=sql", "--driver"))
                .contains("--driver");
        assertThat(Run.failing(2, "export", TYPICAL, "--target=c", "--table=t")).contains("--table");
    }
}
