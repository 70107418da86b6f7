package dev.compileml4j.compiler.profile;

import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.outcomes.OutcomeTable;
import dev.compileml4j.stats.sample.Sampling;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The outcomes of a table's rows, and how much evidence they are. Every column is measured against it. */
public final class ProfileSample {
    private static final double USUAL_LEAST_SHARE = 0.05;
    private static final double USUAL_LEAST_CASES = 30;

    /** Where one value has nearly all the rows, the others may still make this many bins. */
    private static final int BINS_BESIDE_THE_COMMONEST = 4;

    private final double[] flags;
    private final double[] weights;
    private final Sampling sampling;
    private final double[] peopleOfRow;
    private final ModelDesign design;
    private final Tally all;

    /** The variance of the bad weight, over what it would be if each unit of weight were an independent case. */
    private final double dispersion;

    public ProfileSample(TrainingTable table, ModelDesign design) {
        double heaviest = Arrays.stream(table.weights()).max().orElseThrow();
        this.flags = table.flags().orElseThrow();
        this.weights =
                Arrays.stream(table.weights()).map(weight -> weight / heaviest).toArray();
        this.sampling = table.sampling();
        this.peopleOfRow = sampling.people();
        this.design = design;
        this.all = tally(1, row -> 0).get(0);
        this.dispersion = dispersion();
    }

    private double dispersion() {
        double rate = all.outcomes().badRate();
        double[] ofCluster = new double[flags.length];
        double alone = 0;
        for (int row = 0; row < flags.length; row++) {
            double residual = weights[row] * (flags[row] - rate);
            alone += residual * residual / sampling.cases()[row];
            boolean aggregated = sampling.counts()[row] > 1 || sampling.part()[row] != Sampling.WHOLE;
            ofCluster[sampling.cluster()[row]] += aggregated ? 0 : residual;
        }
        // One customer's rows tend to err together, and are then less evidence than they would be alone.
        double together = Arrays.stream(ofCluster).map(sum -> sum * sum).reduce(0, Double::sum);
        return Math.max(alone, together) / (all.outcomes().weight() * rate * (1 - rate));
    }

    public Tally all() {
        return all;
    }

    /** The rows in each of some numbered cells. A row whose cell is negative is in none. */
    List<Tally> tally(int cells, IntUnaryOperator cellOfRow) {
        OutcomeTable outcomes = new OutcomeTable(cells);
        long[] records = new long[cells];
        double[] cases = new double[cells];
        double[] people = new double[cells];
        for (int row = 0; row < flags.length; row++) {
            int cell = cellOfRow.applyAsInt(row);
            if (cell >= 0) {
                outcomes.add(cell, flags[row], weights[row]);
                records[cell] += (long) sampling.counts()[row];
                cases[cell] += sampling.cases()[row];
                people[cell] += peopleOfRow[row];
            }
        }
        // A number may have a cell for every row, so a tally is made only when it is asked for.
        return new AbstractList<>() {
            @Override
            public Tally get(int cell) {
                return new Tally(records[cell], cases[cell], people[cell], outcomes.cell(cell));
            }

            @Override
            public int size() {
                return cells;
            }
        };
    }

    /** The fewest cases of a bin, for a column whose values have these rows. */
    double leastCases(List<Tally> values) {
        if (statesLeast()) {
            double records =
                    Math.max(design.minBinRows().orElse(0), design.minBinShare().orElse(0) * (double) all.rows());
            return Math.max(Tally.FEW, records * all.cases() / (double) all.rows());
        }
        double rest = casesBesideTheCommonest(values);
        double usual = Math.max(
                USUAL_LEAST_CASES, Math.min(USUAL_LEAST_SHARE * all.cases(), rest / BINS_BESIDE_THE_COMMONEST));
        return Math.max(Tally.FEW, Math.min(usual, rest));
    }

    /** The same for a column of few labels, where no search picks a small bin for its luck. */
    double leastCasesOfALabel(List<Tally> labels) {
        return statesLeast() ? leastCases(labels) : Math.min(USUAL_LEAST_CASES, leastCases(labels));
    }

    private boolean statesLeast() {
        return design.minBinRows().isPresent() || design.minBinShare().isPresent();
    }

    static double casesBesideTheCommonest(List<Tally> values) {
        return Tally.sum(values).cases()
                - values.stream().mapToDouble(Tally::cases).max().orElse(0);
    }

    /** Twice the log-likelihood of a bin at its own bad rate. Differences between such sums are chi-squared. */
    double fit(Tally bin) {
        return 2 * bin.outcomes().logLikelihood() / dispersion;
    }

    /** Pearson's statistic for one bad rate in all the cells. By chance it averages their number less one, however small they are. */
    double chiSquared(List<Tally> cells) {
        double rate = Tally.sum(cells).outcomes().boundedBadRate();
        double sum = 0;
        for (Tally cell : cells) {
            OutcomeCounts counts = cell.outcomes();
            double excess = counts.boundedBadRate() - rate;
            sum += counts.weight() * excess * excess;
        }
        return sum == 0 ? 0 : sum / (rate * (1 - rate) * dispersion);
    }
}
