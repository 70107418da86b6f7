package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Setting;
import dev.compileml4j.governance.measure.BandCounts;
import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.model.provenance.TrainingPopulation;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.stats.inference.WeightSum;
import dev.compileml4j.stats.ranking.DistinctValues;
import dev.compileml4j.stats.ranking.Ranking;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A scanned table as the checks read it: each row's decision and outcome, and the figures that several checks share. */
public final class ValidationRows {
    private static final double SIX_DECIMALS = 1e-6;

    final Decider decider;
    final ArtifactContent content;
    final RecordedProvenance recorded;
    final ScanOptions options;
    final FeatureSpool features;
    final UnusedValues unused;
    final BandCounts bands;
    final Optional<CalibrationSummary> calibration;
    private final Optional<Ranking> ranking;

    // By row. An outcome is 1 for bad, 0 for good and NaN for not known, or for a row of no weight.
    final int[] latentMicro;
    final int[] band;
    final int[] pdPpm;
    final double[] outcome;
    final double[] weight;

    /** By row, the position of its display score among the different ones, which ascend. */
    final int[] scoreOfRow;

    // By that position.
    final WeightSum[] atScore;
    final int[] bandOfScore;

    ValidationRows(RowCollector collected, BandCounts bands) {
        this.bands = bands;
        decider = collected.scan.decider();
        content = collected.scan.content();
        recorded = collected.scan.provenance();
        options = collected.scan.options();
        features = collected.features;
        unused = collected.unused;
        latentMicro = collected.latentMicro;
        band = collected.band;
        pdPpm = collected.pdPpm;
        outcome = collected.outcome;
        calibration = bands.calibration();
        weight = collected.weight;
        int[] known = rowsWithOutcome().toArray();
        ranking = Ranking.of(
                select(known, row -> latentMicro[row]),
                select(known, row -> outcome[row]),
                select(known, row -> weight[row]));

        DistinctValues scores =
                new DistinctValues(Arrays.stream(collected.latentInt).asDoubleStream());
        scoreOfRow = Arrays.stream(collected.latentInt).map(scores::indexOf).toArray();
        atScore = new WeightSum[scores.size()];
        Arrays.fill(atScore, WeightSum.NONE);
        bandOfScore = new int[scores.size()];
        for (int row = 0; row < scoreOfRow.length; row++) {
            atScore[scoreOfRow[row]] = atScore[scoreOfRow[row]].plus(weight[row]);
            bandOfScore[scoreOfRow[row]] = band[row];
        }
    }

    /** Empty without both good and bad rows. */
    public Optional<Ranking> ranking() {
        return ranking;
    }

    /** The result of a check that cannot run unless the table {@link #hasBothOutcomes}. */
    CheckResult needsOutcomes() {
        return CheckResult.skipped(
                "It needs outcomes, both good and bad: give " + options.nameOf(Setting.OUTCOME_COLUMN) + ".");
    }

    int rows() {
        return band.length;
    }

    boolean hasBothOutcomes() {
        return ranking.isPresent();
    }

    /** The artifact's Gini; NaN without both outcomes. */
    double gini() {
        return ranking.map(found -> found.figures().gini()).orElse(Double.NaN);
    }

    /** The rows of the rarer outcome, by their effective number. It is they that limit what outcomes can show. */
    double rarerCases() {
        return calibration
                .map(known -> Math.min(known.bad().effectiveRows(), known.good().effectiveRows()))
                .orElse(0.0);
    }

    /** The artifact beside another score, on the rows that have an outcome and for which that score is not NaN. */
    Optional<GiniGap> behind(IntToDoubleFunction rivalOfRow) {
        int[] rows = rowsWithOutcome()
                .filter(row -> !Double.isNaN(rivalOfRow.applyAsDouble(row)))
                .toArray();
        return behind(select(rows, rivalOfRow), rows);
    }

    /** The same, with one score for each of these rows. */
    Optional<GiniGap> behind(double[] rival, int[] rows) {
        return GiniGap.paired(
                rival,
                select(rows, row -> latentMicro[row]),
                select(rows, row -> outcome[row]),
                select(rows, row -> weight[row]));
    }

    /** Each band's share of the training rows. Empty if the artifact does not record them by weight. */
    Optional<double[]> trainingShares() {
        int bandCount = content.bands().labels().size();
        // The bands' own counts, which an older artifact has too, ignore weights.
        double[] counts = TrainingPopulation.of(content)
                .map(trained -> IntStream.range(0, bandCount)
                        .mapToDouble(trained.bands()::weight)
                        .toArray())
                .orElseGet(() -> recorded.weightColumn().isEmpty() ? recorded.bandRows() : new double[0]);
        double total = Arrays.stream(counts).sum();
        boolean known = counts.length == bandCount && Arrays.stream(counts).allMatch(count -> count >= 0) && total > 0;
        return known
                ? Optional.of(Arrays.stream(counts).map(count -> count / total).toArray())
                : Optional.empty();
    }

    static double[] select(int[] rows, IntToDoubleFunction ofRow) {
        return Arrays.stream(rows).mapToDouble(ofRow).toArray();
    }

    /** Whether this has the size and the Gini of the table that the artifact was compiled on. */
    boolean isTrainingTable() {
        long outcomeRows = calibration.map(CalibrationSummary::rows).orElse(0L);
        return hasBothOutcomes()
                && recorded.trainingRows().stream().anyMatch(rows -> rows == rows() || rows == outcomeRows)
                && recorded.inSampleGini().stream().anyMatch(gini -> Math.abs(gini - gini()) <= SIX_DECIMALS);
    }

    IntStream rowsWithOutcome() {
        return IntStream.range(0, rows()).filter(row -> !Double.isNaN(outcome[row]));
    }

    /** Whether a row is one of {@code wanted} rows that lie evenly among {@code all}. */
    static boolean isSampled(int row, int wanted, int all) {
        return (long) row * wanted % all < wanted;
    }
}
