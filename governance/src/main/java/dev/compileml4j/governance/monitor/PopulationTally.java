package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.governance.stats.CalibrationTally;
import dev.compileml4j.governance.stats.EvidenceCode;
import dev.compileml4j.governance.stats.Feed;
import dev.compileml4j.governance.stats.OutcomeColumn;
import dev.compileml4j.governance.stats.OutcomeColumn.Outcome;
import dev.compileml4j.governance.stats.ScoreSums;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.Work;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;

/** The counts and sums of one population, gathered in one pass. */
final class PopulationTally {
    private final Optional<OutcomeColumn> outcomes;
    private final Features features;
    private final long baselineMicro;
    private final ScoreSums sums;
    private final long[] bandRows;
    private final CalibrationTally calibration;
    private final Rank scoreRank = new Rank();
    private final List<Double> baseline;
    private final List<Rank> featureRanks;

    /** Where the baseline stands among some values. */
    private static final class Rank {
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

    PopulationTally(Decider decider, Optional<OutcomeColumn> outcomes) {
        ArtifactContent content = ArtifactContent.of(decider.artifact());
        this.outcomes = outcomes;
        this.features = content.features();
        this.baselineMicro = decider.baselineMicro();
        this.sums = new ScoreSums(content);
        this.bandRows = new long[content.bands().labels().size()];
        this.calibration = new CalibrationTally(content.bands().labels());
        this.baseline = content.features().baseline();
        this.featureRanks = baseline.stream().map(value -> new Rank()).toList();
    }

    /** Runs the pass, and also hands each feature's values to its own consumer. */
    Feed take(ScoredTable table, List<DoubleConsumer> featureValues) {
        Feed feed = Feed.read(table, features, Work.EXPLAIN, block -> {
            addDecisions(block);
            for (int feature = 0; feature < featureValues.size(); feature++) {
                addValues(block, feature, featureValues.get(feature));
            }
        });
        if (feed.tally().rows() == 0) {
            throw new TableException(Problem.of(EvidenceCode.NO_ROWS, "there are no rows to compare. Check the extract")
                    .inFile(table.header().table()));
        }
        return feed;
    }

    private void addDecisions(ScoredBlock block) {
        Batch batch = block.batch();
        for (int row = 0; row < block.size(); row++) {
            sums.add(batch, row);
            bandRows[batch.bandIndex(row)]++;
            scoreRank.add(batch.rawMicro(row) < baselineMicro, batch.rawMicro(row) == baselineMicro);
            Outcome outcome = outcomes.isPresent() ? outcomes.get().read(block, row) : Outcome.UNKNOWN;
            if (outcome != Outcome.UNKNOWN) {
                calibration.add(batch.bandIndex(row), batch.pdPpm(row), outcome == Outcome.BAD);
            }
        }
    }

    private void addValues(ScoredBlock block, int feature, DoubleConsumer values) {
        double base = baseline.get(feature);
        Rank rank = featureRanks.get(feature);
        for (int row = 0; row < block.size(); row++) {
            double value = block.feature(row, feature);
            values.accept(value);
            if (!Double.isNaN(value)) {
                rank.add(value < base, value == base);
            }
        }
    }

    DriftResult.Population population() {
        return new DriftResult.Population(
                sums.rows(), sums.meanPoints(), sums.meanPd(), scoreRank.share().orElseThrow(), calibration.result());
    }

    Optional<Double> baselineRank(int feature) {
        return featureRanks.get(feature).share();
    }

    Optional<Problem> finishOutcomes() {
        return outcomes.flatMap(OutcomeColumn::finish);
    }

    ScoreSums sums() {
        return sums;
    }

    long[] bandRows() {
        return bandRows.clone();
    }
}
