package dev.compileml4j.governance.validate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.Check.Kind;
import dev.compileml4j.governance.Check.Status;
import dev.compileml4j.governance.Validation;
import dev.compileml4j.governance.Validator;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.ReasonEntry;
import dev.compileml4j.runtime.spec.Tree;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each check passes the truth and catches a fault, on a small table and on a large one. */
class PlantedFaultIT {
    @TempDir
    static Path folder;

    private final KnownBook lender = new KnownBook();

    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @ValueSource(ints = {1_000, 200_000})
    @interface AtBothSizes {}

    /** The champion figure spares a logistic fit where the test is about something else. */
    private static Validator.Builder on(int rows) throws IOException {
        return Validator.builder()
                .table(TableSource.of(KnownBook.table(folder, rows)))
                .outcomeColumn("bad")
                .championGini(0.1);
    }

    private static Validator.Builder againstLogistic(int rows) throws IOException {
        return Validator.builder()
                .table(TableSource.of(KnownBook.table(folder, rows)))
                .outcomeColumn("bad");
    }

    private Check expect(Validator.Builder validator, Kind kind, Status status) {
        Validation validation = validator.build().validate(lender.seal());
        Check check = validation.check(kind);
        assertThat(check.status()).as(check.toString()).isEqualTo(status);
        assertThat(validation.passed() && status == Status.FAILED).isFalse();
        return check;
    }

    @AtBothSizes
    void theTruthPassesAllEleven(int rows) throws IOException {
        Validation validation = againstLogistic(rows)
                .model(KnownBook.sourceModel(folder))
                .requireReasons(true)
                .build()
                .validate(lender.seal());

        assertThat(validation.checks()).extracting(Check::kind).containsExactly(Kind.values());
        assertThat(validation.checks()).allMatch(check -> check.status() == Status.PASSED);
        assertThat(validation.check(Kind.RECONCILIATION).figures())
                .containsEntry("rows", (double) rows)
                .containsEntry("rows_witnessed", 200.0);
        assertThat(validation.check(Kind.FIDELITY).figures().get("worst_error_micro"))
                .isBetween(5.0, 10.0);
    }

    @AtBothSizes
    void anEditedFileFailsIntegrityAndNothingElsePasses(int rows) throws IOException {
        Path edited = Files.writeString(
                folder.resolve("edited.json"), lender.seal().toJson().replace("400000", "400001"));

        Validation validation = on(rows).build().validate(edited);

        assertThat(validation.check(Kind.INTEGRITY).status()).isEqualTo(Status.FAILED);
        assertThat(validation.check(Kind.INTEGRITY).summary()).contains("hashes to");
        assertThat(validation.count(Status.SKIPPED)).isEqualTo(10);
    }

    /** No artifact that loads can make a sound runtime fail here, so the runtime is made to run other trees. */
    private CheckResult reconcileWithFaultyRuntime(int rows) throws IOException {
        Decider faulty = Decider.of(lender.seal());
        TableSource source = TableSource.of(KnownBook.table(folder, rows));
        ReconciliationCheck check = new ReconciliationCheck(Artifacts.content(new KnownBook().seal()));
        try (EvidenceScan scan = new EvidenceScan(faulty, source, ScanOptions.defaults());
                RowCollector collected = new RowCollector(scan, false)) {
            return check.run(collected.finish(scan.run(collected, check)));
        }
    }

    private static Tree threeWay(double threshold) {
        int leaf = Tree.LEAF;
        return new Tree(
                new int[] {0, leaf, 1, leaf, 2, leaf, leaf},
                new double[] {threshold, 0, threshold, 0, threshold, 0, 0},
                new int[] {1, -1, 3, -1, 5, -1, -1},
                new int[] {2, -1, 4, -1, 6, -1, -1},
                new long[] {0, 0, 0, 0, 0, 0, 1});
    }

    @AtBothSizes
    void aResidualIsCaughtOnEveryRowThatHasOne(int rows) throws IOException {
        lender.trees.add(threeWay(0.8));
        long affected = Files.readAllLines(KnownBook.table(folder, rows)).stream()
                .skip(1)
                .filter(line ->
                        Arrays.stream(line.split(",")).limit(3).allMatch(cell -> Double.parseDouble(cell) > 0.8))
                .count();

        CheckResult check = reconcileWithFaultyRuntime(rows);
        assertThat(check.status()).isEqualTo(CheckStatus.FAILED);
        assertThat(check.figures()).containsEntry("rows_at_fault", (double) affected);
    }

