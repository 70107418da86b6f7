package dev.compileml4j.data.text;

import dev.compileml4j.data.block.TextCells;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One of a file's first rows that is not empty, with the counts by which a header is told from titles and records.
 *
 * @param span its width without trailing empty cells
 * @param filled its cells with something in them; the first always counts, as an index column may have no name
 * @param values its numbers and missing markers, which a row of names rarely has
 */
record SampledRow(List<String> cells, long line, int span, int filled, int values, boolean startsQuoted) {
    private static final Pattern NUMERIC = Pattern.compile("[-+]?[.,]?\\d[\\d.,]*+(?:[eE][-+]?\\d+)?");

    static SampledRow of(TextCells rows, int row, boolean startsQuoted) {
        List<String> cells = rows.texts(row);
        long filled = 1 + cells.stream().skip(1).filter(cell -> !cell.isEmpty()).count();
        long values = cells.stream()
                .filter(cell -> !cell.isEmpty()
                        && (TextCells.isMissing(cell) || NUMERIC.matcher(cell).matches()))
                .count();
        return new SampledRow(cells, rows.line(row), rows.filledWidth(row), (int) filled, (int) values, startsQuoted);
    }

    int width() {
        return cells.size();
    }

    String cell(int column) {
        return cells.get(column);
    }
}
