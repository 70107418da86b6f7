package dev.compileml4j.governance.compare;

import dev.compileml4j.stats.read.RowOutcome;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The few numbers that are kept of each row that both models score. Everything else follows from them. */
final class PairedRows {
    private double[] champion = new double[1024];
    private int[] challengerMicro = new int[champion.length];
    private double[] weight = new double[champion.length];
    private RowOutcome[] outcome = new RowOutcome[champion.length];
    private short[] segment = new short[champion.length];
    private int size;

    /** The champion's score is its {@code latent_micro}, or its column's number. */
    void add(double championScore, long latentMicro, double rowWeight, RowOutcome rowOutcome, int rowSegment) {
        if (size == champion.length) {
            int longer = size + size / 2;
            champion = Arrays.copyOf(champion, longer);
            challengerMicro = Arrays.copyOf(challengerMicro, longer);
            weight = Arrays.copyOf(weight, longer);
            outcome = Arrays.copyOf(outcome, longer);
            segment = Arrays.copyOf(segment, longer);
        }
        champion[size] = championScore;
        challengerMicro[size] = (int) latentMicro;
        weight[size] = rowWeight;
        outcome[size] = rowOutcome;
        segment[size++] = (short) rowSegment;
    }

    int size() {
        return size;
    }

    IntStream all() {
        return IntStream.range(0, size);
    }

    double champion(int row) {
        return champion[row];
    }

    int challengerMicro(int row) {
        return challengerMicro[row];
    }

    double weight(int row) {
        return weight[row];
    }

    RowOutcome outcome(int row) {
        return outcome[row];
    }

    int segment(int row) {
        return segment[row];
    }
}
