package dev.compileml4j.stats.ranking;

import java.util.Arrays;

/**
 * The distinct values of some rows, and each row's index among them. It takes time in proportion to the rows, and is several
 * times faster than sorting the values and then asking {@link DistinctValues#indexOf} for each row.
 */
public final class RankedRows {
    /** The rank of a row whose value is NaN. */
    public static final int NONE = -1;

    /** Most columns have no more values than this. Looking each row up among them is then quicker than sorting the rows. */
    private static final int FEW_VALUES = 1 << 14;

    private final DistinctValues distinct;
    private final int[] rankOfRow;

    /** To leave a row out, give it NaN. */
    public RankedRows(double[] values) {
        rankOfRow = new int[values.length];
        double[] met = new double[Math.min(FEW_VALUES, values.length)];
        int few = numberAsMet(values, met, rankOfRow);
        double[] ascending;
        if (few == NONE) {
            ascending = rank(values, rankOfRow);
        } else {
            int[] rankOfMet = new int[few];
            ascending = rank(Arrays.copyOf(met, few), rankOfMet);
            renumber(rankOfRow, rankOfMet);
        }
        distinct = new DistinctValues(ascending, rowsBelow(rankOfRow, ascending.length));
    }

    /**
     * Of scores, which every row must have.
     *
     * @throws IllegalArgumentException if one is NaN
     */
    public static RankedRows ofAll(double[] scores) {
        RankedRows ranked = new RankedRows(scores);
        if (ranked.distinct.allRows() < scores.length) {
            throw new IllegalArgumentException("NaN has no rank");
        }
        return ranked;
    }

    /** Lists the values as they are met, and gives each row its value's place. Says how many they are, or NONE if too many. */
    private static int numberAsMet(double[] values, double[] met, int[] placeOfRow) {
        // A slot holds a place plus 1, and at least half of them stay empty.
        char[] slots = new char[4 * Integer.highestOneBit(met.length + 1)];
        int mask = slots.length - 1;
        int count = 0;
        for (int row = 0; row < values.length; row++) {
            double value = values[row] + 0.0;
            if (Double.isNaN(value)) {
                placeOfRow[row] = NONE;
                continue;
            }
            long bits = Double.doubleToRawLongBits(value);
            int slot = (int) (((bits ^ (bits >>> 32)) * 0x9e3779b97f4a7c15L) >>> 48) & mask;
            while (slots[slot] != 0 && met[slots[slot] - 1] != value) {
                slot = (slot + 1) & mask;
            }
            if (slots[slot] == 0) {
                if (count == met.length) {
                    return NONE;
                }
                met[count++] = value;
                slots[slot] = (char) count;
            }
            placeOfRow[row] = slots[slot] - 1;
        }
        return count;
    }

    /** Fills in the ranks, and gives the distinct values. */
    private static double[] rank(double[] values, int[] rankOfRow) {
        int[] order = RadixOrder.of(values);
        Arrays.fill(rankOfRow, NONE);
        double[] ascending = new double[order.length];
        int size = 0;
        for (int row : order) {
            if (size == 0 || values[row] != ascending[size - 1]) {
                ascending[size++] = values[row] + 0.0;
            }
            rankOfRow[row] = size - 1;
        }
        return size == ascending.length ? ascending : Arrays.copyOf(ascending, size);
    }

    private static void renumber(int[] ofRow, int[] newNumber) {
        for (int row = 0; row < ofRow.length; row++) {
            ofRow[row] = ofRow[row] == NONE ? NONE : newNumber[ofRow[row]];
        }
    }

    private static int[] rowsBelow(int[] rankOfRow, int ranks) {
        int[] below = new int[ranks + 1];
        for (int rank : rankOfRow) {
            below[rank + 1]++;
        }
        // That first entry counted the rows without a rank.
        below[0] = 0;
        for (int rank = 0; rank < ranks; rank++) {
            below[rank + 1] += below[rank];
        }
        return below;
    }

    public DistinctValues distinct() {
        return distinct;
    }

    /** The index of a row's value among the distinct ones, or {@link #NONE}. */
    public int rank(int row) {
        return rankOfRow[row];
    }

    /** The greatest amount of a row that has a rank, or 0. */
    public double greatest(double[] amountOfRow) {
        double greatest = 0;
        for (int row = 0; row < rankOfRow.length; row++) {
            if (amountOfRow[row] > greatest && rankOfRow[row] != NONE) {
                greatest = amountOfRow[row];
            }
        }
        return greatest;
    }

    /** By distinct value, the sum of its rows' amounts, added in the order of the rows. */
    public double[] sums(double[] amountOfRow) {
        double[] sums = new double[distinct.size()];
        for (int row = 0; row < rankOfRow.length; row++) {
            if (rankOfRow[row] != NONE) {
                sums[rankOfRow[row]] += amountOfRow[row];
            }
        }
        return sums;
    }
}
