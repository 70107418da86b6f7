package dev.compileml4j.compiler.learn;

/**
 * A column as small integers, made without looking at the target. The bins of its values come first. After them come the
 * bins held apart, for missing and special values, each of which may earn a flag.
 */
sealed interface BinnedColumn permits NumberBins, CategoryBins {
    /** In fold order. */
    char[] binOfRow();

    int valueBins();

    int bins();

    static BinnedColumn of(Column column, Folds folds, LearnOptions options) {
        if (column instanceof Column.Numbers numbers) {
            return new NumberBins(numbers, folds, options);
        }
        return column instanceof Column.Labels labels
                ? CategoryBins.of(labels, folds, options.rejectMissing())
                : CategoryBins.of((Column.Codes) column, folds, options.rejectMissing());
    }
}
