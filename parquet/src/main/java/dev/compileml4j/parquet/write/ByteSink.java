package dev.compileml4j.parquet.write;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The bytes of a page as it is encoded. Integers go lowest byte first. */
final class ByteSink {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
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
        LONGS.set(bytes, size, value);
        size += width;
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
        byte[] into = bytes;
        int at = size;
        long waiting = 0;
        int waitingBits = 0;
        for (int i = from; i < to; i++) {
            waiting |= (long) values[i] << waitingBits;
            waitingBits += bits;
            LONGS.set(into, at, waiting);
            at += waitingBits >>> 3;
            waiting >>>= waitingBits & ~7;
            waitingBits &= 7;
        }
        Arrays.fill(into, Math.min(end, waitingBits > 0 ? at + 1 : at), end, (byte) 0);
        size = end;
    }

    /** The same, with each long run of one value as its length. */
    void runs(int[] values, int count, int bits) {
        int written = 0;
        int at = 0;
        while (at < count) {
            int end = at + 1;
            while (end < count && values[end] == values[at]) {
                end++;
            }
            if (end - at >= SHORTEST_RUN) {
                packedRuns(values, written, at, bits);
                varying((end - at) << 1);
                word(values[at], (bits + 7) / Byte.SIZE);
                written = end;
                at = end;
            } else {
                at += VALUES_PER_GROUP;
            }
        }
        packedRuns(values, written, count, bits);
    }

    private void packedRuns(int[] values, int from, int to, int bits) {
        for (int start = from; start < to; start += MAX_PACKED_VALUES) {
            int end = Math.min(to, start + MAX_PACKED_VALUES);
            varying((end - start + VALUES_PER_GROUP - 1) / VALUES_PER_GROUP << 1 | 1);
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
            bytes[start + at] = (byte) (length >>> at * Byte.SIZE);
        }
    }
}
