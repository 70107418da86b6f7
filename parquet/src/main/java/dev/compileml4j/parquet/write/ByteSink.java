package dev.compileml4j.parquet.write;

import dev.compileml4j.data.number.EightBytes;
import java.util.Arrays;

/** The bytes of a page as it is encoded. Integers go lowest byte first. */
final class ByteSink {
    private static final int VALUES_PER_GROUP = 8;

    /** Writers keep the header of a packed run to one byte. */
    private static final int MAX_PACKED_VALUES = 63 * VALUES_PER_GROUP;

    private static final int SHORTEST_RUN = 24;

    private byte[] bytes = new byte[1 << 12];
    private int size;

    byte[] array() {
        return bytes;
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    /** Leaves a word to spare, since even the last byte may be written as the start of one. */
    private void reserve(int more) {
        int needed = size + more + Long.BYTES;
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(needed, bytes.length + bytes.length / 2));
        }
    }

    /** The lowest bytes of a word. */
    void word(long value, int width) {
        reserve(width);
        EightBytes.put(bytes, size, value);
        size += width;
    }

    /** The same for the first values of an array. */
    void words(long[] values, int count, int width) {
        reserve(count * width);
        for (int i = 0; i < count; i++) {
            EightBytes.put(bytes, size + i * width, values[i]);
        }
        size += count * width;
    }

    void bytes(byte[] more) {
        reserve(more.length);
        System.arraycopy(more, 0, bytes, size, more.length);
        size += more.length;
    }

    private void varying(int value) {
        int left = value;
        for (; left >= 0x80; left >>>= 7) {
            word(left | 0x80, 1);
        }
        word(left, 1);
    }

    /** Values of a few bits each, from the lowest bit on, filled up with zeros to a whole number of groups. */
    void packed(int[] values, int from, int to, int bits) {
        int end = size + Math.floorDiv(to - from + VALUES_PER_GROUP - 1, VALUES_PER_GROUP) * bits;
        reserve(end - size);
        int at = size;
        long waiting = 0;
        int waitingBits = 0;
        for (int i = from; i < to; i++) {
            long value = values[i];
            waiting |= value << waitingBits;
            waitingBits += bits;
            if (waitingBits >= Long.SIZE) {
                EightBytes.put(bytes, at, waiting);
                at += Long.BYTES;
                waitingBits -= Long.SIZE;
                waiting = value >>> (bits - waitingBits);
            }
        }
        EightBytes.put(bytes, at, waiting);
        Arrays.fill(bytes, Math.min(end, at + Long.BYTES), end, (byte) 0);
        size = end;
    }

    /** The same, with each long run of one value as its length. */
    void runs(int[] values, int count, int bits) {
        int written = 0;
        while (written < count) {
            int start = nextRun(values, written, count);
            packedRuns(values, written, start, bits);
            written = start < count ? endOfRun(values, start, count) : count;
            run(start < count ? values[start] : 0, written - start, bits);
        }
    }

    /** Only whole groups can be packed before a run. Returns {@code to} if there is none. */
    private static int nextRun(int[] values, int from, int to) {
        for (int at = from; at + SHORTEST_RUN <= to; at += VALUES_PER_GROUP) {
            int last = at + SHORTEST_RUN - 1;
            if (values[at] == values[last] && Arrays.equals(values, at, last, values, at + 1, last + 1)) {
                return at;
            }
        }
        return to;
    }

    private static int endOfRun(int[] values, int start, int to) {
        int alike = Arrays.mismatch(values, start, to - 1, values, start + 1, to);
        return alike < 0 ? to : start + alike + 1;
    }

    private void run(int value, int length, int bits) {
        if (length > 0) {
            varying(length << 1);
            word(value, (bits + 7) / Byte.SIZE);
        }
    }

    private void packedRuns(int[] values, int from, int to, int bits) {
        for (int start = from; start < to; start += MAX_PACKED_VALUES) {
            int end = Math.min(to, start + MAX_PACKED_VALUES);
            varying(((end - start + VALUES_PER_GROUP - 1) / VALUES_PER_GROUP) << 1 | 1);
            packed(values, start, end, bits);
        }
    }

    /** Such runs after their length in bytes, as a page's levels are stored. */
    void levels(int[] levels, int count, int bits) {
        int start = size;
        word(0, Integer.BYTES);
        runs(levels, count, bits);
        int length = size - start - Integer.BYTES;
        for (int at = 0; at < Integer.BYTES; at++) {
            bytes[start + at] = (byte) (length >>> (at * Byte.SIZE));
        }
    }
}
