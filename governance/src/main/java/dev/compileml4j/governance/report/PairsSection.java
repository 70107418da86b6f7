package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.chart.HeatMap;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.model.card.Bin;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.card.CardGrid;
import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.model.card.GridAxis;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The grids of the characteristics that interact, as heat maps on one colour scale. */
final class PairsSection {
    private static final int PAIRS_SHOWN = 12;
    /** Beyond this, cells would be too small to see. */
    private static final int MOST_CELLS = 2500;

    private PairsSection() {}

    /** The card is centred on the table's rows. */
    static Section of(TableProfile profile, Card card) {
        Section section = new Section("pairs", "Interactions");
        List<CardGrid> grids = card.grids();
        if (grids.isEmpty()) {
            return section.lead("No two characteristics interact: the score is the sum of the effects above.");
        }
        List<CardGrid> drawable = grids.stream()
                .filter(grid -> grid.cellCount() <= MOST_CELLS)
                .sorted(Comparator.comparingLong(grid -> -largestMicro(grid)))
                .toList();
        double fullPoints = drawable.isEmpty() ? 0 : profile.points((double) largestMicro(drawable.get(0)));
        List<Tag> maps = drawable.stream()
                .limit(PAIRS_SHOWN)
                .map(grid -> figure(profile, card, grid, fullPoints))
                .toList();
        section.lead(
                "The points that two characteristics add together, beyond the effects above, which hold the means of"
                        + " each row and column. Orange raises the risk and blue lowers it, on one scale."
                        + " A cell marked ≤ starts where the one before it ends.");
        section.twoAcross(maps);
        if (maps.size() < drawable.size()) {
            section.note("Of " + grids.size() + " pairs, these " + maps.size() + " have the largest cells.");
        }
        if (drawable.size() < grids.size()) {
            section.note("Too fine to draw: " + Numerals.count(grids.size() - drawable.size(), "pair") + ".");
        }
        return section;
    }

    private static long largestMicro(CardGrid grid) {
        return Stream.of(grid.rawMicro())
                .flatMapToLong(LongStream::of)
                .map(Math::abs)
                .max()
                .orElse(0);
    }

    private static Tag figure(TableProfile profile, Card card, CardGrid grid, double fullPoints) {
        HeatMap.Side rows = side(profile, card, grid.rows());
        HeatMap.Side columns = side(profile, card, grid.columns());
        double[][] points = Stream.of(grid.rawMicro())
                .map(row -> LongStream.of(row).mapToDouble(profile::cardPoints).toArray())
                .toArray(double[][]::new);
        return Section.figure(
                rows.title() + " × " + columns.title(),
                "Up to " + Numerals.fixed(profile.points((double) largestMicro(grid)), 1) + " points either way",
                HeatMap.draw(
                        rows,
                        columns,
                        points,
                        fullPoints,
                        profile.content.points().isPresent()));
    }

    private static HeatMap.Side side(TableProfile profile, Card card, GridAxis axis) {
        Characteristic table = card.table(axis);
        return new HeatMap.Side(
                table.label(),
                axis.bins().stream()
                        .map(bin -> label(profile, table.input().feature(), bin))
                        .toList());
    }

    /** A range is named by one rounded bound, to fit an axis. */
    private static String label(TableProfile profile, int feature, Bin bin) {
        return bin.range()
                .filter(range -> Double.isFinite(range.above()) || Double.isFinite(range.upTo()))
                .map(range -> Double.isFinite(range.upTo())
                        ? "≤ " + profile.words.withUnit(feature, Numerals.brief(range.upTo()))
                        : "> " + profile.words.withUnit(feature, Numerals.brief(range.above())))
                .orElseGet(bin::describe);
    }
}
