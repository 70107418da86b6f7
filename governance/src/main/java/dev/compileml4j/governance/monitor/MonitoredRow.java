package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.stats.read.RowOutcome;

/**
 * One decision that has some weight, from a table or a log. The arrays are by feature, and may be reused for the next row.
 *
 * @param halfMicro all 0 where a log has no contributions
 * @param values a category's code or its label's bucket, or a number; empty for a log
 * @param row its place in {@code cells}
 */
@SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
record MonitoredRow(
        long rawMicro,
        long latentInt,
        int band,
        int pdPpm,
        long[] halfMicro,
        double[] values,
        RowOutcome outcome,
        double weight,
        Records cells,
        int row) {}
