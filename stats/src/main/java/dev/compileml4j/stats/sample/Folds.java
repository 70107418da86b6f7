package dev.compileml4j.stats.sample;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The training rows dealt into stratified folds, with copies and a customer's rows in one fold.
 * Everything in training is held in this order, one fold after another,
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
    private final Sampling sampling;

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
        sampling = data.sampling();
        target = arrange(data.target());
        weights = arrange(inUnitsOfEvidence(data));
        cases = arrange(data.sampling().cases());
        Arrays.setAll(cases, row -> weights[row] > 0 ? cases[row] : 0);
    }

    /**
     * Deals whole clusters in turn, in the order of their bad rates and sizes. A cluster of no weight stays in fold 0 and
     * draws no random number, so that it changes nothing.
     */
    private static int[] deal(Dataset data, long seed) {
        int[] cluster = data.sampling().cluster();
        double[] size = new double[data.rows()];
        double[] badRate = new double[data.rows()];
        for (int row = 0; row < size.length; row++) {
            double count = data.weights()[row] > 0 ? data.sampling().counts()[row] : 0;
            size[cluster[row]] += count;
            badRate[cluster[row]] += count * data.target()[row];
        }
        int[] counted =
                IntStream.range(0, size.length).filter(first -> size[first] > 0).toArray();
        Random random = new Random(seed);
        int[] lot = new int[data.rows()];
        for (int first : counted) {
            lot[first] = random.nextInt();
            badRate[first] /= size[first];
        }
        int[] dealt = Arrays.stream(counted)
                .boxed()
                .sorted(Comparator.<Integer>comparingDouble(first -> badRate[first])
                        .thenComparingDouble(first -> size[first])
                        .thenComparingInt(first -> lot[first]))
                .mapToInt(Integer::intValue)
                .toArray();
        int[] turnOfCluster = new int[data.rows()];
        for (int turn = 0; turn < dealt.length; turn++) {
            turnOfCluster[dealt[turn]] = turn;
        }
        return IntStream.range(0, data.rows())
                .map(row -> (turnOfCluster[cluster[row]] + data.sampling().part()[row]) % COUNT)
                .toArray();
    }

    /** Scales the weights to add up to the effective sample size, so that a sum of weights measures evidence. */
    private static double[] inUnitsOfEvidence(Dataset data) {
        double heaviest = Arrays.stream(data.weights()).max().orElseThrow();
        double sum =
                Arrays.stream(data.weights()).map(weight -> weight / heaviest).reduce(0, Double::sum);
        double scale = data.sampling().effectiveCases(data.weights()) / sum;
        return Arrays.stream(data.weights())
                .map(weight -> weight / heaviest * scale)
                .toArray();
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

    /** By row, how many independent cases it stands for, whatever its weight: see {@link Sampling}. It is 0 at no weight. */
    public double[] cases() {
        return cases;
    }

    /** In the data's order. */
    public Sampling sampling() {
        return sampling;
    }

    public int sourceRow(int row) {
        return sourceRow[row];
    }

    /** From the data's order to fold order. */
    public double[] arrange(double[] bySourceRow) {
        double[] arranged = new double[sourceRow.length];
        for (int row = 0; row < arranged.length; row++) {
            arranged[row] = bySourceRow[sourceRow[row]];
        }
        return arranged;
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
