package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.chart.HeatMap;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.model.PairEffect;
import dev.compileml4j.stats.binning.Thresholds;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The grids of the features that interact, as heat maps on one colour scale. */
final class PairsSection {
    private static final int PAIRS_SHOWN = 12;

    /** Beyond this, cells would be too small to see. */
    private static final int MOST_CELLS = 2500;

    private record Pair(PairEffect effect, double largestMicro) {}

    private PairsSection() {}

    static Section of(TableProfile profile) {
        Section section = new Section("pairs", "Interactions");
        List<PairEffect> pairs = profile.model.pairs();
        if (pairs.isEmpty()) {
            return section.lead("No two features interact: the score is the sum of the effects above.");
        }
        List<Pair> drawable = pairs.stream()
                .filter(pair -> pair.cellCount() <= MOST_CELLS)
                .map(pair -> new Pair(pair, largestMicro(pair)))
                .sorted(Comparator.comparingDouble(pair -> -pair.largestMicro()))
                .toList();
        double fullPoints =
                drawable.isEmpty() ? 0 : profile.points(drawable.get(0).largestMicro());
        List<Tag> maps = drawable.stream()
                .limit(PAIRS_SHOWN)
                .map(pair -> figure(profile, pair, fullPoints))
                .toList();
        section.lead("The points that two features add together, beyond their own effects. A cell is zero, and grey,"
                + " where either is at its baseline. Orange raises the risk and blue lowers it, on one scale."
                + " A cell marked ≤ starts where the one before it ends.");
        section.twoAcross(maps);
        if (maps.size() < drawable.size()) {
            section.note("Of " + pairs.size() + " pairs, these " + maps.size() + " have the largest cells.");
        }
        if (drawable.size() < pairs.size()) {
            section.note("Too fine to draw: " + Numerals.count(pairs.size() - drawable.size(), "pair") + ".");
        }
        return section;
    }

    private static double largestMicro(PairEffect pair) {
        DoubleStream cells = Stream.of(pair.grid()).flatMapToDouble(DoubleStream::of);
        return cells.map(Math::abs).max().orElse(0);
    }

    private static Tag figure(TableProfile profile, Pair pair, double fullPoints) {
        PairEffect effect = pair.effect();
        HeatMap.Side rows = side(profile, effect.first(), effect.rowCuts());
        HeatMap.Side columns = side(profile, effect.second(), effect.columnCuts());
        double[][] points = Stream.of(effect.grid())
                .map(row -> DoubleStream.of(row).map(profile::points).toArray())
                .toArray(double[][]::new);
        return Section.figure(
                rows.title() + " × " + columns.title(),
                "Up to " + Numerals.fixed(profile.points(pair.largestMicro()), 1) + " points either way",
                HeatMap.draw(rows, columns, points, fullPoints));
    }

    private static HeatMap.Side side(TableProfile profile, int feature, double[] edges) {
        List<String> levels = profile.words.levels(feature);
        List<String> labels = levels.isEmpty()
                ? IntStream.rangeClosed(0, edges.length)
                        .mapToObj(cell -> cell < edges.length
                                ? "≤ " + profile.words.withUnit(feature, Numerals.brief(edges[cell]))
                                : "> " + profile.words.withUnit(feature, Numerals.brief(edges[cell - 1])))
                        .toList()
                : IntStream.rangeClosed(0, edges.length)
                        .mapToObj(cell -> IntStream.range(0, levels.size())
                                .filter(code -> Thresholds.binOf(edges, code) == cell)
                                .mapToObj(levels::get)
                                .collect(Collectors.joining(", ")))
                        .toList();
        return new HeatMap.Side(profile.content.features().label(feature), labels);
    }
}
