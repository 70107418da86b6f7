package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.design.ColumnPair;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.stats.logistic.CrossedBins;
import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.RowBins;
import dev.compileml4j.stats.logistic.RowCells;
import dev.compileml4j.stats.sample.FoldPool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Tries pairs of features against what the main effects left unexplained, and keeps those with the most evidence. */
final class PairSearch {
    private static final int MAX_PAIRS = 32;

    /** A scorecard keeps the best few of these, once they are fitted. */
    private static final int MAX_SCORECARD_PAIRS = 8;

    private static final double MIN_EVIDENCE = 2;
    private static final int CELLS = 16;

    /** Wider data is searched among the features with the strongest main effects, to keep the time linear in columns. */
    private static final int MAX_FEATURES = 64;

    /** The order of more categories than this is fitted too closely to the training rows to build on. */
    private static final int MAX_CATEGORIES = 64;

    private record Ranked<T>(T item, double merit) {}

    private record Side(ColumnPlan plan, CellAxis axis) {
        String column() {
            return plan.name();
        }
    }

    private record Candidate(Side first, Side second) {
        boolean isAllowed(Optional<List<ColumnPair>> stated) {
            return !second.column().equals(first.column())
                    && stated.map(pairs -> pairs.stream().anyMatch(pair -> pair.joins(first.column(), second.column())))
                            .orElse(true);
        }

        PairGrid grid(AdditiveFit fit) {
            return new PairGrid(first.axis, second.axis, fit::tableOf);
        }

        Ranked<Candidate> ranked(AdditiveFit fit, RowCells cellOfRow, boolean stated) {
            PairGrid grid = grid(fit);
            return new Ranked<>(
                    this,
                    stated && !grid.hasFlag()
                            ? Double.POSITIVE_INFINITY
                            : grid.evidence(
                                    fit.residuals().histogram(cellOfRow),
                                    fit.residuals().dispersion()));
        }
    }

    private PairSearch() {}

    /** A pair that the modeller names is fitted whatever its evidence. Its flags need evidence as others do. */
    static List<PairGrid> run(AdditiveFit fit, ModelDesign design, FoldPool pool) {
        Optional<List<ColumnPair>> stated = design.pairs();
        List<Side> sides =
                best(candidateSides(fit, stated.isPresent()), stated.isPresent() ? Integer.MAX_VALUE : MAX_FEATURES);
        List<RowBins> cellOfRow = pool.map(sides, side -> side.axis.cellOfRow().stored());
        List<Supplier<Ranked<Candidate>>> trials = new ArrayList<>();
        for (int down = 0; down < sides.size(); down++) {
            for (int across = down + 1; across < sides.size(); across++) {
                Candidate candidate = new Candidate(sides.get(down), sides.get(across));
                RowBins first = cellOfRow.get(down);
                RowBins second = cellOfRow.get(across);
                if (candidate.isAllowed(stated)) {
                    trials.add(() -> candidate.ranked(fit, new CrossedBins(first, second), stated.isPresent()));
                }
            }
        }
        List<Ranked<Candidate>> ranked = pool.map(trials, Supplier::get).stream()
                .filter(candidate -> candidate.merit() > MIN_EVIDENCE)
                .toList();
        int most = Math.max(
                design.scorecard() ? MAX_SCORECARD_PAIRS : MAX_PAIRS,
                stated.map(List::size).orElse(0));
        List<Candidate> candidates = best(ranked, Integer.MAX_VALUE);
        return (design.scorecard() ? thatFitTheCard(candidates, fit, most) : candidates)
                .stream().limit(most).map(candidate -> candidate.grid(fit)).toList();
    }

    /** A pair may bring in columns that have no effect alone, while the card has room and no near copy of them. */
    private static List<Candidate> thatFitTheCard(List<Candidate> candidates, AdditiveFit fit, int most) {
        List<ColumnPlan> columns = fit.inModel().stream().map(ColumnTable::plan).toList();
        List<Candidate> fitting = new ArrayList<>();
        for (int index = 0; index < candidates.size() && fitting.size() < most; index++) {
            Candidate candidate = candidates.get(index);
            List<ColumnPlan> with = new ArrayList<>(columns);
            if (join(with, candidate.first.plan) && join(with, candidate.second.plan)) {
                columns = with;
                fitting.add(candidate);
            }
        }
        return fitting;
    }

    /** Says whether the column is on the card afterwards. */
    private static boolean join(List<ColumnPlan> card, ColumnPlan column) {
        if (card.stream().anyMatch(plan -> plan.name().equals(column.name()))) {
            return true;
        }
        return card.size() < SizeLimits.SCORECARD_COLUMNS
                && card.stream().noneMatch(column::isNearCopyOf)
                && card.add(column);
    }

    private static List<Ranked<Side>> candidateSides(AdditiveFit fit, boolean pairsAreStated) {
        List<Ranked<Side>> sides = new ArrayList<>();
        for (ColumnTable main : fit.mains()) {
            ColumnPlan plan = main.plan();
            if (plan.mayInteract() && (plan.inStatedPair() || !pairsAreStated)) {
                GradientHistogram byBin = fit.histogram(main);
                double strength = byBin.along(byBin.centred(main.values)).hessian();
                CellAxis own = main.axis();
                boolean fewLabels = main instanceof NumberTable || main.column().valueBins() <= MAX_CATEGORIES;
                if (own.cells() > 1 && (fewLabels || pairsAreStated)) {
                    sides.add(new Ranked<>(new Side(plan, own.coarsened(byBin, CELLS)), strength));
                }
                main.flags().stream()
                        .filter(flag -> !plan.followsRule(flag.feature().flagBin()))
                        .forEach(flag -> sides.add(new Ranked<>(new Side(plan, flag), strength)));
            }
        }
        return sides;
    }

    private static <T> List<T> best(List<Ranked<T>> candidates, int limit) {
        return candidates.stream()
                .sorted(Comparator.comparingDouble(candidate -> -candidate.merit()))
                .limit(limit)
                .map(Ranked::item)
                .toList();
    }
}
