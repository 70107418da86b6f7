package dev.compileml4j.benchmarks.speed;

import dev.compileml4j.governance.Recourse;
import dev.compileml4j.governance.RecourseAnswer;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Row;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Times recourse for each declined Taiwan row on its own, on one thread, with the riskiest fifth declined. A row's time
 * includes encoding it and deciding the changed record. JMH would give the mean, and the target is for the median.
 */
public final class RecourseTimes {
    private static final List<String> FIVE = List.of("LIMIT_BAL", "PAY_0", "BILL_AMT1", "PAY_AMT1", "PAY_AMT2");
    private static final double NANOS_PER_MILLI = 1e6;

    private RecourseTimes() {}

    public static void main(String[] args) throws IOException {
        Workload.compileDefault();
        Workload taiwan = new Workload(Workload.COMPILED);
        Artifact artifact = taiwan.decider.artifact();
        Workload.require(artifact.inputNames().equals(artifact.featureNames()), "the columns should be plain numbers");
        long[] scores = Stream.of(taiwan.rows)
                .mapToLong(row -> taiwan.decider.score(row).latentInt())
                .sorted()
                .toArray();
        long cutoff = scores[scores.length * 4 / 5];
        List<Row> declined = Stream.of(taiwan.rows)
                .filter(row -> taiwan.decider.score(row).latentInt() >= cutoff)
                .map(row -> record(artifact.inputNames(), row))
                .toList();
        String safest = artifact.bandLabels().get(0);
        System.out.printf(Locale.ROOT, "%,d declined rows, in milliseconds a row%n", declined.size());
        time("5 columns, to approval", changing(artifact, FIVE).cutoff(cutoff), declined);
        time("5 columns, to the safest band", changing(artifact, FIVE).band(safest), declined);
        time(
                "every column, to approval",
                changing(artifact, artifact.inputNames()).cutoff(cutoff),
                declined);
        time(
                "every column, to the safest band",
                changing(artifact, artifact.inputNames()).band(safest),
                declined);
    }

    private static Row record(List<String> names, double[] values) {
        Row.Builder row = Row.builder();
        IntStream.range(0, values.length).forEach(at -> row.number(names.get(at), values[at]));
        return row.build();
    }

    private static Recourse.Builder changing(Artifact artifact, List<String> columns) {
        Recourse.Builder builder = Recourse.builder(artifact);
        columns.forEach(builder::change);
        return builder;
    }

    private static void time(String name, Recourse.Builder options, List<Row> rows) {
        Recourse recourse = options.build();
        // This first pass also warms the JIT up.
        Map<RecourseAnswer.Status, Long> statuses = rows.stream()
                .collect(
                        Collectors.groupingBy(row -> recourse.find(row).status(), TreeMap::new, Collectors.counting()));
        double[] millis = rows.stream()
                .mapToDouble(row -> {
                    long start = System.nanoTime();
                    recourse.find(row);
                    return (double) (System.nanoTime() - start) / NANOS_PER_MILLI;
                })
                .sorted()
                .toArray();
        System.out.printf(
                Locale.ROOT,
                "%-33s median %7.3f   99th percentile %7.3f   slowest %8.3f   %s%n",
                name,
                millis[millis.length / 2],
                millis[millis.length * 99 / 100],
                millis[millis.length - 1],
                statuses);
    }
}
