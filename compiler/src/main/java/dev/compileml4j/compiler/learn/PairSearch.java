package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.design.ColumnPair;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.stats.logistic.GradientHistogram;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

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
        PairGrid grid(AdditiveFit fit) {
            return new PairGrid(first.axis, second.axis, fit::tableOf);
        }
    }

    private PairSearch() {}

    /** A pair that the modeller names is fitted whatever its evidence. Its flags need evidence as others do. */
    static List<PairGrid> run(AdditiveFit fit, ModelDesign design) {
        Optional<List<ColumnPair>> stated = design.pairs();
        List<Side> sides =
                best(candidateSides(fit, stated.isPresent()), stated.isPresent() ? Integer.MAX_VALUE : MAX_FEATURES);
        List<Ranked<Candidate>> ranked = new ArrayList<>();
        for (int index = 0; index < sides.size(); index++) {
            Side first = sides.get(index);
            for (Side second : sides.subList(index + 1, sides.size())) {
                boolean allowed = stated.map(
                                pairs -> pairs.stream().anyMatch(pair -> pair.joins(first.column(), second.column())))
                        .orElse(true);
                if (allowed && !second.column().equals(first.column())) {
                    Candidate candidate = new Candidate(first, second);
                    PairGrid grid = candidate.grid(fit);
                    double evidence = stated.isPresent() && !grid.hasFlag()
                            ? Double.POSITIVE_INFINITY
                            : grid.evidence(fit.histogram(grid), fit.residuals().dispersion());
                    if (evidence > MIN_EVIDENCE) {
                        ranked.add(new Ranked<>(candidate, evidence));
                    }
                }
            }
        }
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
