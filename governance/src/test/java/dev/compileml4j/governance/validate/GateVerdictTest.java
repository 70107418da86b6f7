package dev.compileml4j.governance.validate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.Table;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.Check.Kind;
import dev.compileml4j.governance.Check.Status;
import dev.compileml4j.governance.GateVerdict;
import dev.compileml4j.governance.Limit;
import dev.compileml4j.governance.Report;
import dev.compileml4j.governance.Validation;
import dev.compileml4j.governance.Validator;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.Calibration;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What fails the gate, what is only advisory, and what is no approval. The known book's true Gini is about 0.47. */
class GateVerdictTest {
    @TempDir
    Path folder;

    private final KnownBook lender = new KnownBook();

    /** Rows of the known book, which are bad as often as {@code pd} says, with its true PD and with points for it. */
    private static Table.Builder book(int rows, long seed, ToDoubleFunction<double[]> pd, double shareOfGaps) {
        Random random = new Random(seed);
        List<double[]> drawn =
                Stream.generate(() -> KnownBook.draw(random)).limit(rows).toList();
        Table.Builder table = Table.builder();
        for (int feature = 0; feature < KnownBook.NAMES.size(); feature++) {
            int column = feature;
            table.numbers(
                    KnownBook.NAMES.get(column),
                    drawn.stream()
                            .mapToDouble(
                                    row -> column == 2 && random.nextDouble() < shareOfGaps ? Double.NaN : row[column])
                            .toArray());
        }
        return table.numbers(
                        "bad",
                        drawn.stream()
                                .mapToDouble(row -> random.nextDouble() < pd.applyAsDouble(row) ? 1 : 0)
                                .toArray())
                .numbers("truth", drawn.stream().mapToDouble(KnownBook::truePd).toArray())
                .numbers(
                        "points",
                        drawn.stream()
                                .mapToDouble(row -> row[5] < 0.1 ? Double.NaN : 900 - 500 * KnownBook.truePd(row))
                                .toArray());
    }

    private static Validator.Builder on(Table.Builder table) {
        return Validator.builder().table(TableSource.of(table.build())).outcomeColumn("bad");
    }

    private static Validator.Builder onSound(int rows) {
        return on(book(rows, 1, KnownBook::truePd, 0));
    }

    private Validation run(Validator.Builder gate) {
        return gate.build().validate(lender.seal());
    }

    private void recordGini(String key, double gini, double... interval) {
        Json.Obj figures = Json.object().with("gini", gini);
        lender.metadata = lender.metadata.with(
                key, interval.length == 0 ? figures : figures.with("gini_interval", Json.of(interval)));
    }

    /** The PDs are right and the ranking is beyond chance, so only the record shows the fault. */
    @Test
    void aGiniThatFellFromItsRecordFails() {
        recordGini("out_of_sample", 0.86, 0.84, 0.88);
        Validation validation = run(onSound(2_000));

        assertThat(validation.summary()).startsWith("Failed, on check 10.");
        assertThat(validation.check(Kind.BENCHMARK).findings())
                .singleElement()
                .asString()
                .contains("below the artifact's own record");
        assertThat(run(onSound(2_000).limit(Limit.MAX_GINI_DROP, 0.9)).passed()).isTrue();
    }

    @Test
    void anUncertainRecordCannotFail() {
        recordGini("out_of_sample", 0.86, 0.3, 0.98);
        assertThat(run(onSound(2_000)).check(Kind.BENCHMARK).status()).isEqualTo(Status.ADVISORY);

        // Without an interval, the training rows say how uncertain it is.
        recordGini("out_of_sample", 0.86);
        lender.metadata = lender.metadata.with("data", Json.object().with("rows", 20));
        assertThat(run(onSound(2_000)).check(Kind.BENCHMARK).status()).isEqualTo(Status.ADVISORY);
        lender.metadata = lender.metadata.with("data", Json.object().with("rows", 2_000));
        assertThat(run(onSound(2_000)).check(Kind.BENCHMARK).status()).isEqualTo(Status.FAILED);
    }

    @Test
    void anInSampleRecordFailsOnlyWhenOverHalfIsLost() {
        recordGini("in_sample", 0.86);
        assertThat(run(onSound(2_000)).check(Kind.BENCHMARK).status()).isEqualTo(Status.ADVISORY);

        Check fallen = run(on(book(3_000, 1, row -> 0.17 + KnownBook.truePd(row) / 3, 0)))
                .check(Kind.BENCHMARK);
        assertThat(fallen.figures().get("gini")).isCloseTo(0.17, within(0.06));
        assertThat(fallen.status()).isEqualTo(Status.FAILED);
    }

    @Test
    void withNoRecordOnlyALogisticModelCanShowTheLoss() {
        Check check = run(on(book(
                        3_000,
                        1,
                        row -> (row[2] < 0.3 ? 0.5 : 0) + KnownBook.truePd(row) * (row[2] < 0.3 ? 0.5 : 0.7),
                        0)))
                .check(Kind.BENCHMARK);

        assertThat(check.status()).isEqualTo(Status.FAILED);
        assertThat(check.findings())
                .anyMatch(finding -> finding.contains("records no Gini"))
                .anyMatch(finding -> finding.contains("below the logistic model's"));
    }

