package dev.compileml4j.parquet.read;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.read.TableReader;
import dev.compileml4j.testkit.Repository;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads whole tables for tests. */
public final class Cells {
    private Cells() {}

    public static Path fixture(String name) {
        return Repository.fixture("parquet/" + name + ".parquet");
    }

    /** The header, and then each row. */
    public static List<List<String>> of(Path table) {
        try (TableReader reader = TableReader.open(TableSource.of(table))) {
            List<List<String>> rows = new ArrayList<>(List.of(reader.header().names()));
            for (Records block = reader.next(); block != null; block = reader.next()) {
                for (int row = 0; row < block.size(); row++) {
                    rows.add(block.texts(row));
                }
            }
            return rows;
        }
    }

    public static List<String> column(Path table, String name) {
        try (TableReader reader = TableReader.open(TableSource.of(table))) {
            int column = reader.header().require(name, "the test");
            List<String> cells = new ArrayList<>();
            for (Records block = reader.next(); block != null; block = reader.next()) {
                for (int row = 0; row < block.size(); row++) {
                    cells.add(block.text(row, column));
                }
            }
            return cells;
        }
    }
}
