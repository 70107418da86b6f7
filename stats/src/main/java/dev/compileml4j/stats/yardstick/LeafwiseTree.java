package dev.compileml4j.stats.yardstick;

import dev.compileml4j.stats.logistic.GradientHistogram;
import dev.compileml4j.stats.logistic.GradientSums;
import dev.compileml4j.stats.logistic.LeafRouting;
import dev.compileml4j.stats.logistic.RowBins;
import dev.compileml4j.stats.sample.FoldPool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The splits of one of the teacher's trees. The leaf that gains most is split next. */
final class LeafwiseTree {
    private static final int MAX_LEAVES = 16;

    /** Fewer rows are not worth sharing among threads. */
    private static final int FEWEST_SHARED_ROWS = 4096;

    /** Sums the derivatives of the rows listed in {@code rows[from..to)}. */
    interface Summing {
        GradientHistogram histogram(RowBins column, int[] rows, int from, int to);
    }

    /**
     * What a tree is grown on. The predictors, the cases and the summing number the rows alike.
     *
     * @param rows those to learn from, which the tree reorders
     */
    @SuppressWarnings("ArrayRecordComponent") // They are never compared.
    record Material(List<Predictor> predictors, double[] cases, int[] rows, Summing summing) {}

    /** The listed rows {@code from..to}, with the best way to split them. */
    private record Leaf(
            int number, int from, int to, List<GradientHistogram> histograms, int predictor, BinSplit split) {}

    /** The rows of a leaf that do not go left get the next number. */
    @SuppressWarnings("ArrayRecordComponent") // Forks are never compared.
    private record Fork(int leaf, int predictor, int[] toLeft) {}

    private final Material material;
    private final double ridge;
    private final double dispersion;
    private final FoldPool pool;
    private final List<Leaf> leaves = new ArrayList<>();
    private final List<Fork> forks = new ArrayList<>();

    LeafwiseTree(Material material, double ridge, double dispersion, FoldPool pool) {
        this.material = material;
        this.ridge = ridge;
        this.dispersion = dispersion;
        this.pool = pool;
        int[] spare = new int[material.rows.length];
        leaves.add(leaf(0, 0, spare.length, histograms(0, spare.length)));
        while (leaves.size() < MAX_LEAVES) {
            Leaf best = Collections.max(leaves, Comparator.comparingDouble(leaf -> leaf.split.gain()));
            if (best.split.gain() <= 0) {
                break;
            }
            leaves.removeIf(leaf -> leaf.number == best.number);
            split(best, spare);
        }
    }

    private void split(Leaf parent, int[] spare) {
        Predictor predictor = material.predictors.get(parent.predictor);
        int[] ownToLeft = parent.split.toLeft(predictor.bins());
        int[] toLeft = new int[predictor.binOfRow().cells()];
        Arrays.setAll(toLeft, stored -> ownToLeft[predictor.binOf(stored)]);
        forks.add(new Fork(parent.number, parent.predictor, toLeft));
        int middle = predictor.binOfRow().partition(toLeft, material.rows, parent.from, parent.to, spare);

        // Only the smaller child is counted. The other is what remains of the parent.
        boolean leftIsSmaller = middle - parent.from <= parent.to - middle;
        List<GradientHistogram> smaller =
                leftIsSmaller ? histograms(parent.from, middle) : histograms(middle, parent.to);
        List<GradientHistogram> larger = parent.histograms;
        for (int index = 0; index < larger.size(); index++) {
            larger.get(index).subtract(smaller.get(index));
        }
        leaves.add(leaf(parent.number, parent.from, middle, leftIsSmaller ? smaller : larger));
        leaves.add(leaf(forks.size(), middle, parent.to, leftIsSmaller ? larger : smaller));
    }

    private List<GradientHistogram> histograms(int from, int to) {
        return to - from < FEWEST_SHARED_ROWS
                ? material.predictors.stream()
                        .map(predictor -> histogram(predictor, from, to))
                        .toList()
                : pool.map(material.predictors, predictor -> histogram(predictor, from, to));
    }

    private GradientHistogram histogram(Predictor predictor, int from, int to) {
        return predictor.gather(material.summing.histogram(predictor.binOfRow(), material.rows, from, to));
    }

    private Leaf leaf(int number, int from, int to, List<GradientHistogram> histograms) {
        double size = 0;
        for (int at = from; at < to; at++) {
            size += material.cases[material.rows[at]];
        }
        // A side's cases are estimated from its share of the hessian, which saves a third sum in every histogram.
        double leastHessian = histograms.get(0).total().hessian() * Predictor.FEWEST_CASES / size;
        BinSplit.Limits limits = new BinSplit.Limits(leastHessian, ridge, dispersion);
        boolean maySplit = size >= 2 * Predictor.FEWEST_CASES && forks.size() + 1 < MAX_LEAVES;
        int chosen = 0;
        BinSplit best = BinSplit.NONE;
        for (int index = 0; index < histograms.size() && maySplit; index++) {
            BinSplit split = BinSplit.best(
                    histograms.get(index), material.predictors.get(index).ordered(), limits);
            if (split.gain() > best.gain()) {
                best = split;
                chosen = index;
            }
        }
        return new Leaf(number, from, to, histograms, chosen, best);
    }

    /** By leaf, over the rows that the tree was grown on. */
    List<GradientSums> sums() {
        return leaves.stream()
                .sorted(Comparator.comparingInt(Leaf::number))
                .map(leaf -> leaf.histograms.get(0).total())
                .toList();
    }

    /** For any rows, given the same predictors of those. */
    RowBins leafOfRow(List<Predictor> predictors) {
        LeafRouting routing = new LeafRouting();
        forks.forEach(
                fork -> routing.split(fork.leaf, predictors.get(fork.predictor).binOfRow(), fork.toLeft));
        return routing.leafOfRow(predictors.get(0).binOfRow().rows(), pool);
    }
}
