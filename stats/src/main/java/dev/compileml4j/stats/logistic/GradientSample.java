package dev.compileml4j.stats.logistic;

import static dev.compileml4j.stats.logistic.WholeDerivatives.gradientUnits;
import static dev.compileml4j.stats.logistic.WholeDerivatives.hessianUnits;

import java.util.Arrays;

/**
 * A sample of a fit's training rows from which to choose a tree's splits. A row's chance is in proportion to the size of its
 * gradient, and its derivatives are divided by that chance. So sums are unbiased, and vary little for the rows that they take.
 * The sample numbers its rows from 0, as their places. Immutable.
 */
public final class GradientSample {
    private final WholeDerivatives derivatives;
    private final int[] rowOfPlace;
    private final long[] packed;

    /** The rows' chances are laid end to end, and a row is taken at every whole number past {@code offset}. */
    GradientSample(WholeDerivatives derivatives, int rows, int wanted, double offset) {
        this.derivatives = derivatives;
        long total = 0;
        for (int row = 0; row < rows; row++) {
            total += size(derivatives.packed(row));
        }
        int certain = (int) Math.min(WholeDerivatives.MOST_UNITS, total / wanted + 1);

        int[] listed = new int[(int) Math.min(rows, total / certain + 1) + 1];
        int taken = 0;
        int lacking = (int) (offset * certain);
        for (int row = 0; row < rows; row++) {
            // Every row is written and only some are kept, since a branch here could not be predicted.
            lacking -= Math.min(size(derivatives.packed(row)), certain);
            int allOnesIfTaken = lacking >> 31;
            listed[taken] = row;
            lacking += certain & allOnesIfTaken;
            taken -= allOnesIfTaken;
        }
        rowOfPlace = Arrays.copyOf(listed, taken);

        packed = new long[taken];
        for (int place = 0; place < taken; place++) {
            long own = derivatives.packed(rowOfPlace[place]);
            double weight = (double) certain / Math.min(size(own), certain);
            packed[place] = WholeDerivatives.unwrap(
                    WholeDerivatives.pack(weight * gradientUnits(own), weight * hessianUnits(own)));
        }
    }

    private static int size(long packed) {
        return Math.max(Math.abs(gradientUnits(packed)), hessianUnits(packed));
    }

    public int size() {
        return packed.length;
    }

    public int row(int place) {
        return rowOfPlace[place];
    }

    /** A column's bins by place. */
    public RowBins pick(RowBins column) {
        return column.picked(rowOfPlace);
    }

    /** Of a column that was picked, over the places listed in {@code places[from..to)}. */
    public GradientHistogram histogram(RowBins picked, int[] places, int from, int to) {
        GradientHistogram histogram = new GradientHistogram(picked.cells());
        for (int start = from; start < to; start += Derivatives.BLOCK_ROWS) {
            long[] sums = new long[picked.cells()];
            int end = Math.min(to, start + Derivatives.BLOCK_ROWS);
            if (to - from == size()) {
                picked.addUp(packed, sums, start, end);
            } else {
                picked.addUp(packed, sums, places, start, end);
            }
            derivatives.unpack(sums, histogram);
        }
        return histogram;
    }
}
