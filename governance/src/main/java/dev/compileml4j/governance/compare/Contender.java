package dev.compileml4j.governance.compare;

import dev.compileml4j.governance.measure.BandCounts;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.engine.Grading;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.Rounding;
import dev.compileml4j.stats.binning.Thresholds;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * One of the two models, as it sees each of the {@link PairedRows}.
 *
 * @param risk its finest score, higher for riskier
 * @param cutRisk the same on the scale that a cutoff acts on
 * @param pdPpm empty for a column that holds no PDs
 * @param band a position in {@code bands}, which run from safe to risky
 */
record Contender(
        IntToDoubleFunction risk,
        IntToDoubleFunction cutRisk,
        Optional<IntUnaryOperator> pdPpm,
        List<String> bands,
        IntUnaryOperator band,
        Optional<ApprovalLine> policy) {
    private static final int BANDS_OF_A_COLUMN = 5;

    static Contender of(Artifact artifact, IntToLongFunction latentMicro) {
        Grading grading = new Grading(Artifacts.content(artifact));
        return new Contender(
                row -> (double) latentMicro.applyAsLong(row),
                row -> (double) grading.latentInt(latentMicro.applyAsLong(row)),
                Optional.of(row -> grading.pdPpm(latentMicro.applyAsLong(row))),
                artifact.bandLabels(),
                row -> grading.bandIndex(grading.latentInt(latentMicro.applyAsLong(row))),
                ApprovalLine.of(artifact, OptionalLong.empty()));
    }

    /** A column has no bands, so its fifths stand in for them. Equal scores stay together. */
    static Contender ofColumn(PairedRows rows, boolean higherIsSafer) {
        double sign = higherIsSafer ? -1 : 1;
        IntToDoubleFunction risk = row -> sign * rows.champion(row) + 0.0;
        RiskLevels levels = new RiskLevels(rows, risk);
        double[] riskiest = IntStream.rangeClosed(1, BANDS_OF_A_COLUMN)
                .mapToDouble(band ->
                        levels.lineAt(levels.total() * band / BANDS_OF_A_COLUMN).risk())
                .distinct()
                .toArray();
        boolean pds = !higherIsSafer
                && rows.all().allMatch(row -> rows.champion(row) >= 0 && rows.champion(row) <= 1)
                && rows.all().anyMatch(row -> rows.champion(row) > 0 && rows.champion(row) < 1);
        return new Contender(
                risk,
                risk,
                pds ? Optional.of(row -> (int) Rounding.rha(rows.champion(row) * Calibration.PPM)) : Optional.empty(),
                DoubleStream.of(riskiest)
                        .mapToObj(end -> (higherIsSafer ? "from " : "up to ") + ShortestDouble.brief(sign * end + 0.0))
                        .toList(),
                row -> Math.min(riskiest.length - 1, Thresholds.binOf(riskiest, risk.applyAsDouble(row))),
                Optional.empty());
    }

    /** A position in approve, refer and decline. There must be a policy. */
    int action(int row) {
        long latentInt = (long) cutRisk.applyAsDouble(row);
        ApprovalLine line = policy.orElseThrow();
        return line.approves(latentInt) ? 0 : line.declines(latentInt) ? 2 : 1;
    }

    /** Empty without PDs. */
    Optional<BandCounts> counts(PairedRows rows) {
        return pdPpm.map(pd -> {
            BandCounts counts = new BandCounts(bands);
            rows.all()
                    .forEach(row ->
                            counts.add(band.applyAsInt(row), pd.applyAsInt(row), rows.outcome(row), rows.weight(row)));
            return counts;
        });
    }
}
