package dev.compileml4j.parquet.page;

import dev.compileml4j.data.number.EightBytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads part of an unpacked page from its start to its end, and refuses to go beyond that. The page is in memory, or else
 * in a {@link PageSpill}, from which it comes a window at a time.
 */
final class PageBytes {
    /** An array of a page has this many bytes to spare, so that the last values too can be read eight bytes at once. */
    static final int SPARE_BYTES = 16;

    static final int MAX_VALUE_BYTES = 2_000_000;

    /** Eight bytes hold this many bits from any bit of the first on. */
    private static final int SURE_BITS = 57;

    private static final int WINDOW_BYTES = 1 << 14;

    private final @Nullable PageSpill spill;

    /** Where the bytes end: in the array, or in the spill if there is one. */
    private final long end;

    private byte[] window;
    private long windowStart;
    private int at;
    private int filled;

    /** The bits of the next byte that {@link #unpack} has taken already. */
    private int bitsTaken;

    PageBytes(byte[] page, int from, int to) {
        spill = null;
        end = to;
        window = page;
        at = from;
        filled = to;
    }

    PageBytes(PageSpill spill, long from, long to) {
        this.spill = spill;
        end = to;
        window = new byte[SPARE_BYTES];
        windowStart = from;
    }

    int remaining() {
        return (int) (end - windowStart - at);
    }

    /** Another reader, of the bytes that are left to this one. */
    PageBytes copy() {
        return ahead(remaining());
    }

    /** Another reader, of the next bytes, which this one then passes over. */
    PageBytes take(int length) {
        requireLeft(length);
        PageBytes taken = ahead(length);
        if (length <= filled - at) {
            at += length;
        } else {
            windowStart += (long) at + length;
            at = 0;
            filled = 0;
        }
        return taken;
    }

    private PageBytes ahead(int length) {
        return spill == null
                ? new PageBytes(window, at, at + length)
                : new PageBytes(spill, windowStart + at, windowStart + at + length);
    }

    private void requireLeft(long length) {
        if (length < 0 || length > remaining()) {
            throw ParquetFault.damaged("a page ends before its values do");
        }
    }

    private void need(long length) {
        if (length > filled - at) {
            refill(length);
        }
    }

    private void refill(long length) {
        requireLeft(length);
        if (spill != null) {
            filled = (int) Math.min(remaining(), Math.max(length, WINDOW_BYTES));
            windowStart += at;
            at = 0;
            if (window.length < filled + SPARE_BYTES) {
                window = new byte[filled + SPARE_BYTES];
            }
            spill.read(windowStart, window, filled);
        }
    }

    int unsignedByte() {
        need(1);
        return window[at++] & 0xff;
    }

    /** An integer of up to four bytes, lowest first. */
    int integer(int bytes) {
        need(bytes);
        long word = EightBytes.at(window, at);
        at += bytes;
        return (int) (word & ((1L << (bytes * Byte.SIZE)) - 1));
    }

    /** Seven bits a byte, lowest first. */
    long varying() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = unsignedByte();
            value |= (long) (next & 0x7f) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw ParquetFault.damaged("a number in a page has no end");
    }

    byte[] bytes(int length) {
        requireLeft(length);
        requireShort(length);
        need(length);
        at += length;
        return Arrays.copyOfRange(window, at - length, at);
    }

    static void requireShort(long valueBytes) {
        if (valueBytes > MAX_VALUE_BYTES) {
            throw ParquetFault.pastLimit("a cell", MAX_VALUE_BYTES, "bytes", "Shorten it, or remove the column");
        }
    }

    /** Signed words of four or eight bytes each. */
    void words(long[] into, int from, int count, int width) {
        need((long) count * width);
        byte[] bytes = window;
        int start = at;
        int unused = Long.SIZE - width * Byte.SIZE;
        for (int i = 0; i < count; i++) {
            into[from + i] = EightBytes.at(bytes, start + i * width) << unused >> unused;
        }
        at += count * width;
    }

    /** Unsigned values of up to 64 bits each, packed from the lowest bit on. The next call may start within a byte. */
    void unpack(long[] into, int from, int count, int bits) {
        int lastBit = bitsTaken + count * bits;
        need((lastBit + 7) >>> 3);
        if (bits <= SURE_BITS) {
            unpackNarrow(into, from, from + count, bits);
        } else {
            unpackWide(into, from, from + count, bits);
        }
        at += lastBit >>> 3;
        bitsTaken = lastBit & 7;
    }

    /** One read gives several values. */
    private void unpackNarrow(long[] into, int from, int to, int bits) {
        long mask = (1L << bits) - 1;
        long waiting = 0;
        int waitingBits = 0;
        int nextBit = bitsTaken;
        for (int i = from; i < to; i++) {
            if (waitingBits < bits) {
                waiting = EightBytes.at(window, at + (nextBit >>> 3)) >>> (nextBit & 7);
                waitingBits = SURE_BITS;
            }
            into[i] = waiting & mask;
            waiting >>>= bits;
            waitingBits -= bits;
            nextBit += bits;
        }
    }

    /** A value may reach into a ninth byte. */
    private void unpackWide(long[] into, int from, int to, int bits) {
        long mask = -1L >>> (Long.SIZE - bits);
        for (int i = from, bit = bitsTaken; i < to; i++, bit += bits) {
            long low = EightBytes.at(window, at + (bit >>> 3)) >>> (bit & 7);
            long high = (long) window[at + (bit >>> 3) + Long.BYTES] << 1 << (Long.SIZE - 1 - (bit & 7));
            into[i] = (low | high) & mask;
        }
    }
}
