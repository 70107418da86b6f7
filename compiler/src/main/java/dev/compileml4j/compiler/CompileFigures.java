package dev.compileml4j.compiler;

import dev.compileml4j.compiler.bands.BandTable;
import dev.compileml4j.model.provenance.OutOfTime;
import dev.compileml4j.model.provenance.Provenance;
import dev.compileml4j.model.provenance.YardstickGinis;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.ranking.RankingEstimate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** What a compilation or a recalibration measured on its table. Rates, shares and Ginis are weighted. Immutable. */
public final class CompileFigures {
    /** How well a score ranks the outcomes. */
    public record Separation(double gini, double ks) {}

    /**
     * The table's rows in one band.
     *
     * @param badRate NaN for an empty band, and when there are no outcomes
     * @param meanPd NaN for an empty band
     */
    public record Band(String label, long rows, double share, double badRate, double meanPd) {}

    /** The Ginis that a compilation can measure. */
    public enum Gini {
        /** Of {@link CompileFigures#inSample}. */
        IN_SAMPLE,
        /** Of {@link CompileFigures#outOfSample}. */
        OUT_OF_SAMPLE,
        /** Of {@link CompileFigures#outOfTime}. */
        OUT_OF_TIME,
        /** Of the teacher that {@link CompileFigures#retention} compares with. */
        TEACHER,
        /** Of the logistic model that {@link CompileFigures#lift} compares with. */
        LOGISTIC
    }

    /** A Gini with the bounds of its 95% confidence interval, which allows for weights, counts, copies and customers. */
    public record GiniInterval(double gini, double lower, double upper) {}

    /** A feature, by its display name, and the mean size of its contribution over an evenly spaced sample of the rows. */
    public record Impact(String feature, double meanPoints) {}

    /**
     * A number whose effect is not monotone. The sizes are of single steps to its next range, for any record.
     *
     * @param largestRisePoints of risk
     * @param throughPair whether its own table is monotone, so that only a pair makes it turn
     */
    public record Turn(String column, double largestRisePoints, double largestFallPoints, boolean throughPair) {}

    /**
     * A gap or a special code whose line of the scorecard is safer than that of every real value of its column.
     *
     * @param specialCode empty for a gap
     * @param marginPoints over the safest real value
     * @param rows the training rows that had it
     */
    public record FavouredGap(String column, OptionalDouble specialCode, double marginPoints, long rows) {}

    private final List<Band> bands;
    private final Optional<RankingEstimate> inSample;
    private final Optional<RankingEstimate> outOfSample;
    private final Optional<RankingEstimate> outOfTime;
    private final Optional<YardstickGinis> yardsticks;
    private final List<Impact> impacts;
    private final DoubtfulShapes shapes;

    CompileFigures(
            BandTable rows,
            Optional<RankingEstimate> inSample,
            Optional<RankingEstimate> outOfSample,
            Optional<RankingEstimate> outOfTime,
            Optional<YardstickGinis> yardsticks,
            List<Impact> impacts,
            DoubtfulShapes shapes) {
        List<OutcomeCounts> outcomes = rows.outcomes();
        this.bands = IntStream.range(0, outcomes.size())
                .mapToObj(band -> new Band(
                        rows.labels().get(band),
                        outcomes.get(band).rows(),
                        rows.share(band),
                        outcomes.get(band).badRate(),
                        rows.meanPd(band)))
                .toList();
        this.inSample = inSample;
        this.outOfSample = outOfSample;
        this.outOfTime = outOfTime;
        this.yardsticks = yardsticks;
        this.impacts = impacts;
        this.shapes = shapes;
    }

    static CompileFigures of(BandedModel banded) {
        Provenance made = banded.provenance();
        Map<String, String> displayNames = banded.content().features().displayNames();
        List<Impact> impacts = banded.calibrated().profiles().stream()
                .map(feature ->
                        new Impact(displayNames.getOrDefault(feature.name(), feature.name()), feature.meanImpact()))
                .sorted(Comparator.comparingDouble(Impact::meanPoints).reversed())
                .toList();
        return new CompileFigures(
                banded.rows(),
                made.inSample(),
                made.outOfSample(),
                made.outOfTime().map(OutOfTime::ranking),
                made.yardsticks(),
                impacts,
                DoubtfulShapes.of(banded.content()));
    }

    /** The rows that were used, with an aggregated row counted as often as it stands for. */
    public long rows() {
        return bands.stream().mapToLong(Band::rows).sum();
    }

    /** From the safest band to the riskiest. */
    public List<Band> bands() {
        return bands;
    }

    /** Of the artifact's scores of these rows; empty without outcomes. */
    public Optional<Separation> inSample() {
        return inSample.map(CompileFigures::separation);
    }

    /** Of cross-validated scores; empty without outcomes, or when no trees were trained. */
    public Optional<Separation> outOfSample() {
        return outOfSample.map(CompileFigures::separation);
    }

    /** Of the latest period's scores, from models trained on the earlier rows; empty without a date column. */
    public Optional<Separation> outOfTime() {
        return outOfTime.map(CompileFigures::separation);
    }

    /** Empty if that Gini was not measured. */
    public Optional<GiniInterval> interval(Gini which) {
        Optional<Interval> found = switch (which) {
            case IN_SAMPLE -> inSample.map(RankingEstimate::gini);
            case OUT_OF_SAMPLE -> outOfSample.map(RankingEstimate::gini);
            case OUT_OF_TIME -> outOfTime.map(RankingEstimate::gini);
            case TEACHER -> yardsticks.map(YardstickGinis::teacher);
            case LOGISTIC -> yardsticks.flatMap(YardstickGinis::logistic);
        };
        return found.map(gini -> new GiniInterval(gini.value(), gini.lower(), gini.upper()));
    }

    /** The out-of-sample Gini as a share of the teacher's; empty when no trees were trained, or the teacher is near to chance. */
    public OptionalDouble retention() {
        return yardstick(YardstickGinis::retention);
    }

    /** The out-of-sample Gini less that of a weight-of-evidence logistic model; empty whenever {@link #outOfSample} is. */
    public OptionalDouble lift() {
        return yardstick(YardstickGinis::lift);
    }

    /** The strongest first; empty for a recalibration. */
    public List<Impact> impacts() {
        return impacts;
    }

    private static Separation separation(RankingEstimate found) {
        return new Separation(found.gini().value(), found.ks());
    }

    /** In the order of the inputs; empty for a recalibration, and for a model that has no scorecard. */
    public List<Turn> turns() {
        return shapes.turns();
    }

    /** In the order of the inputs; empty for a recalibration, and for a model that has no scorecard. */
    public List<FavouredGap> favouredGaps() {
        return shapes.favouredGaps();
    }

    DoubtfulShapes shapes() {
        return shapes;
    }

    private OptionalDouble yardstick(ToDoubleFunction<YardstickGinis> figure) {
        return yardsticks.stream()
                .mapToDouble(figure)
                .filter(value -> !Double.isNaN(value))
                .findFirst();
    }
}
