package dev.compileml4j.stats.sample;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * How a run of numbers is written in few bytes, so that each comes back with the same bits. Numbers with few decimals, such as
 * counts and money, are whole steps from an origin, and step 0 is NaN. Any others stay doubles.
 *
 * @param width the bytes of each number: 1, 2 or 4 for steps, and 8 for doubles
 * @param stepsPerUnit a power of ten
 * @param origin in steps
 */
record PackedNumbers(int width, double stepsPerUnit, double origin) {
    private static final PackedNumbers DOUBLES = new PackedNumbers(Double.BYTES, 1, 0);
    private static final double MOST_STEPS_PER_UNIT = 1e9;

    /** Whole numbers up to this size add up exactly. */
    private static final double MOST_STEPS = 0x1p52;

    /** The narrowest way to write the first so many values. */
    static PackedNumbers fitting(double[] values, int count) {
        double stepsPerUnit = 1;
        while (!areWholeSteps(values, count, stepsPerUnit)) {
            stepsPerUnit *= 10;
            if (stepsPerUnit > MOST_STEPS_PER_UNIT) {
                return DOUBLES;
            }
        }
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;
        for (int at = 0; at < count; at++) {
            least = values[at] < least ? values[at] : least;
            most = values[at] > most ? values[at] : most;
        }
        double origin = least > most ? 0 : Math.rint(least * stepsPerUnit) - 1;
        double steps = Math.rint(most * stepsPerUnit) - origin;
        if (steps > Integer.MAX_VALUE) {
            return DOUBLES;
        }
        return new PackedNumbers(steps <= 0xff ? 1 : steps <= 0xffff ? 2 : 4, stepsPerUnit, origin);
    }

    private static boolean areWholeSteps(double[] values, int count, double stepsPerUnit) {
        for (int at = 0; at < count; at++) {
            double steps = Math.rint(values[at] * stepsPerUnit) + 0.0;
            // Bits are compared, since -0 would come back as 0.
            boolean exact = Math.abs(steps) <= MOST_STEPS
                    && Double.doubleToRawLongBits(steps / stepsPerUnit) == Double.doubleToRawLongBits(values[at]);
            if (!exact && !Double.isNaN(values[at])) {
                return false;
            }
        }
        return true;
    }

    byte[] write(double[] values, int count) {
        ByteBuffer bytes = ByteBuffer.allocate(count * width).order(ByteOrder.LITTLE_ENDIAN);
        if (width == Double.BYTES) {
            bytes.asDoubleBuffer().put(values, 0, count);
            return bytes.array();
        }
        for (int at = 0; at < count; at++) {
            int step = Double.isNaN(values[at]) ? 0 : (int) (Math.rint(values[at] * stepsPerUnit) - origin);
            switch (width) {
                case 1 -> bytes.put(at, (byte) step);
                case 2 -> bytes.putChar(2 * at, (char) step);
                default -> bytes.putInt(4 * at, step);
            }
        }
        return bytes.array();
    }

    /** Reads all that remain of the bytes. */
    void read(ByteBuffer written, double[] into, int offset) {
        ByteBuffer bytes = written.slice().order(ByteOrder.LITTLE_ENDIAN);
        int count = bytes.remaining() / width;
        if (width == Double.BYTES) {
            bytes.asDoubleBuffer().get(into, offset, count);
            return;
        }
        for (int at = 0; at < count; at++) {
            int step = width == 1 ? bytes.get(at) & 0xff : width == 2 ? bytes.getChar(2 * at) : bytes.getInt(4 * at);
            into[offset + at] = step == 0 ? Double.NaN : (origin + step) / stepsPerUnit;
        }
    }
}
