package dev.compileml4j.benchmarks.accuracy;

import dev.compileml4j.compiler.ArtifactCompiler;
import dev.compileml4j.compiler.CompileOptions;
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
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Compiles each data set without its rows 4, 8, 12 and so on, and prints the Gini of the artifact's {@code latent_micro} on
 * those. Then times a compile of a large table.
 */
public final class Accuracy {
    private static final Path SHARED = Path.of("../shared/data");
    private static final Path FOLDER = Path.of("benchmarks/target/accuracy");
    private static final List<String> GENERATED_IGNORED = List.of(Generated.TRUTH);

    private Accuracy() {}

    public static void main(String[] args) throws IOException {
        Files.createDirectories(FOLDER);
        measure("german", Files.readAllLines(SHARED.resolve("german.csv")), "default", "2", List.of());
        measure(
                "taiwan",
                Files.readAllLines(SHARED.resolve("taiwan.csv")),
                "default_payment_next_month",
                "1",
                List.of("ID"));
        measure("synthetic", Generated.synthetic(), Generated.OUTCOME, "1", GENERATED_IGNORED);
        compile("large", Generated.large(), Generated.OUTCOME, "1", GENERATED_IGNORED);
    }

    private static void measure(String name, List<String> lines, String outcome, String bad, List<String> ignored)
            throws IOException {
        Artifact artifact = compile(name, part(lines, false), outcome, bad, ignored);
        List<String> holdout = part(lines, true);
        double[] target = Arrays.stream(column(holdout, outcome))
                .map(value -> value == Double.parseDouble(bad) ? 1 : 0)
                .toArray();
        double gini = Discrimination.of(latents(artifact, save(name + "-holdout", holdout)), target)
                .gini();
        print("  holdout Gini %.4f on %d rows", gini, target.length);
        if (ignored.contains(Generated.TRUTH)) {
            double best =
                    Discrimination.of(column(holdout, Generated.TRUTH), target).gini();
            print("  %.2f%% of the true probabilities' %.4f", 100 * gini / best, best);
        }
    }

    private static Artifact compile(String name, List<String> lines, String outcome, String bad, List<String> ignored)
            throws IOException {
        TableSource table = save(name, lines);
        CompileOptions options = CompileOptions.builder()
                .outcomeColumn(outcome)
                .badValue(bad)
                .ignore(ignored)
                .build();
        long startNanos = System.nanoTime();
        Artifact artifact = ArtifactCompiler.compile(table, options).artifact();
        double seconds = (System.nanoTime() - startNanos) / 1e9;
        JsonField metadata = JsonField.root(Artifacts.content(artifact).metadata());
        print(
                "%s: %d rows, %d trees, %.1f s",
                name, lines.size() - 1, metadata.get("n_trees").integer(), seconds);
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
    private static double[] column(List<String> lines, String name) {
        int index = List.of(lines.get(0).split(",", -1)).indexOf(name);
        return lines.stream()
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[index]))
                .toArray();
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
