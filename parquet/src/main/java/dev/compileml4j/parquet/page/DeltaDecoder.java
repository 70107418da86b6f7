package dev.compileml4j.parquet.page;

/** Integers as their differences, in blocks whose parts each pack them into as few bits as they need. */
final class DeltaDecoder {
    private static final int MAX_BLOCK_VALUES = 1 << 16;

    private final PageBytes bytes;
    private final int valuesPerPart;
    private final int[] partBits;
    private long valuesLeft;
    private long previous;
    private boolean started;
    private long leastDelta;
    private int nextPart;
    private int leftInPart;

    DeltaDecoder(PageBytes bytes) {
        long blockValues = bytes.varying();
        long parts = bytes.varying();
        valuesLeft = bytes.varying();
        if (parts < 1
                || parts > blockValues
                || blockValues > MAX_BLOCK_VALUES
                || blockValues % (parts * Byte.SIZE) != 0
                || valuesLeft < 0) {
            throw ParquetFault.damaged("a page of differences has an impossible header");
        }
        this.bytes = bytes;
        valuesPerPart = (int) (blockValues / parts);
        partBits = new int[(int) parts];
        nextPart = partBits.length;
        previous = signed(bytes.varying());
    }

    /** A decoder of the integers that the bytes start with. The bytes are left at what follows those. */
    static DeltaDecoder take(PageBytes bytes) {
        DeltaDecoder decoder = new DeltaDecoder(bytes.copy());
        DeltaDecoder walk = new DeltaDecoder(bytes);
        for (long left = walk.valuesLeft - 1; left > 0; left -= walk.valuesPerPart) {
            walk.startPart();
            bytes.take(walk.valuesPerPart / Byte.SIZE * walk.partBits[walk.nextPart - 1]);
        }
        return decoder;
    }

    private static long signed(long zigzag) {
        return zigzag >>> 1 ^ -(zigzag & 1);
    }

    /** Sums wrap around, so those of a column of 32 bits are right only in their lower half. */
    void read(long[] into, int from, int count) {
        valuesLeft -= count;
        if (valuesLeft < 0) {
            throw ParquetFault.damaged("a page has too few values");
        }
        int at = from;
        if (!started && count > 0) {
            started = true;
            into[at++] = previous;
        }
        while (at < from + count) {
            if (leftInPart == 0) {
                startPart();
            }
            int step = Math.min(leftInPart, from + count - at);
            bytes.unpack(into, at, step, partBits[nextPart - 1]);
            long value = previous;
            for (int end = at + step; at < end; at++) {
                value += leastDelta + into[at];
                into[at] = value;
            }
            previous = value;
            leftInPart -= step;
        }
    }

    private void startPart() {
        if (nextPart == partBits.length) {
            leastDelta = signed(bytes.varying());
            for (int part = 0; part < partBits.length; part++) {
                partBits[part] = bytes.unsignedByte();
            }
            nextPart = 0;
        }
        if (partBits[nextPart++] > Long.SIZE) {
            throw ParquetFault.damaged("a page has differences of more than 64 bits");
        }
        leftInPart = valuesPerPart;
    }
}