    @AtBothSizes
    void rescoringCatchesAnExplanationThatAddsUpButIsWrong(int rows) throws IOException {
        lender.trees.add(KnownBook.stump(2, 0.6, 1));

        CheckResult check = reconcileWithFaultyRuntime(rows);
        assertThat(check.status()).isEqualTo(CheckStatus.FAILED);
        assertThat(check.figures()).containsEntry("rows_with_residual", 0.0);
    }

    @Test
    void aScoreThatDiffersWithoutItsExplanationIsCaught() throws IOException {
        Artifact artifact = lender.seal();
        TableSource source = TableSource.of(KnownBook.table(folder, 1_000));
        ReconciliationCheck check = new ReconciliationCheck(Artifacts.content(artifact));
        try (EvidenceScan scan = new EvidenceScan(Decider.of(artifact), source, ScanOptions.defaults());
                RowCollector collected = new RowCollector(scan, false)) {
            ValidationRows rows = collected.finish(scan.run(collected, check));
            rows.latentMicro[777]++;
            assertThat(check.run(rows).findings())
                    .containsExactly("Scored row 777: the score is not the same with and without its explanation.");
        }
    }

    @Test
    void aDeclaredResidualIsAdvisory() throws IOException {
        lender.trees.add(threeWay(0.6));
        expect(on(1_000), Kind.RECONCILIATION, Status.ADVISORY);
    }

    @AtBothSizes
    void aLeafOffByThirtyMillionthsIsNotTheSource(int rows) throws IOException {
        lender.trees.set(4, KnownBook.stump(0, 0.95, 7_270));
        expect(on(rows).model(KnownBook.sourceModel(folder)), Kind.FIDELITY, Status.FAILED);
    }

    @AtBothSizes
    void aDistilledArtifactMustRankLikeItsSource(int rows) throws IOException {
        lender.metadata = lender.metadata.with("mode", "distilled");
        lender.trees.remove(4);
        expect(on(rows).model(KnownBook.sourceModel(folder)), Kind.FIDELITY, Status.PASSED);

        lender.trees.remove(lender.trees.size() - 1);
        Check check = expect(on(rows).model(KnownBook.sourceModel(folder)), Kind.FIDELITY, Status.FAILED);
        assertThat(check.findings())
                .satisfiesExactlyInAnyOrder(
                        first -> assertThat(first).startsWith("Retention is below 0.9."),
                        second -> assertThat(second)
                                .isEqualTo("Rank agreement is below 0.9, and the source ranks better."));
    }

    @AtBothSizes
    void aBandThatNoRowReachesFailsOnlyIfItOnceHeldMany(int rows) throws IOException {
        lender.edges = Stream.concat(lender.edges.stream().limit(KnownBook.BANDS), Stream.of(990L, 1000L))
                .toList();
        assertThat(expect(on(rows), Kind.BANDS, Status.ADVISORY).findings())
                .containsExactly("No row falls in band G6.");

        lender.metadata =
                lender.metadata.with("bands", Json.object().with("counts", Json.of(new int[] {18, 18, 18, 18, 18, 10
                })));
        assertThat(expect(on(rows), Kind.BANDS, Status.FAILED).findings())
                .containsExactly("No row falls in band G6, which held 10.0% of the rows when compiled.");
    }

    @AtBothSizes
    void aScoreClampedForManyRowsLacksResolution(int rows) throws IOException {
        lender.trees.add(KnownBook.stump(5, 0.6, 1_000_000));
        assertThat(expect(on(rows), Kind.BANDS, Status.FAILED).findings())
                .anyMatch(finding -> finding.contains("share one score"));
    }

    @AtBothSizes
    void bandsThatLumpTheRiskTogetherLoseGini(int rows) throws IOException {
        lender.edges = List.of(0L, lender.edges.get(1), 1000L);
        assertThat(expect(on(rows), Kind.BANDS, Status.FAILED).findings())
                .singleElement()
                .asString()
                .contains("give up");
    }

    @AtBothSizes
    void aBandSaferThanThoseBelowItFails(int rows) throws IOException {
        Check check = expect(on(rows).outcomeColumn("dip"), Kind.BAD_RATES, Status.FAILED);
        assertThat(check.findings()).isNotEmpty().allMatch(finding -> finding.endsWith(" in G4."));
    }

