package dev.compileml4j.governance.monitor;

import dev.compileml4j.governance.measure.ActionRates;
import dev.compileml4j.governance.measure.CalibrationSummary;
import dev.compileml4j.governance.measure.ScoreSums;
import dev.compileml4j.governance.monitor.PopulationShift.Population;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;

/** Sums one population's decisions, and finds where the baseline stands among its scores and each feature's values. */
final class PopulationCollector implements ScanCollector {
    final ScoreSums sums;
    private final long baselineMicro;
    private final List<Double> baseline;
    private final BaselineRank scoreRank = new BaselineRank();
    private final List<BaselineRank> featureRanks;
    private final IntFunction<DoubleConsumer> featureValues;
    private final Optional<ApprovalLine> line;
    private long approved;
    private long declined;

    private static final class BaselineRank {
        private long below;
        private long tied;
        private long rows;

        void add(boolean isBelow, boolean isTied) {
            below += isBelow ? 1 : 0;
            tied += isTied ? 1 : 0;
            rows++;
        }

        Optional<Double> share() {
            return rows == 0 ? Optional.empty() : Optional.of((below + tied / 2.0) / rows);
        }
    }

    /** It also hands each feature's values to a consumer of their own. */
    PopulationCollector(EvidenceScan scan, Optional<ApprovalLine> line, IntFunction<DoubleConsumer> featureValues) {
        this.line = line;
        this.baselineMicro = scan.decider().baselineMicro();
        this.baseline = scan.content().features().baseline();
        this.sums = new ScoreSums(scan.content());
        this.featureRanks = baseline.stream().map(value -> new BaselineRank()).toList();
        this.featureValues = featureValues;
    }

    @Override
    public void add(ScoredBlock block) {
        Batch batch = block.batch();
        for (int row = 0; row < block.size(); row++) {
            sums.add(batch, row, 1);
            scoreRank.add(batch.rawMicro(row) < baselineMicro, batch.rawMicro(row) == baselineMicro);
            if (line.isPresent()) {
                approved += line.get().approves(batch.latentInt(row)) ? 1 : 0;
                declined += line.get().declines(batch.latentInt(row)) ? 1 : 0;
            }
        }
        for (int feature = 0; feature < baseline.size(); feature++) {
            addValues(block, feature);
        }
    }

    private void addValues(ScoredBlock block, int feature) {
        double base = baseline.get(feature);
        BaselineRank rank = featureRanks.get(feature);
        DoubleConsumer values = featureValues.apply(feature);
        for (int row = 0; row < block.size(); row++) {
            double value = block.feature(row, feature);
            values.accept(value);
            if (!Double.isNaN(value)) {
                rank.add(value < base, value == base);
            }
        }
    }

    Population population(ScanEvidence evidence) {
        double rank = scoreRank.share().orElseThrow();
        Optional<CalibrationSummary> calibration = evidence.bands().calibration();
        Optional<ActionRates> actions = line.map(drawn -> ActionRates.of(approved, declined, sums.rows()));
        return new Population(sums.rows(), sums.meanPoints(), sums.meanPd(), rank, actions, calibration);
    }

    Optional<Double> baselineRank(int feature) {
        return featureRanks.get(feature).share();
    }
}
