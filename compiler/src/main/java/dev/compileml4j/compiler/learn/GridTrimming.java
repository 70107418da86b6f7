package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.design.ModelDesign;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Cuts a fit's grids down to what the limits allow, and holds them to their columns' directions. */
final class GridTrimming {
    /** The chi-square that a grid must explain to be worth a place on a card. */
    private static final double LEAST_WORTH_ON_A_CARD = 8;

    private GridTrimming() {}

    static List<PairGrid> of(AdditiveFit fit, SizeLimits limits, ModelDesign design) {
        double leastWorth = design.pairs().isPresent() ? -1 : limits.scorecard() ? LEAST_WORTH_ON_A_CARD : 0;
        List<PairStrips> grids = fit.pairs().stream()
                .map(pair -> PairStrips.of(pair, fit))
                .map(grid -> grid.within(limits.leastCases(), Integer.MAX_VALUE, Integer.MAX_VALUE))
                .filter(grid -> grid.first().cells() > 1 && grid.second().cells() > 1 && grid.worth() > leastWorth)
                .toList();
        if (limits.scorecard()) {
            grids = forACard(
                    grids,
                    fit,
                    Math.max(
                            SizeLimits.SCORECARD_GRIDS,
                            design.pairs().map(List::size).orElse(0)));
        }

        return grids.stream().map(grid -> directed(grid, fit)).toList();
    }

    /** The most valuable grids. Their cuts are also their columns', so a column in several grids has fewer in each. */
    private static List<PairStrips> forACard(List<PairStrips> grids, AdditiveFit fit, int most) {
        int side = SizeLimits.SCORECARD_GRID_SIDE;
        List<PairStrips> kept = grids.stream()
                .sorted(Comparator.comparingDouble(
                        grid -> -grid.within(0, side, side).worth()))
                .limit(most)
                .toList();
        ToIntFunction<CellAxis> mostCells = axis -> {
            long sharing = kept.stream()
                    .flatMap(grid -> Stream.of(grid.first(), grid.second()))
                    .filter(other -> other.feature().equals(axis.feature()))
                    .count();

            return (int) Math.max(2, Math.min(side, (SizeLimits.scorecardBins(fit.tableOf(axis)) - 1) / sharing + 1));
        };
        return kept.stream()
                .map(grid -> grid.within(0, mostCells.applyAsInt(grid.first()), mostCells.applyAsInt(grid.second())))
                .toList();
    }

    /** A grid that was fitted free of a direction starts again, since each of its steps must now obey it. */
    private static PairGrid directed(PairStrips grid, AdditiveFit fit) {
        int first = directionNow(grid.first(), fit);
        int second = directionNow(grid.second(), fit);
        return first == grid.first().direction() && second == grid.second().direction()
                ? grid.toGrid(fit)
                : new PairGrid(grid.first().withDirection(first), grid.second().withDirection(second), fit::tableOf);
    }

    private static int directionNow(CellAxis axis, AdditiveFit fit) {
        return axis.feature().isFlag() ? 0 : fit.tableOf(axis).axis().direction();
    }
}
