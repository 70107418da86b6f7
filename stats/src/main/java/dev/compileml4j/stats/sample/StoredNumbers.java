package dev.compileml4j.stats.sample;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A number for each row, held without loss in 1 to 8 bytes, and perhaps on disk. Immutable and thread-safe.
 *
 * <p>Work on one column at a time with {@link #toArray}, keep only what is made of it, such as bins, and let the array go. Work
 * on many columns at once with {@link #copy}, a block of rows at a time. A table's doubles need not fit the heap together.
 */
public final class StoredNumbers {
    /** So many rows are packed together. */
    static final int CHUNK_ROWS = 2048;

    private record Chunk(PackedNumbers packing, ColumnStore.Piece bytes) {}

    private final ColumnStore store;
    private final List<Chunk> chunks;
    private final int rows;

    private StoredNumbers(ColumnStore store, List<Chunk> chunks, int rows) {
        this.store = store;
        this.chunks = chunks;
        this.rows = rows;
    }

    /** A copy of the values, in the heap. */
    public static StoredNumbers of(double[] values) {
        return of(values, ColumnStore.inHeap());
    }

    public static StoredNumbers of(double[] values, ColumnStore store) {
        Builder builder = new Builder(store);
        for (double value : values) {
            builder.add(value);
        }
        return builder.build();
    }

    public int rows() {
        return rows;
    }

    /** This may read the disk, so it is for a few rows, and not for a loop over them all. */
    public double get(int row) {
        double[] one = new double[1];
        copy(row, row + 1, one);
        return one[0];
    }

    /** A new array, which the caller may change. */
    public double[] toArray() {
        double[] values = new double[rows];
        copy(0, rows, values);
        return values;
    }

    /** Reads no further than the stream is followed. */
    public DoubleStream stream() {
        return IntStream.range(0, chunks.size()).boxed().flatMapToDouble(chunk -> {
            int from = chunk * CHUNK_ROWS;
            double[] values = new double[Math.min(CHUNK_ROWS, rows - from)];
            copy(from, from + values.length, values);
            return Arrays.stream(values);
        });
    }

    /** Puts rows {@code from} up to but excluding {@code to} at the start of an array. */
    public void copy(int from, int to, double[] into) {
        Objects.checkFromToIndex(from, to, rows);
        for (int row = from; row < to; ) {
            Chunk chunk = chunks.get(row / CHUNK_ROWS);
            int first = row % CHUNK_ROWS;
            int count = Math.min(to - row, CHUNK_ROWS - first);
            int width = chunk.packing().width();
            chunk.packing().read(chunk.bytes().read(first * width, count * width), into, row - from);
            row += count;
        }
    }

    /** Other values, kept in the same store as these. */
    public StoredNumbers replacedBy(double[] values) {
        return of(values, store);
    }

    /** Takes the rows in order, and never holds more than one chunk of them as doubles. Not thread-safe. */
    public static final class Builder {
        private final ColumnStore store;
        private final List<Chunk> chunks = new ArrayList<>();
        private double[] waiting = new double[16];
        private int waitingRows;
        private int rows;

        public Builder(ColumnStore store) {
            this.store = store;
        }

        public void add(double value) {
            if (waitingRows == CHUNK_ROWS) {
                pack();
            } else if (waitingRows == waiting.length) {
                waiting = Arrays.copyOf(waiting, 2 * waitingRows);
            }
            waiting[waitingRows++] = value;
            rows++;
        }

        public int rows() {
            return rows;
        }

        /** Nothing may be added afterwards. To call it again costs nothing. */
        public StoredNumbers build() {
            if (waitingRows > 0) {
                pack();
                waiting = new double[0];
            }
            return new StoredNumbers(store, chunks, rows);
        }

        private void pack() {
            PackedNumbers packing = PackedNumbers.fitting(waiting, waitingRows);
            chunks.add(new Chunk(packing, store.add(packing.write(waiting, waitingRows))));
            waitingRows = 0;
        }
    }
}
