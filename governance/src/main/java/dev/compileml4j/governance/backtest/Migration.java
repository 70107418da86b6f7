package dev.compileml4j.governance.backtest;

import dev.compileml4j.stats.grades.MigrationMatrix;
import dev.compileml4j.stats.inference.WeightSum;
import java.util.List;

/**
 * The customers of two dates, joined.
 *
 * @param defaulted by grade at the start, those who defaulted in the period, whatever became of them
 * @param left likewise, the others who are not in the later table
 * @param newcomers the later table's customers who were not there at the start
 */
public record Migration(MigrationMatrix matrix, List<WeightSum> defaulted, List<WeightSum> left, long newcomers) {
    public Migration {
        defaulted = List.copyOf(defaulted);
        left = List.copyOf(left);
    }
}
