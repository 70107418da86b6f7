package dev.compileml4j.parquet.column;

/**
 * One column of consecutive rows, as Parquet stores it. Each row has a word: an integer, the bits of a float or a double,
 * 0 or 1 for a boolean, or the position of its bytes among the entries. The arrays are shared, and are never changed.
 */
public final class StoredValues {
    private static final StoredBytes[] NO_ENTRIES = {};

    private final long[] words;
    private final boolean[] nulls;
    private final StoredBytes[] entries;

    /** Takes over the arrays. {@code nulls} may be empty if no row is null. */
    public StoredValues(long[] words, boolean[] nulls, StoredBytes[] entries) {
        this.words = words;
        this.nulls = nulls;
        this.entries = entries;
    }

    /** For a type that is not stored as bytes. */
    public StoredValues(long[] words, boolean[] nulls) {
        this(words, nulls, NO_ENTRIES);
    }

    public boolean isNull(int row) {
        return nulls.length > 0 && nulls[row];
    }

    /** The array itself, for loops over many rows. */
    public long[] words() {
        return words;
    }

    /** The array itself, which may be empty if no row is null. */
    public boolean[] nulls() {
        return nulls;
    }

    /** That of a null means nothing. */
    public long word(int row) {
        return words[row];
    }

    /** Of a row that is not null, in a type that is stored as bytes. */
    public StoredBytes entry(int row) {
        return entryAt((int) words[row]);
    }

    /** The entry at the position that a row's word gives. */
    public StoredBytes entryAt(int position) {
        return entries[position];
    }

    /** Every row's position is below this. */
    public int entryCount() {
        return entries.length;
    }

    /** The values of these rows alone. */
    public StoredValues select(int[] rows) {
        long[] selected = new long[rows.length];
        boolean[] selectedNulls = new boolean[nulls.length == 0 ? 0 : rows.length];
        for (int at = 0; at < rows.length; at++) {
            selected[at] = words[rows[at]];
        }
        for (int at = 0; at < selectedNulls.length; at++) {
            selectedNulls[at] = nulls[rows[at]];
        }
        return new StoredValues(selected, selectedNulls, entries);
    }
}
