package dev.compileml4j.benchmarks.accuracy;

import dev.compileml4j.compiler.ArtifactCompiler;
import dev.compileml4j.compiler.CompileOptions;
import dev.compileml4j.compiler.ModelStyle;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.scoring.scan.ScanDepth;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.stats.ranking.Discrimination;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compiles each data set, in both styles, without its rows 4, 8, 12 and so on, and prints the Gini of the artifact's {@code latent_micro} on
 * those. Then times a compile of a large table.
 */
public final class Accuracy {
    private static final Path SHARED = Path.of("../shared/data");
    private static final Path FOLDER = Path.of("benchmarks/target/accuracy");

    private Accuracy() {}

    /** A table as lines of CSV, and how to read its outcome. */
    private record DataSet(String name, List<String> lines, String outcome, String bad, List<String> ignored) {
        static DataSet shared(String name, String outcome, String bad, String... ignored) throws IOException {
            return new DataSet(name, Files.readAllLines(SHARED.resolve(name + ".csv")), outcome, bad, List.of(ignored));
        }

        static DataSet generated(String name, List<String> lines) {
            return new DataSet(name, lines, Generated.OUTCOME, "1", List.of(Generated.TRUTH));
        }
    }

    public static void main(String[] args) throws IOException {
        Files.createDirectories(FOLDER);
        for (DataSet data : List.of(
                DataSet.shared("german", "default", "2"),
                DataSet.shared("taiwan", "default_payment_next_month", "1", "ID"),
                DataSet.shared("adult", "classification", ">50K", "fnlwgt"),
                DataSet.shared("bank", "conversion", "yes", "duration"),
                DataSet.generated("synthetic", Generated.synthetic()))) {
            for (ModelStyle style : ModelStyle.values()) {
                measure(data, style);
            }
        }
        DataSet large = DataSet.generated("large", Generated.large());
        compile(large, large.lines, ModelStyle.ACCURATE);
    }

    private static void measure(DataSet data, ModelStyle style) throws IOException {
        Artifact artifact = compile(data, part(data.lines, false), style);
        List<String> holdout = part(data.lines, true);
        double[] target = column(holdout, data.outcome)
                .mapToDouble(value -> value.equals(data.bad) ? 1 : 0)
                .toArray();
        double gini = Discrimination.of(latents(artifact, save(data.name + "-holdout", holdout)), target)
                .gini();
        print("  holdout Gini %.4f on %d rows", gini, target.length);
        if (data.ignored.contains(Generated.TRUTH)) {
            double best = Discrimination.of(
                            column(holdout, Generated.TRUTH)
                                    .mapToDouble(Double::parseDouble)
                                    .toArray(),
                            target)
                    .gini();
            print("  %.2f%% of the true probabilities' %.4f", 100 * gini / best, best);
        }
    }

    private static Artifact compile(DataSet data, List<String> lines, ModelStyle style) throws IOException {
        TableSource table = save(data.name, lines);
        CompileOptions options = CompileOptions.builder()
                .outcomeColumn(data.outcome)
                .badValue(data.bad)
                .ignore(data.ignored)
                .style(style)
                .build();
        long startNanos = System.nanoTime();
        Artifact artifact = ArtifactCompiler.compile(table, options).artifact();
        double seconds = (System.nanoTime() - startNanos) / 1e9;

        JsonField metadata = JsonField.root(Artifacts.content(artifact).metadata());
        print(
                "%s, %s: %d rows, %d inputs, %d trees, %.1f s",
                data.name,
                style.name().toLowerCase(Locale.ROOT),
                lines.size() - 1,
                artifact.inputs().size(),
                metadata.get("n_trees").integer(),
                seconds);
        print(
                "  out-of-fold Gini %.4f, deep teacher %.4f, logistic %.4f",
                metadata.get("out_of_sample").get("gini").number(),
                metadata.get("comparison").get("teacher_gini").number(),
                metadata.get("comparison").get("logistic_gini").number());
        return artifact;
    }

    /** The header, and either every fourth row or the others. */
    private static List<String> part(List<String> lines, boolean heldOut) {
        return IntStream.range(0, lines.size())
                .filter(line -> line == 0 || (line % 4 == 0) == heldOut)
                .mapToObj(lines::get)
                .toList();
    }

    /** These tables quote nothing. */
    private static Stream<String> column(List<String> lines, String name) {
        int index = List.of(lines.get(0).split(",", -1)).indexOf(name);
        return lines.stream().skip(1).map(line -> line.split(",", -1)[index].strip());
    }

    private static double[] latents(Artifact artifact, TableSource source) {
        DoubleStream.Builder latents = DoubleStream.builder();
        try (ScoredTable table = ScoredTable.open(Decider.of(artifact), source, 1)) {
            table.forEach(ScanDepth.SCORE, block -> {
                for (int row = 0; row < block.size(); row++) {
                    latents.add((double) block.batch().latentMicro(row));
                }
            });
        }
        return latents.build().toArray();
    }

    private static TableSource save(String name, List<String> lines) throws IOException {
        return TableSource.of(Files.write(FOLDER.resolve(name + ".csv"), lines));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
