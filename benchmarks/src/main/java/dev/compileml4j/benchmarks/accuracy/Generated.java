package dev.compileml4j.benchmarks.accuracy;

import dev.compileml4j.stats.logistic.Logistic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tables with known probabilities, as lines of CSV: features x0, x1 and so on, the true probability, and the outcome. */
final class Generated {
    static final String OUTCOME = "bad";
    static final String TRUTH = "true_probability";

    private static final long SEED = 1;

    private Generated() {}

    /** 23 standard normals, of which two matter only as a pair and eighteen not at all. */
    static List<String> synthetic() {
        return lines(
                40_000, random -> normals(random, 23), x -> 1.3 * x[0] - x[1] + 0.8 * x[2] * x[3] + 0.5 * x[4] - 1.2);
    }

    /** Ten correlated columns like a credit bureau's, with counts, a long tail, informative gaps and few bad rows. */
    static List<String> large() {
        return lines(150_000, Generated::bureauRow, x -> {
            double late = StrictMath.log1p(x[2] + 2 * x[3] + 3 * x[4]);
            double income = Double.isNaN(x[5]) ? 0.4 : -0.3 * StrictMath.log(x[5] / 5000);
            return 2 * x[0] * (1 - 0.25 * late) - 0.2 * x[1] + 1.3 * late + income + 0.15 * x[6] * x[7] - 4.7;
        });
    }

    private static double[] bureauRow(Random random) {
        double strain = random.nextGaussian();
        double[] x = normals(random, 10);
        x[0] = Logistic.probability(1.3 * strain + 1.5 * x[0] - 1);
        x[1] -= 0.3 * strain;
        for (int count = 2; count <= 4; count++) {
            x[count] = Math.floor(StrictMath.exp(0.9 * strain + 0.7 * x[count] - 0.5 - 0.35 * count));
        }
        x[5] = random.nextDouble() < 0.2 ? Double.NaN : 5000 * StrictMath.exp(0.7 * x[5]);
        return x;
    }

    private static double[] normals(Random random, int columns) {
        return IntStream.range(0, columns)
                .mapToDouble(column -> random.nextGaussian())
                .toArray();
    }

    private static List<String> lines(int rows, Function<Random, double[]> draw, ToDoubleFunction<double[]> logOdds) {
        Random random = new Random(SEED);
        List<String> lines = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            double[] x = draw.apply(random);
            if (row == 0) {
                lines.add(IntStream.range(0, x.length)
                        .mapToObj(column -> "x" + column)
                        .collect(Collectors.joining(",", "", "," + TRUTH + "," + OUTCOME)));
            }
            double probability = Logistic.probability(logOdds.applyAsDouble(x));
            int outcome = random.nextDouble() < probability ? 1 : 0;
            lines.add(Arrays.stream(x)
                    .mapToObj(value -> Double.isNaN(value) ? "" : Double.toString(value))
                    .collect(Collectors.joining(",", "", "," + probability + "," + outcome)));
        }
        return lines;
    }
}
