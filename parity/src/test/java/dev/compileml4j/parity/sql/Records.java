package dev.compileml4j.parity.sql;

import dev.compileml4j.parity.CreditData;
import dev.compileml4j.parity.sql.Engine.Column;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import java.io.IOException;
import java.util.List;

/** An artifact's inputs as an engine's table holds them: a cell for each input, in the artifact's order. */
final class Records {
    private Records() {}

    static List<Column> columns(Artifact artifact) {
        return Artifacts.content(artifact).features().inputs().stream()
                .map(input -> new Column(input.column(), input instanceof Input.TextCategory))
                .toList();
    }

    static List<Object[]> of(CreditData data) throws IOException {
        List<Column> columns = columns(data.artifact());
        List<String> header = data.header();
        return data.cells().stream()
                .map(cells -> columns.stream()
                        .map(column -> parse(column, cells[header.indexOf(column.name())]))
                        .toArray())
                .toList();
    }

    private static Object parse(Column column, String cell) {
        return column.isText() ? cell : Double.valueOf(cell);
    }

    /** The same cells, for the runtime. */
    static Row row(Artifact artifact, Object[] cells) {
        Row.Builder row = Row.builder();
        List<String> names = artifact.inputNames();
        for (int i = 0; i < cells.length; i++) {
            if (cells[i] instanceof String label) {
                row.category(names.get(i), label);
            } else {
                row.number(names.get(i), (Double) cells[i]);
            }
        }
        return row.build();
    }
}
