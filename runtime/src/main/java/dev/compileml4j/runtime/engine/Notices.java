package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.Arrays;
import java.util.Objects;

/** Chooses and holds the notices of some rows, as "The notice" in {@code docs/policy.md} defines them. For one thread. */
public final class Notices {
    private static final int PRINCIPAL = PolicyRules.PRINCIPAL_REASONS;

    private static final int NONE = NoticeTables.NONE;

    private final NoticeTables tables;
    private final int[] counts;

    // Each row has as many places as a notice has ranks.
    private final int[] words;
    private final long[] sizes;

    public Notices(NoticeTables tables, int capacity) {
        this.tables = tables;
        this.counts = new int[capacity];
        this.words = new int[capacity * tables.ranks];
        this.sizes = new long[words.length];
    }

    /** Leaves these first rows without a notice. */
    void clear(int rows) {
        Arrays.fill(counts, 0, rows, 0);
    }

    /** Gives a row that is not approved its notice. */
    public void choose(int row, long[] halfMicro, double[] features) {
        int first = row * tables.ranks;
        int count = rank(first, 0, halfMicro, features);
        if (count == 0) {
            // The applicant is nowhere worse than the reference, so the reason is where they are least better.
            count = Math.min(1, rank(first, Long.MIN_VALUE, halfMicro, features));
        }
        if (count == 0) {
            put(first + count++, NoticeTables.LAST_RESORT, 0);
        }
        if (count == PRINCIPAL && tables.fifth != NONE) {
            count += addFifth(first, halfMicro, features);
        }
        counts[row] = count;
    }

    /** Stores the largest reasons whose sizes are over the bar, and returns how many. */
    private int rank(int first, long bar, long[] halfMicro, double[] features) {
        int count = 0;
        long weakest = bar;
        for (NoticeTables.Part[] reason : tables.parts) {
            long size = size(reason, halfMicro);
            int said = size > weakest ? leadingWords(reason, halfMicro, features) : NONE;
            if (said != NONE) {
                int at = first + (count < PRINCIPAL ? count++ : count - 1);
                for (; at > first && sizes[at - 1] < size; at--) {
                    put(at, words[at - 1], sizes[at - 1]);
                }
                put(at, said, size);
                weakest = count < PRINCIPAL ? bar : sizes[first + count - 1];
            }
        }
        return count;
    }

    /** For a caller that has ranked the reasons itself. */
    void add(int row, int said, long size) {
        put(row * tables.ranks + counts[row]++, said, size);
    }

    private int addFifth(int first, long[] halfMicro, double[] features) {
        NoticeTables.Part[] reason = tables.parts[tables.fifth];
        long size = size(reason, halfMicro);
        int said = size > 0 ? leadingWords(reason, halfMicro, features) : NONE;
        if (said == NONE) {
            return 0;
        }
        for (int rank = 0; rank < PRINCIPAL; rank++) {
            if (words[first + rank] == said) {
                return 0;
            }
        }
        put(first + PRINCIPAL, said, size);
        return 1;
    }

    private void put(int place, int said, long size) {
        words[place] = said;
        sizes[place] = size;
    }

    private static long size(NoticeTables.Part[] reason, long[] halfMicro) {
        long size = 0;
        for (NoticeTables.Part part : reason) {
            size += part.sizeHalfMicro(halfMicro);
        }
        return size;
    }

    /** Those of the largest part that is not silent, or none if all are. */
    static int leadingWords(NoticeTables.Part[] reason, long[] halfMicro, double[] features) {
        int leading = NONE;
        long largest = Long.MIN_VALUE;
        for (NoticeTables.Part part : reason) {
            long size = part.sizeHalfMicro(halfMicro);
            int said = size > largest ? part.wordsFor(features) : NONE;
            if (said != NONE) {
                leading = said;
                largest = size;
            }
        }
        return leading;
    }

    /** The number of reasons in a row's notice. */
    public int size(int row) {
        return counts[row];
    }

    public NoticeTables.Words words(int row, int rank) {
        return tables.words[words[place(row, rank)]];
    }

    public long halfMicro(int row, int rank) {
        return sizes[place(row, rank)];
    }

    public long impactInt(int row, int rank) {
        return tables.point.divRha(halfMicro(row, rank));
    }

    private int place(int row, int rank) {
        return row * tables.ranks + Objects.checkIndex(rank, counts[row]);
    }
}
