package dev.compileml4j.xlsx;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.read.TableReader;
import java.util.ArrayList;
import java.util.List;

/** A whole table as text. A cell that cannot be used is the message that says so. */
record ReadTable(List<String> names, List<List<String>> rows, List<Long> lines, List<String> notes) {
    static ReadTable of(TableSource source) {
        List<List<String>> rows = new ArrayList<>();
        List<Long> lines = new ArrayList<>();
        try (TableReader table = TableReader.open(source)) {
            for (Records block = table.next(); block != null; block = table.next()) {
                for (int row = 0; row < block.size(); row++) {
                    List<String> cells = new ArrayList<>();
                    for (int column = 0; column < table.header().size(); column++) {
                        cells.add(cell(block, row, column));
                    }
                    rows.add(cells);
                    lines.add(block.line(row));
                }
            }
            return new ReadTable(
                    table.header().names(),
                    rows,
                    lines,
                    table.notes().stream().map(Problem::message).toList());
        }
    }

    private static String cell(Records block, int row, int column) {
        try {
            block.requireUsable(row, column);
            return block.isMissing(row, column) ? "" : block.text(row, column);
        } catch (BadRowException bad) {
            return bad.getMessage();
        }
    }

    List<String> column(String name) {
        return rows.stream().map(row -> row.get(names.indexOf(name))).toList();
    }
}
