package dev.compileml4j.stats.sample;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The training rows dealt into stratified folds. Everything in training is held in this order, one fold after another,
 * so that a fit leaves out one range of rows and shares all arrays with the other fits.
 */
public final class Folds {
    public static final int COUNT = 5;

    /** The "fold" left out by the final fit, which trains on every row. */
    public static final int NONE = COUNT;

    public static final List<Integer> HELD_OUT =
            IntStream.range(0, COUNT).boxed().toList();
    public static final List<Integer> ALL =
            IntStream.rangeClosed(0, NONE).boxed().toList();

    private final int[] sourceRow;
    private final int[] start = new int[COUNT + 2];
    private final double[] target;
    private final double[] weights;
    private final double[] cases;

    public Folds(Dataset data, long seed) {
        int[] foldOfRow = deal(data, seed);
        for (int fold : foldOfRow) {
            start[fold + 1]++;
        }
        Arrays.parallelPrefix(start, Integer::sum);
        sourceRow = new int[data.rows()];
        int[] next = start.clone();
        for (int row = 0; row < sourceRow.length; row++) {
            sourceRow[next[foldOfRow[row]]++] = row;
        }
        target = arrange(data.target());
        weights = toEffectiveRows(arrange(data.weights()));
        cases = Arrays.stream(weights).map(Math::signum).toArray();
    }

    /** Rows of no weight stay in fold 0 and draw no random number, so that they change nothing. */
    private static int[] deal(Dataset data, long seed) {
        Random random = new Random(seed);
        int[] counted = IntStream.range(0, data.rows())
                .filter(row -> data.weights()[row] > 0)
                .toArray();
        int[] lot = new int[data.rows()];
        for (int row : counted) {
            lot[row] = random.nextInt();
        }
        int[] dealt = Arrays.stream(counted)
                .boxed()
                .sorted(Comparator.<Integer>comparingDouble(row -> data.target()[row])
                        .thenComparingInt(row -> lot[row]))
                .mapToInt(Integer::intValue)
                .toArray();
        int[] foldOfRow = new int[data.rows()];
        for (int turn = 0; turn < dealt.length; turn++) {
            foldOfRow[dealt[turn]] = turn % COUNT;
        }
        return foldOfRow;
    }

    /** Scales weights to add up to Kish's effective sample size, so that a sum of weights measures evidence. */
    private static double[] toEffectiveRows(double[] weights) {
        double heaviest = Arrays.stream(weights).max().orElseThrow();
        double sum = 0;
        double squares = 0;
        for (double weight : weights) {
            sum += weight / heaviest;
            squares += weight / heaviest * (weight / heaviest);
        }
        double scale = sum / squares;
        return Arrays.stream(weights).map(weight -> weight / heaviest * scale).toArray();
    }

    public int rows() {
        return sourceRow.length;
    }

    public int start(int fold) {
        return start[fold];
    }

    public int end(int fold) {
        return start[fold + 1];
    }

    public double[] target() {
        return target;
    }

    public double[] weights() {
        return weights;
    }

    /** By row, how many independent cases it stands for, whatever its weight: 1 for an ordinary row, and 0 at no weight. */
    public double[] cases() {
        return cases;
    }

    public int sourceRow(int row) {
        return sourceRow[row];
    }

    /** From the data's order to fold order. */
    public double[] arrange(double[] bySourceRow) {
        return Arrays.stream(sourceRow).mapToDouble(row -> bySourceRow[row]).toArray();
    }

    /** Puts each fold's values for its own rows back in the data's order. */
    public double[] restore(List<double[]> byFold) {
        double[] restored = new double[rows()];
        for (int fold = 0; fold < COUNT; fold++) {
            for (int row = start(fold); row < end(fold); row++) {
                restored[sourceRow[row]] = byFold.get(fold)[row - start(fold)];
            }
        }
        return restored;
    }
}
