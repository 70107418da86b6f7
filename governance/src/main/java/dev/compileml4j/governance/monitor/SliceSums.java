package dev.compileml4j.governance.monitor;

import dev.compileml4j.governance.measure.ActionRates;
import dev.compileml4j.governance.measure.BandCounts;
import dev.compileml4j.governance.measure.ScoreSums;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.stats.binning.BinTally;
import dev.compileml4j.stats.binning.StabilityBins;
import dev.compileml4j.stats.inference.Proportion;
import dev.compileml4j.stats.inference.WeightSum;
import dev.compileml4j.stats.read.RowOutcome;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Everything that is added up for some rows: those of a period, a segment or a whole table. Its size is fixed. */
final class SliceSums {
    private final Layout layout;
    private final ScoreSums scores;
    private final BandCounts bands;
    private final List<BinTally> features;
    private final BaselineRank scoreRank = new BaselineRank();
    private Optional<ScoreOutcomes> outcomes = Optional.empty();
    private WeightSum approved = WeightSum.NONE;
    private WeightSum referred = WeightSum.NONE;
    private WeightSum declined = WeightSum.NONE;

    /** @param bins by feature; empty if the rows' values are not counted here */
    record Layout(ArtifactContent content, long baselineMicro, Optional<ApprovalLine> line, List<StabilityBins> bins) {
        Layout(Decider decider, Optional<ApprovalLine> line, List<StabilityBins> bins) {
            this(Artifacts.content(decider.artifact()), decider.baselineMicro(), line, bins);
        }
    }

    SliceSums(Layout layout) {
        this.layout = layout;
        scores = new ScoreSums(layout.content());
        bands = new BandCounts(layout.content().bands().labels());
        features = layout.bins().stream().map(bins -> new BinTally(bins.size())).toList();
    }

    static SliceSums total(Layout layout, Stream<SliceSums> parts) {
        SliceSums total = new SliceSums(layout);
        parts.forEachOrdered(total::merge);
        return total;
    }

    void add(MonitoredRow row) {
        double weight = row.weight();
        scores.add(row.rawMicro(), row.pdPpm(), feature -> row.halfMicro()[feature], weight);
        bands.add(row.band(), row.pdPpm(), row.outcome(), weight);
        scoreRank.add(Long.compare(row.rawMicro(), layout.baselineMicro()), 0, weight);
        for (int feature = 0; feature < features.size(); feature++) {
            features.get(feature).add(layout.bins().get(feature).binOf(row.values()[feature]), 1, weight);
        }
        if (row.outcome() != RowOutcome.UNKNOWN) {
            outcomes().add(row.latentInt(), row.outcome() == RowOutcome.BAD, weight);
        }
        if (layout.line().isPresent()) {
            addAction(layout.line().get(), row.latentInt(), weight);
        }
    }

    private void addAction(ApprovalLine line, long latentInt, double weight) {
        if (line.approves(latentInt)) {
            approved = approved.plus(weight);
        } else if (line.declines(latentInt)) {
            declined = declined.plus(weight);
        } else {
            referred = referred.plus(weight);
        }
    }

    /** Made only when needed, since it is the largest part. */
    private ScoreOutcomes outcomes() {
        if (outcomes.isEmpty()) {
            outcomes = Optional.of(new ScoreOutcomes(layout.content().scale()));
        }
        return outcomes.get();
    }

    void merge(SliceSums other) {
        scores.merge(other.scores);
        bands.merge(other.bands);
        scoreRank.merge(other.scoreRank);
        for (int feature = 0; feature < features.size(); feature++) {
            features.get(feature).merge(other.features.get(feature));
        }
        other.outcomes.ifPresent(theirs -> outcomes().merge(theirs));
        approved = approved.plus(other.approved);
        referred = referred.plus(other.referred);
        declined = declined.plus(other.declined);
    }

    long rows() {
        return scores.rows();
    }

    PopulationProfile profile() {
        return profile(features);
    }

    /** With the features' rows by bin, where they were counted elsewhere. */
    PopulationProfile profile(List<BinTally> byFeature) {
        List<WeightSum> byBand = bands.byBand();
        BinTally tally = new BinTally(byBand.size());
        for (int band = 0; band < byBand.size(); band++) {
            tally.add(band, byBand.get(band).rows(), byBand.get(band).weight());
        }
        Population population = new Population(
                rows(),
                bands.total().weight(),
                scores.meanPoints(),
                scores.meanPd(),
                scoreRank.share().orElseThrow(),
                layout.line()
                        .map(line -> new ActionRates(
                                Proportion.of(approved, referred.plus(declined)),
                                Proportion.of(referred, approved.plus(declined)),
                                Proportion.of(declined, approved.plus(referred)))),
                bands.calibration(),
                outcomes.flatMap(ScoreOutcomes::ranking));
        return new PopulationProfile(population, bands.total().effectiveRows(), tally, byFeature, Optional.of(scores));
    }
}
