package dev.compileml4j.stats.logistic;

import dev.compileml4j.stats.sample.FoldPool;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds each row's leaf in a tree of up to 256 leaves. All rows start in leaf 0, and each split moves some rows of one leaf to
 * the next number. A long holds the bins or the leaves of eight rows, which are tested at once and without a branch.
 */
public final class LeafRouting {
    /** So many rows pass down the tree together, and stay in the processor's cache. */
    public static final int BLOCK_ROWS = 8192;

    private static final int MOST_LEAVES = 256;

    /** The test of a range needs a byte's top bit. With more bins, or no one range, each row's side is looked up first. */
    private static final int MOST_TESTED_BINS = 128;

    private static final long ONES = 0x0101010101010101L;
    private static final long TOP_BITS = ONES << 7;

    /** The rows of the leaf whose cell lies from {@code least} to {@code most} move on. */
    @SuppressWarnings("ArrayRecordComponent") // Splits are never compared.
    private record Split(int leaf, RowBins column, int[] sideOfBin, boolean bySide, int least, int most) {}

    private final List<Split> splits = new ArrayList<>();

    /**
     * Adds a split.
     *
     * @param stays by bin, 1 if its rows stay in the leaf and otherwise 0
     * @return the new leaf
     */
    public int split(int leaf, RowBins column, int[] stays) {
        if (splits.size() + 1 == MOST_LEAVES) {
            throw new IllegalStateException("too many leaves");
        }
        int[] moving =
                IntStream.range(0, stays.length).filter(bin -> stays[bin] == 0).toArray();
        boolean oneRange = moving.length > 0 && moving[moving.length - 1] - moving[0] == moving.length - 1;
        splits.add(
                oneRange && column.cells() <= MOST_TESTED_BINS
                        ? new Split(leaf, column, stays, false, moving[0], moving[moving.length - 1])
                        : new Split(leaf, column, stays, true, 0, 0));
        return splits.size();
    }

    public RowBins leafOfRow(int rows, FoldPool pool) {
        byte[] leafOfRow = new byte[rows];
        pool.each(
                IntStream.iterate(0, from -> from < rows, from -> from + BLOCK_ROWS)
                        .boxed()
                        .toList(),
                from -> {
                    int to = Math.min(rows, from + BLOCK_ROWS);
                    System.arraycopy(leaves(from, to), 0, leafOfRow, from, to - from);
                });
        return RowBins.of(leafOfRow, splits.size() + 1);
    }

    /** By row from {@code from} on, up to {@code to}, its leaf. A few bytes of no meaning may follow. */
    public byte[] leaves(int from, int to) {
        long[] leaves = new long[(to - from + Long.BYTES - 1) / Long.BYTES];
        long[] cells = new long[leaves.length];
        byte[] bytes = new byte[leaves.length * Long.BYTES];
        LongBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        for (int index = 0; index < splits.size(); index++) {
            Split split = splits.get(index);
            RowBins column = split.bySide ? split.column.regrouped(split.sideOfBin, 2, from, to) : split.column;
            column.copyLowBytes(from, to, bytes);
            words.get(0, cells);
            move(leaves, cells, split, index + 1);
        }
        words.put(0, leaves);
        return bytes;
    }

    /** A subtraction from a byte whose top bit is set leaves that bit set only if the rest was large enough. */
    private static void move(long[] leaves, long[] cells, Split split, int newLeaf) {
        long leaf = split.leaf * ONES;
        long least = split.least * ONES;
        long most = (split.most * ONES) | TOP_BITS;
        long change = (split.leaf ^ newLeaf) * ONES;
        for (int at = 0; at < leaves.length; at++) {
            long differs = leaves[at] ^ leaf;
            long inLeaf = (TOP_BITS - (differs & ~TOP_BITS)) & ~differs;
            long moves = inLeaf & ((cells[at] | TOP_BITS) - least) & (most - cells[at]) & TOP_BITS;
            leaves[at] ^= (moves | (moves - (moves >>> 7))) & change;
        }
    }
}
