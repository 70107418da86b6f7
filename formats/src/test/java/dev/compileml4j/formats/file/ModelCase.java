package dev.compileml4j.formats.file;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.read.TableReader;
import dev.compileml4j.formats.binding.BoundModel;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A saved model, some rows, and its own library's predictions for them. */
record ModelCase(Path folder, String role) {
    static List<ModelCase> all() throws IOException {
        List<ModelCase> cases = new ArrayList<>();
        for (String set : List.of("models", "converted-models")) {
            Path root = Repository.fixture(set);
            Files.readAllLines(root.resolve("cases.tsv")).stream()
                    .skip(1)
                    .map(line -> line.split("\t", -1))
                    .forEach(cells -> cases.add(new ModelCase(root.resolve(cells[0]), cells[2])));
        }
        return cases;
    }

    static ModelCase named(String name) throws IOException {
        return all().stream()
                .filter(c -> c.toString().equals(name))
                .findFirst()
                .orElseGet(() -> new ModelCase(Repository.fixture("saved-models/" + name), ""));
    }

    Path file() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(f -> f.getFileName().toString().startsWith("model."))
                    .findFirst()
                    .orElseThrow();
        }
    }

    List<double[]> rows(SourceModel model) {
        try (TableReader table = TableReader.open(
                TableSource.of(folder.resolve("rows.csv")).withEmptyRows(TableSource.EmptyRows.KEEP))) {
            BoundModel bound = new BoundModel(model, table.header(), Set.of());
            Records block = table.next();
            return IntStream.range(0, block.size())
                    .mapToObj(row -> bound.row(block, row))
                    .toList();
        }
    }

    /** The last column of expected.csv; NaN where the source gave no prediction. */
    double[] predictions() throws IOException {
        return Files.readAllLines(folder.resolve("expected.csv")).stream()
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(',') + 1)))
                .toArray();
    }

    @Override
    public String toString() {
        return folder.getFileName().toString();
    }
}
