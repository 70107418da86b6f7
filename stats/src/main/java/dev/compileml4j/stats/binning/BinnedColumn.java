package dev.compileml4j.stats.binning;

import dev.compileml4j.stats.logistic.RowBins;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Folds;

/**
 * A column as small integers, made without looking at the target. The bins of its values come first. After them come the
 * bins held apart, for missing and special values, each of which may earn a flag.
 */
public sealed interface BinnedColumn permits NumberBins, CategoryBins {
    /** In fold order. */
    RowBins binOfRow();

    int valueBins();

    int bins();

    static BinnedColumn of(Column column, FoldedData data, BinningRules rules) {
        Folds folds = data.folds();
        if (column instanceof Column.Numbers numbers) {
            return data.fineBins(numbers, rules);
        }
        return column instanceof Column.Labels labels
                ? CategoryBins.of(labels, folds, rules.rejectMissing())
                : CategoryBins.of((Column.Codes) column, folds, rules.rejectMissing());
    }
}