    @AtBothSizes
    void flatBadRatesDoNotRise(int rows) throws IOException {
        assertThat(expect(on(rows).outcomeColumn("coin"), Kind.BAD_RATES, Status.FAILED)
                        .findings())
                .anyMatch(finding -> finding.contains("no rise"));
        expect(on(rows).outcomeColumn("coin"), Kind.BENCHMARK, Status.FAILED);
    }

    @AtBothSizes
    void aLadderFittedToAnotherPopulationChurns(int rows) throws IOException {
        lender.metadata =
                lender.metadata.with("bands", Json.object().with("counts", Json.of(new int[] {30, 20, 20, 20, 10})));

        // Each of the four cuts moves by a tenth of the rows.
        Check check = expect(on(rows), Kind.CHURN, Status.ADVISORY);
        assertThat(check.figures().get("churn")).isCloseTo(0.4, within(0.06));
        assertThat(check.figures().get("psi")).isCloseTo(0.1 * Math.log(1.5) + 0.1 * Math.log(2), within(0.04));
        assertThat(check.findings()).singleElement().asString().containsPattern("G1 .* held 30.0%|G5 .* held 10.0%");

        lender.metadata =
                lender.metadata.with("bands", Json.object().with("counts", Json.of(new int[] {45, 25, 15, 10, 5})));
        assertThat(expect(on(rows), Kind.CHURN, Status.FAILED).findings())
                .singleElement()
                .asString()
                .contains("These rows score otherwise", "monitor", "held 45.0%");
    }

    @Test
    void churnOnAFewRowsIsPutDownToSampling() throws IOException {
        assertThat(expect(on(30), Kind.CHURN, Status.ADVISORY).findings())
                .singleElement()
                .asString()
                .contains("30 rows are too few")
                .doesNotContain("monitor");
    }

    @AtBothSizes
    void reasonsThatFlipEveryThousandthAreUnstable(int rows) throws IOException {
        lender.directions = List.of();
        lender.trees = IntStream.range(0, 6_000)
                .mapToObj(i -> KnownBook.stump(i % 6, (i - i % 6) / 6_000.0 + 0.0005, i % 12 < 6 ? 50_000 : -50_000))
                .toList();
        expect(on(rows), Kind.REASON_STABILITY, Status.FAILED);
    }

    @AtBothSizes
    void aMissingReasonFailsOnlyWhenRequiredAndNotSuppressed(int rows) throws IOException {
        lender.reasons.remove("c");
        lender.reasons.put("d", new ReasonEntry(null, null, null, true));

        expect(Validator.builder(), Kind.REASON_COVERAGE, Status.ADVISORY);
        Check check = expect(on(rows).requireReasons(true), Kind.REASON_COVERAGE, Status.FAILED);
        assertThat(check.findings()).containsExactly("c lacks a sentence for: high.");
        assertThat(check.figures()).containsEntry("coverage", 0.8);
    }

    @AtBothSizes
    void aBrokenDirectionIsCaughtWhereNoRowLies(int rows) throws IOException {
        lender.trees.add(KnownBook.stump(3, 7.0, -1));
        assertThat(expect(on(rows), Kind.MONOTONE_CONSTRAINTS, Status.FAILED).summary())
                .contains(" d ");
    }

    @AtBothSizes
    void losingToALogisticModelIsAdvisory(int rows) throws IOException {
        lender.trees.remove(lender.trees.size() - 1);
        assertThat(expect(againstLogistic(rows), Kind.BENCHMARK, Status.ADVISORY)
                        .figures()
                        .get("lift"))
                .isNegative();
    }

    @AtBothSizes
    void pdsAtHalfTheTruthFail(int rows) throws IOException {
        lender.calibration =
                Optional.of(new Calibration(Calibration.Mode.LINEAR, List.of(0L, 1_000_000L), List.of(0L, 500_000L)));
        assertThat(expect(on(rows), Kind.CALIBRATION, Status.FAILED).findings())
                .anyMatch(finding -> finding.startsWith("In G5"));
    }

    /** The odds are 1.12 times the PDs', which so many rows show beyond any doubt. */
    @Test
    void aTrifleDoesNotFailOnManyRows() throws IOException {
        lender.calibration =
                Optional.of(new Calibration(Calibration.Mode.LINEAR, List.of(0L, 1_000_000L), List.of(0L, 920_000L)));
        assertThat(expect(on(200_000), Kind.CALIBRATION, Status.PASSED).figures())
                .containsEntry("bands_off", 5.0);
    }
}