    @Test
    void aChampionThatRanksBetterFailsTheChallenger() {
        Artifact champion = lender.seal();
        assertThat(run(onSound(3_000).champion(champion)).check(Kind.BENCHMARK).figures())
                .containsEntry("lift", 0.0);
        assertThat(run(onSound(3_000).championColumn("truth")).verdict()).isEqualTo(GateVerdict.PASSED);

        lender.trees.remove(lender.trees.size() - 1);
        List<Check> checks = Stream.of(
                        onSound(3_000).champion(champion),
                        onSound(3_000).championColumn("truth"),
                        onSound(3_000).championColumn("points"),
                        onSound(3_000).championGini(0.47))
                .map(gate -> run(gate).check(Kind.BENCHMARK))
                .toList();
        assertThat(checks).extracting(Check::status).containsOnly(Status.FAILED);
        assertThat(checks.get(0).figures()).isEqualTo(checks.get(1).figures());
        assertThat(checks.get(2).findings().toString()).contains("is read as safer", "no score for");
        assertThat(run(onSound(40).champion(champion)).check(Kind.BENCHMARK).status())
                .isEqualTo(Status.ADVISORY);
        assertThatThrownBy(() -> run(onSound(40).champion(champion).championGini(0.5)))
                .hasMessageContaining("Give one");
    }

    @Test
    void predictingThirtyTwoPercentWhereFiveDefaultFails() {
        Validation validation = run(on(book(2_000, 1, row -> KnownBook.truePd(row) / 6, 0)));

        assertThat(validation.check(Kind.CALIBRATION).figures().get("observed")).isCloseTo(0.05, within(0.015));
        assertThat(validation.summary()).startsWith("Failed, on check 11.");
    }

    @Test
    void pdsThatAreRightOnAverageButFlatFail() {
        lender.calibration = Optional.of(
                new Calibration(Calibration.Mode.LINEAR, List.of(0L, 1_000_000L), List.of(210_000L, 450_000L)));
        Check check = run(onSound(2_000)).check(Kind.CALIBRATION);

        assertThat(check.figures().get("odds_ratio")).isCloseTo(1, within(0.15));
        assertThat(check.status()).isEqualTo(Status.FAILED);
        assertThat(check.findings().get(0)).startsWith("The PDs rise too slowly");
    }

    @Test
    void anImportFailsWhenManyGapsGoAnotherWay() throws IOException {
        Path source = KnownBook.sourceModel(folder, 0);
        Check many =
                run(on(book(1_000, 1, KnownBook::truePd, 0.4)).model(source)).check(Kind.FIDELITY);
        assertThat(many.status()).isEqualTo(Status.FAILED);
        assertThat(many.figures().get("differing_share")).isCloseTo(0.4, within(0.05));

        assertThat(run(on(book(1_000, 1, KnownBook::truePd, 0.005)).model(source))
                        .check(Kind.FIDELITY)
                        .status())
                .isEqualTo(Status.ADVISORY);
    }

    @Test
    void soundHoldoutsOfThreeHundredRowsPassDespiteChurn() {
        // Bands of a twentieth each churn on so few rows.
        lender.edges = KnownBook.quantiles(20);
        lender.metadata = lender.metadata.with(
                "bands",
                Json.object()
                        .with(
                                "counts",
                                Json.of(IntStream.generate(() -> 1).limit(20).toArray())));
        for (int seed = 1; seed <= 6; seed++) {
            Validation validation = run(on(book(300, seed, KnownBook::truePd, 0)));

            assertThat(validation.check(Kind.CHURN).figures().get("churn")).isGreaterThan(0.15);
            assertThat(validation.verdict()).as(validation.toText()).isEqualTo(GateVerdict.ADVISORY);
            assertThat(validation.passed()).isTrue();
        }
    }

    @Test
    void aDistilledModelThatOutranksItsSourceIsNotFailed() throws IOException {
        // Here the interaction that the source believes in is not real, and the artifact goes without it.
        lender.metadata = lender.metadata
                .with("mode", "distilled")
                .with("bands", Json.object().with("method", "explicit"));
        lender.edges = List.of(0L, 170L, 210L, 250L, 1000L);
        lender.trees.remove(lender.trees.size() - 1);
        ToDoubleFunction<double[]> pd = row -> KnownBook.truePd(row) - (row[0] > 0.55 && row[1] > 0.55 ? 0.4 : 0);
        Validation validation = run(on(book(5_000, 1, pd, 0)).model(KnownBook.sourceModel(folder)));

        assertThat(validation.check(Kind.FIDELITY).figures().get("rank_agreement"))
                .isLessThan(0.88);
        assertThat(validation.check(Kind.FIDELITY).figures().get("retention")).isGreaterThan(1);
        assertThat(validation.passed()).as(validation.toText()).isTrue();
    }

    @Test
    void aRunWithoutOutcomesIsNoApproval() {
        TableSource rows = TableSource.of(book(2_000, 1, KnownBook::truePd, 0).build());
        for (Validator.Builder gate :
                List.of(Validator.builder(), Validator.builder().table(rows))) {
            Validation validation = run(gate);

            assertThat(validation.verdict()).isEqualTo(GateVerdict.INCOMPLETE);
            assertThat(validation.passed()).isFalse();
            assertThat(validation.toText()).startsWith("Incomplete, and not an approval.");
            assertThat(validation.toText().lines()).allMatch(line -> line.length() <= 100);
        }
        assertThat(Report.builder(lender.seal(), rows).build().toHtml())
                .contains("<b>Incomplete</b>", "Validation is incomplete: without both");
    }

    @Test
    void strictValidationFailsOnAnAdvisory() {
        assertThat(run(onSound(2_000).strict(true)).verdict()).isEqualTo(GateVerdict.PASSED);

        lender.reasons.remove("c");
        assertThat(run(onSound(2_000)).verdict()).isEqualTo(GateVerdict.ADVISORY);
        assertThat(run(onSound(2_000).strict(true)).summary())
                .isEqualTo("Failed, since strict validation allows no advisory. See check 8.");
    }
}
