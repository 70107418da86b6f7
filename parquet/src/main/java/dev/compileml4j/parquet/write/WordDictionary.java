package dev.compileml4j.parquet.write;

import java.util.Arrays;

/** Numbers the distinct words of a column in the order in which they first appear. One serves column after column. */
final class WordDictionary {
    private static final int SLOT_BITS = 16;
    private static final int MAX_SIZE = 1 << (SLOT_BITS - 2);
    private static final long MIXER = 0x9e37_79b9_7f4a_7c15L;

    /** A word's position plus one, or 0 where the slot is free. */
    private final short[] slots = new short[1 << SLOT_BITS];

    private final long[] distinct = new long[MAX_SIZE];
    private int size;

    /** Puts each word's position into {@code positions}, or gives up and returns false if too few words repeat. */
    boolean build(long[] words, int count, int[] positions) {
        int limit = Math.min(MAX_SIZE, count / 2);
        Arrays.fill(slots, (short) 0);
        size = 0;
        for (int at = 0; at < count; at++) {
            long word = words[at];
            int slot = (int) ((word * MIXER) >>> (Long.SIZE - SLOT_BITS));
            while (slots[slot] != 0 && distinct[slots[slot] - 1] != word) {
                slot = (slot + 1) & (slots.length - 1);
            }
            if (slots[slot] == 0) {
                if (size == limit) {
                    return false;
                }
                distinct[size++] = word;
                slots[slot] = (short) size;
            }
            positions[at] = slots[slot] - 1;
        }
        return true;
    }

    int size() {
        return size;
    }

    /** The array itself, in the order of the positions. */
    long[] words() {
        return distinct;
    }
}
