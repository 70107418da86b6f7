package dev.compileml4j.compiler;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.stats.logistic.Logistic;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A small table with known probabilities: numbers a and b, a text column, and the outcome y. */
final class SampleTable {
    private static final List<String> KINDS = List.of("own", "rent", "other");

    final int rows;
    final double[] a;
    final double[] b;
    final double[] truth;
    private final Path folder;
    private final Map<String, List<String>> columns = new LinkedHashMap<>();

    SampleTable(Path folder, int rows, long seed) {
        Random random = new Random(seed);
        this.folder = folder;
        this.rows = rows;
        a = IntStream.range(0, rows)
                .mapToDouble(row -> Math.rint(random.nextGaussian() * 100) / 100)
                .toArray();
        b = IntStream.range(0, rows)
                .mapToDouble(row -> Math.rint(random.nextGaussian() * 100) / 100)
                .toArray();
        truth = IntStream.range(0, rows)
                .mapToDouble(row -> Logistic.probability(1.2 * a[row] - 0.7 * b[row] + 0.5 * (row % 3) - 2.3))
                .toArray();
        set("a", row -> a[row]).set("b", row -> b[row]).set("kind", SampleTable::kind);
        set("y", row -> random.nextDouble() < truth[row] ? 1 : 0);
    }

    static String kind(int row) {
        return KINDS.get(row % 3);
    }

    static CompileOptions.Builder options() {
        return CompileOptions.builder().outcomeColumn("y").threads(1);
    }

    static ArtifactContent content(Compilation compiled) {
        return Artifacts.content(compiled.artifact());
    }

    static JsonField metadata(Compilation compiled) {
        return JsonField.root(content(compiled).metadata());
    }

    SampleTable set(String column, IntFunction<Object> cell) {
        columns.put(
                column,
                new ArrayList<>(IntStream.range(0, rows)
                        .mapToObj(cell)
                        .map(String::valueOf)
                        .toList()));
        return this;
    }

    SampleTable set(String column, int row, String cell) {
        columns.get(column).set(row, cell);
        return this;
    }

    boolean isBad(int row) {
        return columns.get("y").get(row).equals("1");
    }

    Compilation compile(CompileOptions.Builder options) {
        return ArtifactCompiler.compile(saved(UnaryOperator.identity()), options.build());
    }

    TableSource saved(UnaryOperator<String> edit) {
        String text = IntStream.range(0, rows)
                .mapToObj(row ->
                        columns.values().stream().map(cells -> cells.get(row)).collect(Collectors.joining(",")))
                .collect(Collectors.joining("\n", String.join(",", columns.keySet()) + "\n", "\n"));
        return TableSource.of(write("table.csv", edit.apply(text)));
    }

    Path write(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
