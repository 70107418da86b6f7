package dev.compileml4j.data.text;

import dev.compileml4j.data.block.TextCells;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the records so far look like. It sees all of the first ones and a sample of the rest, since reading every
 * figure twice would slow a large file.
 */
final class RecordProfile {
    private static final int ALL_UP_TO = 2_000;

    /** A prime, so that it keeps step with no pattern in the rows. */
    private static final int THEN_ONE_IN = 251;

    private final List<ColumnProfile> columns;
    private long records;

    RecordProfile(int columns) {
        this.columns = Stream.generate(ColumnProfile::new).limit(columns).toList();
    }

    /** Takes a record. One that is not whole is only counted. */
    void add(TextCells rows, int row, boolean whole) {
        records++;
        if (whole && (records <= ALL_UP_TO || records % THEN_ONE_IN == 0)) {
            for (int column = 0; column < columns.size(); column++) {
                columns.get(column).add(rows, rows.cell(row, column), records <= ALL_UP_TO ? 1 : THEN_ONE_IN);
            }
        }
    }

    /** Whether some records were passed over, so that the sums are estimates. */
    boolean isSampled() {
        return records > ALL_UP_TO;
    }

    long records() {
        return records;
    }

    List<ColumnProfile> columns() {
        return columns;
    }
}
