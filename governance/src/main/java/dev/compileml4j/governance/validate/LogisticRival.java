package dev.compileml4j.governance.validate;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.stats.binning.FoldedData;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Dataset;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.yardstick.YardstickModels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A weight-of-evidence logistic model, cross-validated on the table: the benchmark of check 10 where no champion is given. */
final class LogisticRival {
    /** The model is fitted in memory. A larger table is thinned evenly to this many values. */
    private static final int MOST_VALUES = 25_000_000;

    private static final int MOST_ROWS = 1_000_000;

    /** With fewer of either outcome, five folds say nothing. */
    private static final int LEAST_OF_EACH = 10;

    private LogisticRival() {}

    /** Empty, with a finding that says why, if no model can be fitted. */
    static Optional<GiniGap> compare(ValidationRows table, long seed, CheckResult.Builder evidence) {
        int width = table.content.features().count() + table.unused.count();
        if (width == 0) {
            evidence.finding("There is no column to fit a logistic model to.");
            return Optional.empty();
        }
        int[] known = table.rowsWithOutcome().toArray();
        int wanted = Math.min(known.length, Math.min(MOST_ROWS, MOST_VALUES / width));
        int[] rows = IntStream.range(0, known.length)
                .filter(position -> ValidationRows.isSampled(position, wanted, known.length))
                .map(position -> known[position])
                .toArray();
        double[] target = ValidationRows.select(rows, row -> table.outcome[row]);
        double bad = Arrays.stream(target).sum();
        if (Math.min(bad, rows.length - bad) < LEAST_OF_EACH) {
            evidence.advise("A logistic model needs %d good and as many bad rows. Give more rows.", LEAST_OF_EACH);
            return Optional.empty();
        }
        if (wanted < known.length) {
            evidence.finding(
                    "The logistic model is compared on %,d of the %,d rows, evenly spread.", wanted, known.length);
        }
        table.unused.describeGaps(evidence);
        evidence.figure("rows", rows.length);
        return table.behind(heldOutLogOdds(table, rows, target, seed), rows);
    }

    /** A method of its own, so that the columns are let go before the comparison needs memory. */
    private static double[] heldOutLogOdds(ValidationRows table, int[] rows, double[] target, long seed) {
        Dataset data = new Dataset(columns(table, rows), target, ValidationRows.select(rows, row -> table.weight[row]));
        try (FoldPool pool = new FoldPool(table.options.threads())) {
            return new YardstickModels(new FoldedData(data, seed), pool).scorecardLogOdds();
        }
    }

    private static List<Column> columns(ValidationRows table, int[] rows) {
        Features features = table.content.features();
        double[][] values = table.features.select(rows);
        List<Column> columns = new ArrayList<>();
        for (Input input : features.inputs()) {
            String name = features.names().get(input.feature());
            double[] own = values[input.feature()];
            columns.add(input instanceof Input.Numeric ? new Column.Numbers(name, own) : new Column.Codes(name, own));
            for (int flag : input.flags()) {
                columns.add(new Column.Codes(features.names().get(flag), values[flag]));
            }
        }
        columns.addAll(table.unused.columns(rows));
        return columns;
    }
}
