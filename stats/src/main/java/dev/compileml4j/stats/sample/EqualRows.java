package dev.compileml4j.stats.sample;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/** Finds the rows that are equal in some columns, by a 64-bit hash. The order of the columns makes no difference. */
public final class EqualRows {
    private final List<Column> columns;
    private final long[] hashOfRow;

    public EqualRows(List<Column> columns, int rows) {
        this.columns = columns.stream().sorted(Column.BY_NAME).toList();
        hashOfRow = new long[rows];
        for (int column = 0; column < columns.size(); column++) {
            IntToLongFunction cells = cellHashes(column);
            Arrays.setAll(hashOfRow, row -> hashOfRow[row] + cells.applyAsLong(row));
        }
    }

    /** By row, the first row that is equal to it. */
    public int[] firstOfRow() {
        return firstOf(hashOfRow);
    }

    /** The same, as if one of the columns were not there. */
    public int[] firstOfRowWithout(Column column) {
        IntToLongFunction cells =
                cellHashes(columns.stream().map(Column::name).toList().indexOf(column.name()));
        long[] others = new long[hashOfRow.length];
        Arrays.setAll(others, row -> hashOfRow[row] - cells.applyAsLong(row));
        return firstOf(others);
    }

    /**
     * For each of some rows, the logarithm of the chance that another record would equal it if the columns were
     * independent.
     *
     * @param records by row, how many it stands for
     * @param equalRecords by row asked for, the records that are equal to it, of which only one counts
     */
    double[] logChances(int[] rows, double[] records, double[] equalRecords) {
        double all = Arrays.stream(records).reduce(0, Double::sum);
        // Values that share a slot only seem commoner than they are, which errs on the side of coincidence.
        double[] recordsOfSlot = new double[Integer.highestOneBit(Math.min(records.length, 1 << 20)) * 8];
        int mask = recordsOfSlot.length - 1;
        double[] logChances = new double[rows.length];
        for (int column = 0; column < columns.size() && rows.length > 0; column++) {
            IntToLongFunction cells = cellHashes(column);
            Arrays.fill(recordsOfSlot, 0);
            for (int row = 0; row < records.length; row++) {
                recordsOfSlot[(int) cells.applyAsLong(row) & mask] += records[row];
            }
            for (int at = 0; at < rows.length; at++) {
                double alike = recordsOfSlot[(int) cells.applyAsLong(rows[at]) & mask];
                double others = equalRecords[at] - 1;
                logChances[at] += StrictMath.log(Math.max(1, alike - others) / (all - others));
            }
        }
        return logChances;
    }

    private IntToLongFunction cellHashes(int index) {
        long salt = mix(index + 1L);
        Column column = columns.get(index);
        if (column instanceof Column.Labels labels) {
            return row -> mix(salt + labels.labelOfRow()[row]);
        }
        double[] values = Column.numbersOf(column).toArray();
        return row -> mix(salt + Double.doubleToLongBits(values[row] + 0.0));
    }

    /** The finaliser of SplitMix64. */
    private static long mix(long bits) {
        long mixed = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }

    private static int[] firstOf(long[] hashes) {
        // The hashes are well mixed, so their last bits spread them over the slots. A slot holds a row's number plus 1.
        int[] slots = new int[Integer.highestOneBit(hashes.length + 1) * 4];
        int mask = slots.length - 1;
        int[] first = new int[hashes.length];
        for (int row = 0; row < first.length; row++) {
            int at = (int) hashes[row] & mask;
            while (slots[at] != 0 && hashes[slots[at] - 1] != hashes[row]) {
                at = (at + 1) & mask;
            }
            slots[at] = slots[at] == 0 ? row + 1 : slots[at];
            first[row] = slots[at] - 1;
        }
        return first;
    }
}
