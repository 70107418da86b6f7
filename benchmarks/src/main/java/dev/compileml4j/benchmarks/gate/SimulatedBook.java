package dev.compileml4j.benchmarks.gate;

import dev.compileml4j.data.Table;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.stats.logistic.Logistic;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;

/**
 * A population whose truth is known: five standard normal columns, of which the first is the key and the last is noise, and one
 * interaction. Its true Gini is about 0.6.
 *
 * @param weighted whether a sample keeps every bad row and one good row in four, with a weight of 4
 */
record SimulatedBook(double badRate, boolean weighted) {
    static final String OUTCOME = "bad";
    static final String WEIGHT = "weight";

    private static final double[] EFFECTS = {1, -0.6, 0.45, 0.3, 0};
    private static final int GOOD_WEIGHT = 4;

    TableSource sample(int rows, PlantedFault fault, Random random) {
        double intercept = intercept(fault.slopeFactor) + StrictMath.log(fault.oddsFactor);
        double[][] columns = new double[EFFECTS.length][rows];
        double[] outcomes = new double[rows];
        for (int row = 0; row < rows; ) {
            double[] x = draw(random);
            boolean bad = random.nextDouble() < Logistic.probability(intercept + fault.slopeFactor * risk(x));
            if (!weighted || bad || random.nextInt(GOOD_WEIGHT) == 0) {
                double[] shown = asRecorded(x, fault, random);
                for (int column = 0; column < columns.length; column++) {
                    columns[column][row] = shown[column];
                }
                outcomes[row++] = bad ? 1 : 0;
            }
        }
        Table.Builder table = Table.builder();
        for (int column = 0; column < columns.length; column++) {
            table.numbers("x" + column, columns[column]);
        }
        if (weighted) {
            table.numbers(
                    WEIGHT,
                    Arrays.stream(outcomes)
                            .map(bad -> bad == 1 ? 1 : GOOD_WEIGHT)
                            .toArray());
        }
        return TableSource.of(table.numbers(OUTCOME, outcomes).build());
    }

    private static double[] asRecorded(double[] x, PlantedFault fault, Random random) {
        // Where a third of the rows show another applicant's values, every score loses a third of its Gini.
        double[] shown = fault == PlantedFault.LOST_A_THIRD && random.nextInt(3) == 0 ? draw(random) : x.clone();
        shown[0] = switch (fault) {
            case SHUFFLED_KEY -> draw(random)[0];
            case FLIPPED_KEY -> -shown[0];
            case REROUTED_GAPS -> random.nextInt(20) == 0 ? Double.NaN : shown[0];
            default -> shown[0];
        };
        return shown;
    }

    private static double[] draw(Random random) {
        double[] x = new double[EFFECTS.length];
        Arrays.setAll(x, column -> Math.rint(1000 * random.nextGaussian()) / 1000);
        return x;
    }

    private static double risk(double[] x) {
        double risk = 0.2 * x[1] * x[2];
        for (int column = 0; column < x.length; column++) {
            risk += EFFECTS[column] * x[column];
        }
        return risk;
    }

    /** The one that gives the book's bad rate at this slope, by Newton's method on a fixed sample. */
    private double intercept(double slope) {
        Random random = new Random(0);
        double[] risks = DoubleStream.generate(() -> slope * risk(draw(random)))
                .limit(5_000)
                .toArray();
        double intercept = Logistic.logOdds(badRate);
        for (int step = 0; step < 6; step++) {
            double rate = 0;
            double change = 0;
            for (double risk : risks) {
                double pd = Logistic.probability(intercept + risk);
                rate += pd / risks.length;
                change += pd * (1 - pd) / risks.length;
            }
            intercept -= StrictMath.log(rate / badRate) * rate / change;
        }
        return intercept;
    }

    /** The main effects in steps, as a LightGBM file. It sends a gap to the low side of every split. */
    String sourceModel(PlantedFault fault) {
        StringBuilder text = new StringBuilder(
                        "tree\nversion=v4\nnum_class=1\nnum_tree_per_iteration=1\nlabel_index=0\n")
                .append("max_feature_idx=4\nobjective=binary sigmoid:1\nfeature_names=x0 x1 x2 x3 x4\n")
                .append("feature_infos=[-5:5] [-5:5] [-5:5] [-5:5] [-5:5]\n\n");
        int tree = 0;
        for (int column = 0; column < 4; column++) {
            for (int step = -4; step < 4; step++) {
                double base = tree == 0 ? intercept(1) : 0;
                double high = EFFECTS[column] / 4 + (fault == PlantedFault.OTHER_LEAF && tree == 6 ? 0.1 : 0);
                text.append("Tree=" + tree++ + "\nnum_leaves=2\nnum_cat=0\nsplit_feature=" + column)
                        .append("\nthreshold=" + (step / 2.0 + 0.25) + "\ndecision_type="
                                + (fault == PlantedFault.REROUTED_GAPS ? 8 : 10) + "\nleft_child=-1\nright_child=-2")
                        .append("\nleaf_value=" + (base - EFFECTS[column] / 4) + " " + (base + high))
                        .append("\nis_linear=0\nshrinkage=1\n\n\n");
            }
        }
        return text.append("end of trees\n\nparameters:\nend of parameters\n").toString();
    }
}
