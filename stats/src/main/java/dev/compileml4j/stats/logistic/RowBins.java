package dev.compileml4j.stats.logistic;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** A small integer for each row, in one byte where there are at most 256 of them, and otherwise in two. Immutable. */
public final class RowBins implements RowCells {
    private static final int BYTE_VALUES = 256;

    private final int cells;
    private final int firstRow;
    private final byte[] low;

    /** Empty if one byte is enough. */
    private final byte[] high;

    private RowBins(int cells, int firstRow, byte[] low) {
        if (cells > BYTE_VALUES * BYTE_VALUES) {
            throw new IllegalArgumentException("too many bins: " + cells);
        }
        this.cells = cells;
        this.firstRow = firstRow;
        this.low = low;
        high = new byte[isNarrow() ? 0 : low.length];
    }

    /** Asks for each row's bin once, in order. */
    public static RowBins of(int rows, int bins, IntUnaryOperator binOfRow) {
        return new RowBins(bins, 0, new byte[rows]).filled(binOfRow);
    }

    /** Takes over the bytes, which are unsigned. */
    public static RowBins of(byte[] binOfRow, int bins) {
        return new RowBins(bins, 0, binOfRow);
    }

    /** The rows from {@code from} up to {@code to}, in coarser cells. */
    RowBins regrouped(int[] cellOfBin, int coarseCells, int from, int to) {
        byte[] coarse = lowBytes(from, to);
        if (!isNarrow() || coarseCells > BYTE_VALUES) {
            return new RowBins(coarseCells, from, coarse).filled(row -> cellOfBin[at(row)]);
        }
        for (int at = 0; at < coarse.length; at++) {
            coarse[at] = (byte) cellOfBin[coarse[at] & 0xff];
        }
        return new RowBins(coarseCells, from, coarse);
    }

    /** The same rows in a grid that has a line for each of these bins. */
    RowBins crossed(RowBins across, int from, int to) {
        int width = across.cells;
        byte[] grid = lowBytes(from, to);
        if (cells * width > BYTE_VALUES) {
            return new RowBins(cells * width, from, grid).filled(row -> at(row) * width + across.at(row));
        }
        // With one index for both arrays, the compiler turns the loop into vector instructions.
        byte[] place = across.lowBytes(from, to);
        for (int at = 0; at < grid.length; at++) {
            grid[at] = (byte) (grid[at] * width + place[at]);
        }
        return new RowBins(cells * width, from, grid);
    }

    void copyLowBytes(int from, int to, byte[] into) {
        System.arraycopy(low, from - firstRow, into, 0, to - from);
    }

    private byte[] lowBytes(int from, int to) {
        return Arrays.copyOfRange(low, from - firstRow, to - firstRow);
    }

    private RowBins filled(IntUnaryOperator binOfRow) {
        for (int at = 0; at < low.length; at++) {
            int bin = binOfRow.applyAsInt(firstRow + at);
            low[at] = (byte) bin;
            if (!isNarrow()) {
                high[at] = (byte) (bin >>> Byte.SIZE);
            }
        }
        return this;
    }

    private boolean isNarrow() {
        return cells <= BYTE_VALUES;
    }

    @Override
    public int rows() {
        return low.length;
    }

    @Override
    public int cells() {
        return cells;
    }

    @Override
    public RowBins around(int row) {
        return this;
    }

    public int at(int row) {
        int lowBits = low[row - firstRow] & 0xff;
        return isNarrow() ? lowBits : ((high[row - firstRow] & 0xff) << Byte.SIZE) | lowBits;
    }

    /** Multiplies each row's value by the factor of its bin. */
    void multiply(double[] values, double[] factorOfBin, int from, int to) {
        if (isNarrow()) {
            byte[] bins = low;
            int shift = -firstRow;
            for (int row = from; row < to; row++) {
                values[row] *= factorOfBin[bins[row + shift] & 0xff];
            }
        } else {
            for (int row = from; row < to; row++) {
                values[row] *= factorOfBin[at(row)];
            }
        }
    }

    /** Adds each row's packed derivatives to the sum of its bin. */
    void addUp(double[] packed, long[] sumOfBin, int from, int to) {
        if (isNarrow()) {
            byte[] bins = low;
            int shift = -firstRow;
            for (int row = from; row < to; row++) {
                sumOfBin[bins[row + shift] & 0xff] += WholeDerivatives.unwrap(packed[row]);
            }
        } else {
            for (int row = from; row < to; row++) {
                sumOfBin[at(row)] += WholeDerivatives.unwrap(packed[row]);
            }
        }
    }

    /** The same for derivatives that are longs already. */
    void addUp(long[] packed, long[] sumOfBin, int from, int to) {
        if (isNarrow() && firstRow == 0) {
            byte[] bins = low;
            for (int row = from; row < to; row++) {
                sumOfBin[bins[row] & 0xff] += packed[row];
            }
        } else {
            for (int row = from; row < to; row++) {
                sumOfBin[at(row)] += packed[row];
            }
        }
    }

    /** The same for the rows listed in {@code rows[from..to)}. */
    void addUp(long[] packed, long[] sumOfBin, int[] rows, int from, int to) {
        if (isNarrow() && firstRow == 0) {
            byte[] bins = low;
            for (int at = from; at < to; at++) {
                sumOfBin[bins[rows[at]] & 0xff] += packed[rows[at]];
            }
        } else {
            for (int at = from; at < to; at++) {
                sumOfBin[at(rows[at])] += packed[rows[at]];
            }
        }
    }

    /** The bins of some rows, which are numbered anew from 0. */
    RowBins picked(int[] rows) {
        if (!isNarrow() || firstRow != 0) {
            return of(rows.length, cells, place -> at(rows[place]));
        }
        byte[] bins = low;
        byte[] picked = new byte[rows.length];
        for (int place = 0; place < picked.length; place++) {
            picked[place] = bins[rows[place]];
        }
        return of(picked, cells);
    }

    /**
     * Moves the rows that go left to the front of {@code rows[from..to)}, and keeps the order of each side.
     *
     * @param toLeft by bin, 1 if it goes left and otherwise 0
     * @param spare with room for the rows
     * @return where the others start
     */
    public int partition(int[] toLeft, int[] rows, int from, int to, int[] spare) {
        int left = from;
        for (int at = from; at < to; at++) {
            // Both places are written and one is kept, since a branch here could not be predicted.
            int row = rows[at];
            rows[left] = row;
            spare[at - left] = row;
            left += toLeft[at(row)];
        }
        System.arraycopy(spare, 0, rows, left, to - left);
        return left;
    }
}
