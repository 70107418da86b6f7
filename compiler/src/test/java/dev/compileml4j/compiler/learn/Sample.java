package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.MainEffect;
import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.stats.logistic.Logistic;
import dev.compileml4j.stats.ranking.Discrimination;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Dataset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Generated training data whose true log-odds are known. */
final class Sample {
    final int rows;
    final Random random;
    final List<Column> columns = new ArrayList<>();
    double[] logOdds = {};
    double[] target = {};

    Sample(int rows, long seed) {
        this.rows = rows;
        random = new Random(seed);
    }

    static TestOptions options() {
        return new TestOptions().threads(1);
    }

    double[] byRow(IntToDoubleFunction value) {
        return IntStream.range(0, rows).mapToDouble(value).toArray();
    }

    double[] normal(String name) {
        return numbers(name, row -> random.nextGaussian());
    }

    double[] numbers(String name, IntToDoubleFunction value) {
        double[] values = byRow(value);
        columns.add(new Column.Numbers(name, values));
        return values;
    }

    /** Equally common labels: the column's name followed by a number from 0. */
    int[] text(String name, int categories) {
        int[] labelOfRow = random.ints(rows, 0, categories).toArray();
        columns.add(new Column.Labels(
                name,
                IntStream.range(0, categories).mapToObj(label -> name + label).toList(),
                labelOfRow));
        return labelOfRow;
    }

    Sample outcomes(IntToDoubleFunction trueLogOdds) {
        logOdds = byRow(trueLogOdds);
        target = byRow(row -> random.nextDouble() < Logistic.probability(logOdds[row]) ? 1 : 0);
        return this;
    }

    LearnedModel learn(TestOptions options) {
        return Learner.learn(Dataset.unweighted(columns, target), options.build());
    }

    /** The finished trees' log-odds for these rows. */
    double[] predict(LearnedModel learned) {
        TreeEnsemble trees = learned.trees();
        return features(learned).stream().mapToDouble(trees::predict).toArray();
    }

    /** By row, through the runtime's own encoders, with the gaps imputed. */
    List<double[]> features(LearnedModel learned) {
        double[] baseline = baseline(learned);
        List<Encoder> encoders = learned.features().inputs().stream()
                .map(input -> new Encoder(input, baseline[input.feature()], false))
                .toList();
        return IntStream.range(0, rows)
                .mapToObj(row -> {
                    double[] features = new double[baseline.length];
                    for (int index = 0; index < columns.size(); index++) {
                        put(columns.get(index), row, encoders.get(index), features);
                    }
                    Arrays.setAll(features, at -> Double.isNaN(features[at]) ? baseline[at] : features[at]);
                    return features;
                })
                .toList();
    }

    static MainEffect effect(LearnedModel learned, String feature) {
        return learned.model().mains().get(learned.features().names().indexOf(feature));
    }

    private static void put(Column column, int row, Encoder encoder, double[] features) {
        if (column instanceof Column.Numbers numbers) {
            encoder.putNumber(numbers.values().get(row), features);
        } else if (column instanceof Column.Codes codes) {
            encoder.putNumber(codes.values().get(row), features);
        } else if (column instanceof Column.Labels text && text.labelOfRow()[row] != Column.Labels.MISSING) {
            encoder.putText(text.labels().get(text.labelOfRow()[row]), features);
        } else {
            encoder.putMissing(features);
        }
    }

    /** The expected Gini of the model on these rows, as a share of the best possible. */
    double shareOfTrueGini(LearnedModel learned) {
        double[] truth = byRow(row -> Logistic.probability(logOdds[row]));
        return Discrimination.of(predict(learned), truth).gini()
                / Discrimination.of(logOdds, truth).gini();
    }

    /** The mean distance between the model's log-odds and the true ones. */
    double meanError(LearnedModel learned) {
        double[] predicted = predict(learned);
        return Arrays.stream(byRow(row -> Math.abs(predicted[row] - logOdds[row])))
                .average()
                .orElseThrow();
    }

    /** The model's log-odds at the baseline, with one feature set to a value. */
    static double at(LearnedModel learned, String feature, double value) {
        double[] features = baseline(learned);
        features[learned.features().names().indexOf(feature)] = value;
        return learned.trees().predict(features);
    }

    static double[] baseline(LearnedModel learned) {
        return learned.features().baseline().stream()
                .mapToDouble(Double::doubleValue)
                .toArray();
    }

    static List<String> labels(LearnedModel learned, int column) {
        return ((Input.TextCategory) learned.features().inputs().get(column)).labels();
    }
}
