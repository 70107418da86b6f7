package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Setting;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.stats.ranking.Discrimination;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Dataset;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.yardstick.YardstickModels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Check 10: the artifact's Gini against the champion's, or else that of a classic scorecard on the same columns. */
public final class BenchmarkCheck {
    /** The logistic model is fitted in memory. A larger table is thinned evenly to this many values. */
    private static final int MOST_VALUES = 25_000_000;

    private static final int MOST_ROWS = 1_000_000;

    /** With fewer of either outcome, five folds say nothing. */
    private static final int LEAST_OF_EACH = 10;

    private final CheckResult.Builder evidence = new CheckResult.Builder();
    private final ValidationRows table;

    public BenchmarkCheck(ValidationRows table) {
        this.table = table;
    }

    public CheckResult run(OptionalDouble championGini, long seed) {
        if (!table.hasBothOutcomes()) {
            return table.needsOutcomes();
        }
        if (championGini.isPresent()) {
            return compare(table.gini(), championGini.getAsDouble(), "the champion");
        }
        int width = table.content.features().count() + table.unused.count();
        if (width == 0) {
            return CheckResult.skipped("There is no column to fit a logistic model to. Give "
                    + table.options.nameOf(Setting.CHAMPION_GINI) + ".");
        }
        int[] known = table.rowsWithOutcome().toArray();
        int wanted = Math.min(known.length, Math.min(MOST_ROWS, MOST_VALUES / width));
        int[] rows = IntStream.range(0, known.length)
                .filter(position -> ValidationRows.isSampled(position, wanted, known.length))
                .map(position -> known[position])
                .toArray();
        double[] target =
                Arrays.stream(rows).mapToDouble(row -> table.outcome[row]).toArray();
        double bad = Arrays.stream(target).sum();
        if (Math.min(bad, rows.length - bad) < LEAST_OF_EACH) {
            return CheckResult.skipped(
                    "A logistic model needs " + LEAST_OF_EACH + " good and as many bad rows. Give more rows, or "
                            + table.options.nameOf(Setting.CHAMPION_GINI) + ".");
        }
        if (wanted < known.length) {
            evidence.finding("Both figures are from %,d of the %,d rows, evenly spread.", wanted, known.length);
        }

        table.unused.describeGaps(evidence);
        double[] logOdds;
        try (FoldPool pool = new FoldPool(table.options.threads())) {
            logOdds = new YardstickModels(Dataset.unweighted(columns(rows), target), seed, pool).scorecardLogOdds();
        }
        double[] scores =
                Arrays.stream(rows).mapToDouble(row -> table.latentMicro[row]).toArray();
        evidence.figure("rows", rows.length);
        return compare(
                Discrimination.of(scores, target).gini(),
                Discrimination.of(logOdds, target).gini(),
                "a weight-of-evidence logistic model, cross-validated on this table");
    }

    private CheckResult compare(double measured, double benchmark, String rival) {
        double gini = measured;
        if (table.isTrainingTable()) {
            Optional<Double> outOfFold = table.recorded.outOfSampleGini();
            gini = outOfFold.orElse(measured);
            evidence.figure("in_sample_gini", table.gini());
            evidence.finding(
                    "These are the rows that the artifact was compiled on, so %s.",
                    outOfFold.isPresent() ? "its recorded out-of-fold Gini is compared" : "its Gini may be flattered");
        }
        if (gini <= 0) {
            // Cross-validated on noise, a rival can come out below 0, and a constant score would beat it.
            evidence.finding("The artifact ranks no better than one score for all.");
        }
        return evidence.figure("gini", gini)
                .figure("benchmark_gini", benchmark)
                .figure("lift", gini - benchmark)
                .close(
                        gini >= benchmark && gini > 0 ? CheckStatus.PASSED : CheckStatus.ADVISORY,
                        "The Gini is %.3f, against %.3f for %s.",
                        gini,
                        benchmark,
                        rival);
    }

    private List<Column> columns(int[] rows) {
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
