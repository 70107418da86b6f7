package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.chart.HeatMap;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.runtime.tables.PairTable;
import dev.compileml4j.stats.binning.Thresholds;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The grids of the features that interact, as heat maps on one colour scale. */
final class PairsSection {
    private static final int PAIRS_SHOWN = 12;

    /** Beyond this, cells would be too small to see. */
    private static final int MOST_CELLS = 2500;

    private record Pair(PairTable table, long largestMicro) {}

    private PairsSection() {}

    static Section of(TableProfile profile) {
        Section section = new Section("pairs", "Interactions");
        List<PairTable> pairs = profile.tables().pairs();
        if (pairs.isEmpty()) {
            return section.lead("No two features interact: the score is the sum of the effects above.");
        }
        List<Pair> drawable = pairs.stream()
                .filter(pair -> pair.cellCount() <= MOST_CELLS)
                .map(pair -> new Pair(
                        pair,
                        Stream.of(pair.gridMicro())
                                .flatMapToLong(LongStream::of)
                                .map(Math::abs)
                                .max()
                                .orElse(0)))
                .sorted(Comparator.comparingLong(pair -> -pair.largestMicro()))
                .toList();
        double fullPoints =
                drawable.isEmpty() ? 0 : profile.points((double) drawable.get(0).largestMicro());
        List<Tag> maps = drawable.stream()
                .limit(PAIRS_SHOWN)
                .map(pair -> figure(profile, pair, fullPoints))
                .toList();
        section.lead(
                        "The points that two features add together, beyond their own effects. A cell is zero, and grey,"
                                + " where either is at its baseline. Orange raises the risk and blue lowers it, on one scale. A cell marked ≤ starts where the one before it ends.")
                .twoAcross(maps);
        if (maps.size() < drawable.size()) {
            section.note("Of " + pairs.size() + " pairs, these " + maps.size() + " have the largest cells.");
        }
        if (drawable.size() < pairs.size()) {
            section.note("Too fine to draw: " + Numerals.count(pairs.size() - drawable.size(), "pair") + ".");
        }
        return section;
    }

    private static Tag figure(TableProfile profile, Pair pair, double fullPoints) {
        PairTable table = pair.table();
        HeatMap.Side rows = side(profile, table.first(), table.firstCuts());
        HeatMap.Side columns = side(profile, table.second(), table.secondCuts());
        double[][] points = Stream.of(table.gridMicro())
                .map(row -> LongStream.of(row)
                        .mapToDouble(micro -> profile.points((double) micro))
                        .toArray())
                .toArray(double[][]::new);
        return Section.figure(
                rows.title() + " × " + columns.title(),
                "Up to " + Numerals.fixed(profile.points((double) pair.largestMicro()), 1) + " points either way",
                HeatMap.draw(rows, columns, points, fullPoints));
    }

    private static HeatMap.Side side(TableProfile profile, int feature, int[] cuts) {
        double[] thresholds = profile.tables().features().get(feature).thresholds();
        double[] edges = IntStream.of(cuts).mapToDouble(cut -> thresholds[cut]).toArray();
        List<String> levels = profile.words().levels(feature);
        List<String> labels = levels.isEmpty()
                ? IntStream.rangeClosed(0, edges.length)
                        .mapToObj(cell -> cell < edges.length
                                ? "≤ " + profile.words().withUnit(feature, Numerals.brief(edges[cell]))
                                : "> " + profile.words().withUnit(feature, Numerals.brief(edges[cell - 1])))
                        .toList()
                : IntStream.rangeClosed(0, edges.length)
                        .mapToObj(cell -> IntStream.range(0, levels.size())
                                .filter(code -> Thresholds.binOf(edges, code) == cell)
                                .mapToObj(levels::get)
                                .collect(Collectors.joining(", ")))
                        .toList();
        return new HeatMap.Side(profile.content().features().label(feature), labels);
    }
}
