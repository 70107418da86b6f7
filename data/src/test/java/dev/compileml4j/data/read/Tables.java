package dev.compileml4j.data.read;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Writes small tables and reads columns back. */
record Tables(Path folder) {
    TableSource of(String text) {
        return of(text.getBytes(StandardCharsets.UTF_8));
    }

    TableSource of(byte[] bytes) {
        try {
            return TableSource.of(Files.write(folder.resolve("loans.csv"), bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Double> numbers(TableSource source, String column) {
        return each(source, (block, row) -> block.number(row, block.header().require(column, "the test")));
    }

    static List<String> texts(TableSource source, String column) {
        return each(source, (block, row) -> block.text(row, block.header().require(column, "the test")));
    }

    /** The messages of the notes, once the whole table is read. */
    static List<String> notes(TableSource source) {
        try (TableReader table = TableReader.open(source)) {
            while (table.next() != null) {}
            return table.notes().stream().map(Problem::message).toList();
        }
    }

    static <T> List<T> each(TableSource source, BiFunction<Records, Integer, T> cell) {
        List<T> values = new ArrayList<>();
        try (TableReader table = TableReader.open(source)) {
            for (Records block = table.next(); block != null; block = table.next()) {
                for (int row = 0; row < block.size(); row++) {
                    values.add(cell.apply(block, row));
                }
            }
        }
        return values;
    }
}
