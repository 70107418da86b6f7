package dev.compileml4j.governance.validate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.Check.Kind;
import dev.compileml4j.governance.Check.Status;
import dev.compileml4j.governance.Limit;
import dev.compileml4j.governance.Validation;
import dev.compileml4j.governance.Validator;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ValidatorTest {
    @TempDir
    Path folder;

    private final KnownBook lender = new KnownBook();

    private Validator.Builder onRows(String... rows) throws IOException {
        return Validator.builder()
                .table(TableSource.of(
                        Files.writeString(folder.resolve("rows.csv"), "a,b,c,d,e,f,bad\n" + String.join("\n", rows))));
    }

    private Validator.Builder onBook() throws IOException {
        return Validator.builder().table(TableSource.of(KnownBook.table(folder, 3_000)));
    }

    private static List<Integer> skipped(Validation validation) {
        return validation.checks().stream()
                .filter(check -> check.status() == Status.SKIPPED)
                .map(check -> check.kind().number())
                .toList();
    }

    @Test
    void aCheckWithoutItsInputIsSkipped() throws IOException {
        assertThat(skipped(Validator.builder().build().validate(lender.seal())))
                .containsExactly(2, 3, 4, 5, 6, 7, 10, 11);
        assertThat(skipped(onBook().build().validate(lender.seal()))).containsExactly(3, 5, 10, 11);

        lender.directions = List.of();
        lender.metadata = Json.object().with("bands", Json.object().with("method", "explicit"));
        assertThat(skipped(onBook().outcomeColumn("bad").build().validate(lender.seal())))
                .containsExactly(3, 6, 9);
    }

    @Test
    void theResultIsTheSameForAnyThreads() throws IOException {
        assertThat(onBook().outcomeColumn("bad")
                        .threads(1)
                        .build()
                        .validate(lender.seal())
                        .toJson())
                .isEqualTo(onBook().outcomeColumn("bad")
                        .threads(4)
                        .build()
                        .validate(lender.seal())
                        .toJson());
    }

    @Test
    void limitsAreOptions() throws IOException {
        lender.metadata =
                lender.metadata.with("bands", Json.object().with("counts", Json.of(new int[] {30, 20, 20, 20, 10})));
        Validation strict = onBook().limit(Limit.MAX_CHURN, 0)
                .limit(Limit.MAX_PSI, 0)
                .limit(Limit.MIN_JACCARD, 1)
                .limit(Limit.MAX_TIE_SHARE, 0)
                .build()
                .validate(lender.seal());

        assertThat(strict.checks())
                .filteredOn(check -> check.status() == Status.FAILED)
                .extracting(Check::kind)
                .containsExactly(Kind.BANDS, Kind.CHURN, Kind.REASON_STABILITY);
        assertThatThrownBy(() -> onBook().limit(Limit.MAX_CHURN, Double.NaN)).hasMessageContaining("limit(MAX_CHURN)");
        assertThatThrownBy(() -> onBook().limit(Limit.MAX_ODDS_RATIO, 0.5)).hasMessageContaining("1 or more");
    }

    @Test
    void figuresMatchAHandCalculation() throws IOException {
        // The PDs are 0.01, 0.0173, 0.0246 and 0.0319; of the four pairs of a bad and a good row, three are in order.
        Validation validation = onRows(
                        "0,0,0,0,0,0,0", "0.2,0,0,0,0,0,1", "0.4,0,0,0,0,0,0", "0.6,0,0,0,0,0,1", "0.9,0,0,0,0,0,")
                .outcomeColumn("bad")
                .championGini(0.6)
                .build()
                .validate(lender.seal());

        double brier = (0.01 * 0.01 + 0.9827 * 0.9827 + 0.0246 * 0.0246 + 0.9681 * 0.9681) / 4;
        assertThat(validation.check(Kind.CALIBRATION).figures().get("brier")).isCloseTo(brier, within(1e-12));
        assertThat(validation.check(Kind.BENCHMARK).figures()).containsEntry("gini", 0.5);
        assertThat(validation.check(Kind.BENCHMARK).status()).isEqualTo(Status.ADVISORY);
        assertThat(validation.warnings()).singleElement().asString().contains("empty in 1 of 5 rows");
    }

    /** An artifact sealed in memory has met no parser, so it can hold what a saved file may not. */
    @Test
    void anArtifactThatWouldNotLoadOnceSavedFailsIntegrity() {
        Json nested = Json.object();
        for (int level = 0; level < 300; level++) {
            nested = Json.object().with("inner", nested);
        }
        lender.metadata = lender.metadata.with("notes", nested);
        Validation validation = Validator.builder().build().validate(lender.seal());
        assertThat(validation.passed()).isFalse();
        assertThat(validation.check(Kind.INTEGRITY).status()).isEqualTo(Status.FAILED);
        assertThat(validation.check(Kind.INTEGRITY).summary())
                .startsWith("Once saved, the artifact no longer loads")
                .contains("nested more than 200 levels");
    }

    /** Only a faulty writer can do this, so the check is handed what one would save. */
    @Test
    void aSaveThatChangesTheArtifactFailsIntegrity() {
        Artifact artifact = lender.seal();
        String inAnotherOrder = JsonWriter.canonical(JsonReader.read(artifact.toJson()));
        lender.trees.remove(0);
        String withoutATree = lender.seal().toJson();

        assertThat(ArtifactChecks.integrity(artifact, artifact.toJson()).status())
                .isEqualTo(CheckStatus.PASSED);
        assertThat(List.of(withoutATree, inAnotherOrder))
                .map(saved -> ArtifactChecks.integrity(artifact, saved))
                .containsOnly(CheckResult.failed("The artifact changes when it is saved and loaded again."));
    }

    @Test
    void thePublicStatusesAreThoseOfTheChecks() {
        assertThat(List.of(CheckStatus.values()))
                .map(Enum::name)
                .isEqualTo(Stream.of(Status.values()).map(Enum::name).toList());
    }

    @Test
    void oneGapThatTheSourceRoutesOtherwiseIsAdvisory() throws IOException {
        Check check = onRows("0.1,0.2,0.3,0.4,0.5,0.6,0", "0.1,0.2,,0.4,0.5,0.6,1")
                .model(KnownBook.sourceModel(folder, 0))
                .build()
                .validate(lender.seal())
                .check(Kind.FIDELITY);

        assertThat(check.status()).isEqualTo(Status.ADVISORY);
        assertThat(check.figures())
                .containsEntry("rows_with_rerouted_gaps", 1.0)
                .containsEntry("rows_beyond_bound", 0.0);
    }

    @Test
    void aTableWithoutGapsDoesNotHideTheirRoutes() throws IOException {
        Validator validator = onRows("0.1,0.2,0.3,0.4,0.5,0.6,0", "0.6,0.2,0.3,0.4,0.5,0.6,1")
                .model(KnownBook.sourceModel(folder, 0))
                .build();
        Check judgedFromItsTable = validator.validate(lender.seal()).check(Kind.FIDELITY);
        lender.metadata = lender.metadata.with("quantization", Json.object().with("source_trees", 31));
        Check claimedForAllRecords = validator.validate(lender.seal()).check(Kind.FIDELITY);

        assertThat(judgedFromItsTable.status()).isEqualTo(Status.ADVISORY);
        assertThat(judgedFromItsTable.findings())
                .singleElement()
                .asString()
                .contains("a gap in \"a\"", "no direct import");
        assertThat(claimedForAllRecords.status()).isEqualTo(Status.FAILED);
    }

    @Test
    void aTableThatCannotBeUsedIsRefused() {
        assertThatThrownBy(() -> onRows().build().validate(lender.seal())).isInstanceOf(TableException.class);
        assertThatThrownBy(() -> onRows("0,0,x,0,0,0,1").build().validate(lender.seal()))
                .hasMessageContaining("line 2");
    }

    @ParameterizedTest
    @MethodSource("dev.compileml4j.testkit.ConformanceCase#all")
    void rescoringAgreesOnEveryConformanceCase(ConformanceCase known) throws IOException {
        Validation validation = Validator.builder()
                .table(TableSource.of(known.rowsCsv()))
                .build()
                .validate(known.artifact());

        assertThat(validation.check(Kind.INTEGRITY).status()).isEqualTo(Status.PASSED);
        assertThat(validation.check(Kind.RECONCILIATION).figures()).containsEntry("rows_at_fault", 0.0);
        assertThat(TestJson.parse(validation.toJson()).get("checks")).hasSize(11);
    }
}
