package dev.compileml4j.governance.validate;

import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.stats.inference.Significance;
import dev.compileml4j.stats.inference.WeightSum;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Check 7: every row's reasons, before and after a little noise in each quantity. Categories and gaps stay as they are. */
public final class StabilityCheck {
    private final ValidationRows table;
    private final List<Input.Numeric> quantities;
    private final Batch batch;
    private final int ranks;
    private double similaritySum;
    private WeightSum compared = WeightSum.NONE;

    public StabilityCheck(ValidationRows table) {
        this.table = table;
        Features features = table.content.features();
        quantities = features.inputs().stream()
                .filter(Input.Numeric.class::isInstance)
                .map(Input.Numeric.class::cast)
                .toList();
        batch = table.decider.newBatch(table.features.capacity());
        ranks = Math.min(table.decider.topK(), features.count());
    }

    /** {@code noiseName} is how the caller knows that option. */
    public CheckResult run(GateLimits limits, String noiseName, long seed) {
        double noise = limits.noise();
        double limit = limits.minJaccard();
        CheckResult.Builder evidence = new CheckResult.Builder();
        double[] spread = Arrays.stream(standardDeviations())
                .map(deviation -> noise * deviation)
                .toArray();
        long perturbed = Arrays.stream(spread).filter(size -> size > 0).count();
        if (perturbed == 0) {
            return CheckResult.skipped("There is no noise to add: no quantity varies, or " + noiseName + " is 0.");
        }
        Random random = new Random(seed);
        table.features.forEach((columns, first, rows) -> {
            List<BitSet> before = reasons(columns, rows);
            forEachQuantity(columns, first, rows, (input, column, row) -> {
                double moved = column[row] + spread[input] * random.nextGaussian();
                column[row] = isSpecial(quantities.get(input), moved) ? column[row] : moved;
            });
            List<BitSet> after = reasons(columns, rows);
            for (int row = 0; row < rows; row++) {
                compare(before.get(row), after.get(row), table.weight[first + row]);
            }
        });
        if (compared.rows() == 0) {
            return CheckResult.skipped("No row is given a reason.");
        }
        double mean = similaritySum / compared.weight();
        if (mean < limit) {
            // A similarity lies from 0 to 1, so its mean varies no more than a share of rows does.
            double rows = compared.effectiveRows();
            double chance = Significance.chanceOfExcess(limit - mean, Math.sqrt(mean * (1 - mean) / rows), rows);
            evidence.material(chance < limits.significance(), "A little noise changes the reasons too much.");
        }

        return evidence.figure("mean_jaccard", mean)
                .figure("min_jaccard", limit)
                .figure("noise", noise)
                .figure("features_perturbed", (double) perturbed)
                .figure("rows_with_reasons", (double) compared.rows())
                .conclude(
                        "Under noise of %s standard deviations, the reasons keep a mean Jaccard similarity of %.3f; the"
                                + " least allowed is %s.",
                        noise, mean, limit);
    }

    /** No record gives a special code as a quantity, so the runtime would refuse it. */
    private static boolean isSpecial(Input.Numeric input, double value) {
        return !input.specialValues().isEmpty()
                && input.specialValues().stream().anyMatch(special -> special.value() == value);
    }

    /** A row with no reason either time would only flatter the mean. */
    private void compare(BitSet before, BitSet after, double weight) {
        int both = before.cardinality() + after.cardinality();
        if (both > 0) {
            before.and(after);
            similaritySum += weight * before.cardinality() / (double) (both - before.cardinality());
            compared = compared.plus(weight);
        }
    }

    /** For each row, bit 2j if feature j is an adverse reason, and bit 2j + 1 if it is a favorable one. */
    private List<BitSet> reasons(double[][] columns, int rows) {
        batch.decide(columns, 0, rows);
        return IntStream.range(0, rows).mapToObj(this::reasons).toList();
    }

    private BitSet reasons(int row) {
        BitSet given = new BitSet();
        for (int rank = 0; rank < ranks; rank++) {
            if (batch.adverseFeature(row, rank) != Batch.NO_REASON) {
                given.set(2 * batch.adverseFeature(row, rank));
            }
            if (batch.favorableFeature(row, rank) != Batch.NO_REASON) {
                given.set(2 * batch.favorableFeature(row, rank) + 1);
            }
        }
        return given;
    }

    /** By Welford's method; 0 where it is beyond a double. */
    private double[] standardDeviations() {
        double[] count = new double[quantities.size()];
        double[] mean = new double[count.length];
        double[] squares = new double[count.length];
        table.features.forEach((columns, first, rows) -> forEachQuantity(columns, first, rows, (input, column, row) -> {
            double weight = table.weight[first + row];
            double gap = column[row] - mean[input];
            count[input] += weight;
            mean[input] += gap * (weight / count[input]);
            squares[input] += weight * gap * (column[row] - mean[input]);
        }));
        return IntStream.range(0, count.length)
                .mapToDouble(input -> Math.sqrt(squares[input] / count[input]))
                .map(deviation -> Double.isFinite(deviation) ? deviation : 0)
                .toArray();
    }

    private interface CellVisitor {
        void visit(int input, double[] column, int row);
    }

    /** Row by row, so that the noise does not depend on where blocks end. A flagged cell holds no quantity, nor does a row of no weight. */
    private void forEachQuantity(double[][] columns, int first, int rows, CellVisitor visitor) {
        int[][] flags = quantities.stream()
                .map(input -> input.flags().stream().mapToInt(Integer::intValue).toArray())
                .toArray(int[][]::new);
        for (int row = 0; row < rows; row++) {
            for (int input = 0; input < flags.length; input++) {
                double[] column = columns[quantities.get(input).feature()];
                boolean isQuantity = Double.isFinite(column[row]) && table.weight[first + row] > 0;
                for (int flag : flags[input]) {
                    isQuantity &= columns[flag][row] == 0;
                }
                if (isQuantity) {
                    visitor.visit(input, column, row);
                }
            }
        }
    }
}
