package dev.compileml4j.parquet.page;

import java.util.Arrays;

/** Small integers as runs of one value, mixed with runs of packed bits. Nulls and dictionary positions are stored so. */
final class RunDecoder {
    private static final int VALUES_PER_GROUP = 8;

    private final PageBytes bytes;
    private final int bits;
    private long left;
    private boolean packed;
    private long repeated;

    RunDecoder(PageBytes bytes, int bits) {
        if (bits > Integer.SIZE) {
            throw ParquetFault.damaged("a page has positions of " + bits + " bits");
        }
        this.bytes = bytes;
        this.bits = bits;
    }

    /** Passes over the next values if they plainly all are this one, and says whether it did. */
    boolean skipIfAll(long value, int count) {
        startRun();
        boolean all = !packed && repeated == value && left >= count;
        left -= all ? count : 0;
        return all;
    }

    void read(long[] into, int from, int count) {
        for (int done = 0; done < count; ) {
            startRun();
            int step = (int) Math.min(left, count - done);
            if (packed) {
                bytes.unpack(into, from + done, step, bits);
            } else {
                Arrays.fill(into, from + done, from + done + step, repeated);
            }
            left -= step;
            done += step;
        }
    }

    private void startRun() {
        while (left == 0) {
            long header = bytes.varying() & 0xffff_ffffL;
            packed = (header & 1) == 1;
            left = (header >>> 1) * (packed ? VALUES_PER_GROUP : 1);
            if (!packed) {
                repeated = Integer.toUnsignedLong(bytes.integer((bits + 7) / Byte.SIZE));
            }
        }
    }
}
