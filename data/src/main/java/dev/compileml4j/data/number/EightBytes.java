package dev.compileml4j.data.number;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Eight bytes as one long, with the first in the lowest place, so that arithmetic works on them all at once. */
public final class EightBytes {
    /** Times a byte, this is that byte in every place. */
    public static final long EACH = 0x0101010101010101L;

    public static final long TOP_BITS = EACH << 7;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private EightBytes() {}

    public static long at(byte[] bytes, int start) {
        return (long) LONGS.get(bytes, start);
    }

    public static void put(byte[] bytes, int start, long eight) {
        LONGS.set(bytes, start, eight);
    }
}
