package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.logistic.GradientHistogram;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Tries pairs of features against what the main effects left unexplained, and keeps those with the most evidence. */
final class PairSearch {
    private static final int MAX_PAIRS = 32;
    private static final double MIN_EVIDENCE = 2;
    private static final int CELLS = 16;

    /** Wider data is searched among the features with the strongest main effects, to keep the time linear in columns. */
    private static final int MAX_FEATURES = 64;

    /** The order of more categories than this is fitted too closely to the training rows to build on. */
    private static final int MAX_CATEGORIES = 64;

    private record Ranked<T>(T item, double merit) {}

    private PairSearch() {}

    static List<PairGrid> run(AdditiveFit fit) {
        List<CellAxis> axes = best(candidateAxes(fit), MAX_FEATURES);
        List<Ranked<PairGrid>> pairs = new ArrayList<>();
        for (int first = 0; first < axes.size(); first++) {
            for (CellAxis second : axes.subList(first + 1, axes.size())) {
                if (!second.column().equals(axes.get(first).column())) {
                    PairGrid pair = new PairGrid(axes.get(first), second);
                    double evidence =
                            pair.evidence(fit.histogram(pair), fit.residuals().dispersion());
                    if (evidence > MIN_EVIDENCE) {
                        pairs.add(new Ranked<>(pair, evidence));
                    }
                }
            }
        }
        return best(pairs, MAX_PAIRS);
    }

    private static List<Ranked<CellAxis>> candidateAxes(AdditiveFit fit) {
        List<Ranked<CellAxis>> axes = new ArrayList<>();
        for (ColumnTable main : fit.mains()) {
            GradientHistogram byBin = fit.histogram(main);
            double strength = byBin.along(byBin.centred(main.values)).hessian();
            CellAxis own = main.axis();
            if (own.cells() > 1 && (main instanceof NumberTable || own.cells() <= MAX_CATEGORIES)) {
                axes.add(new Ranked<>(own.coarsened(byBin, CELLS), strength));
            }
            main.flags().forEach(flag -> axes.add(new Ranked<>(flag, strength)));
        }
        return axes;
    }

    private static <T> List<T> best(List<Ranked<T>> candidates, int limit) {
        return candidates.stream()
                .sorted(Comparator.comparingDouble(candidate -> -candidate.merit()))
                .limit(limit)
                .map(Ranked::item)
                .toList();
    }
}
