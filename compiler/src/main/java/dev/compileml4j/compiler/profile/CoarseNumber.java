package dev.compileml4j.compiler.profile;

import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.stats.binning.Thresholds;
import dev.compileml4j.stats.inference.Significance;
import dev.compileml4j.stats.ranking.DistinctValues;
import dev.compileml4j.stats.ranking.RankedRows;
import dev.compileml4j.stats.sample.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A number column in coarse bins: the modeller's own, or else monotone ones, unless the outcomes clearly turn. */
public final class CoarseNumber {
    /** How the bad rate goes as the number rises. The public {@code ProfiledColumn.Trend} has a constant of each name. */
    public enum Course {
        RISING,
        FALLING,
        TURNING,
        UNCLEAR
    }

    private static final int MAX_CELLS = 100;
    private static final double CHANCE = 0.05;

    /** Neighbouring cuts divide the rows much alike, so however many there are, they count as no more tries than this. */
    private static final int INDEPENDENT_CUTS = 10;

    /** What a turn must add to the best monotone fit, as a share of it. In a large table, any ripple is significant. */
    private static final double WORTHWHILE_TURN = 0.02;

    private final double[] values;
    private final List<Double> codes;
    private final ProfileSample sample;
    private final RankedRows ranked;
    private final DistinctValues distinct;
    private final Course course;
    private final double[] cuts;

    public CoarseNumber(Column.Numbers column, ColumnDesign design, ProfileSample sample) {
        this.values = column.values().toArray();
        this.codes = column.specialValues().stream()
                .map(code -> code + 0.0)
                .distinct()
                .sorted()
                .toList();
        this.sample = sample;
        ranked = new RankedRows(Arrays.stream(values)
                .map(value -> codes.contains(value + 0.0) ? Double.NaN : value)
                .toArray());
        distinct = ranked.distinct();

        List<Tally> ofValue = sample.tally(distinct.size(), ranked::rank);
        double least = design.cuts().isPresent() ? Tally.FEW : sample.leastCases(ofValue);
        double step = Math.max(least, ProfileSample.casesBesideTheCommonest(ofValue) / MAX_CELLS);
        double[] candidates = design.cuts()
                .map(own -> own.stream().mapToDouble(Double::doubleValue).toArray())
                .orElseGet(() -> RoundCuts.of(distinct, ofValue, step));
        CellMerger merger = new CellMerger(between(candidates), sample, least);

        double strictCost =
                Significance.chiSquaredLimit(1, CHANCE / Math.max(1, Math.min(candidates.length, INDEPENDENT_CUTS)));
        CellMerger.Merge free = merger.best(0, strictCost);
        double rising = merger.best(1, strictCost).gain();
        double falling = merger.best(-1, strictCost).gain();
        double monotone = Math.max(rising, falling);
        List<Integer> starts;
        if (free.gain() - monotone > Math.max(CellMerger.USUAL_COST, WORTHWHILE_TURN * monotone)) {
            course = Course.TURNING;
            starts = free.starts();
        } else {
            // A column of two values shows both, however little they differ.
            double cost = candidates.length == 1 ? -1 : CellMerger.USUAL_COST;
            CellMerger.Merge up = merger.best(1, cost);
            CellMerger.Merge down = merger.best(-1, cost);
            boolean rises = monotone > 0 ? rising > falling : up.gain() > down.gain();
            course = monotone == 0 ? Course.UNCLEAR : rises ? Course.RISING : Course.FALLING;
            starts = (rises ? up : down).starts();
        }
        cuts = design.cuts().isPresent()
                ? candidates
                : starts.stream().mapToDouble(start -> candidates[start - 1]).toArray();
    }

    private List<Tally> between(double[] thresholds) {
        return sample.tally(
                thresholds.length + 1,
                row -> ranked.rank(row) == RankedRows.NONE ? -1 : Thresholds.binOf(thresholds, values[row]));
    }

    /** Without the special codes. */
    public DistinctValues distinct() {
        return distinct;
    }

    public Course course() {
        return course;
    }

    /** The ranges in ascending order, then each special code, then the gaps. */
    public List<CoarseLine> lines() {
        List<CoarseLine> lines = new ArrayList<>();
        List<Tally> spans = between(cuts);
        for (int bin = 0; bin < spans.size(); bin++) {
            double above = bin == 0 ? Double.NEGATIVE_INFINITY : cuts[bin - 1];
            double upTo = bin == cuts.length ? Double.POSITIVE_INFINITY : cuts[bin];
            lines.add(new CoarseLine.Span(above, upTo, spans.get(bin)));
        }
        List<Tally> apart = sample.tally(
                codes.size() + 1, row -> Double.isNaN(values[row]) ? codes.size() : codes.indexOf(values[row] + 0.0));
        IntStream.range(0, codes.size())
                .forEach(code -> lines.add(new CoarseLine.Code(codes.get(code), apart.get(code))));
        lines.add(new CoarseLine.Gaps(apart.get(codes.size())));
        return lines;
    }
}
