package dev.compileml4j.data.text;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.TableCode;
import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.data.number.LooseNumber;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds records that have vanished into one cell. A program that never quotes may write a cell that starts with a
 * quote, and everything up to the next quote then reads as that cell's text.
 */
final class SwallowedRows {
    /** So many delimiters do not fall into rows of the table's width by chance. */
    private static final int CONCLUSIVE_DELIMITERS = 8;

    private SwallowedRows() {}

    /**
     * Looks at the last row, which has line breaks in it. The whole table is refused, since setting the row aside would
     * count many records as one.
     *
     * @param multiline the cells that have them, by column and with their padding
     */
    static void requireNone(String table, TextCells rows, Map<Integer, String> multiline, TextLayout layout) {
        int row = rows.rows() - 1;
        List<String> cells = rows.texts(row);
        String delimiter = String.valueOf(layout.delimiter());
        List<String> written = new ArrayList<>();
        for (int column = 0; column < cells.size(); column++) {
            written.add(multiline.getOrDefault(column, cells.get(column).replace(delimiter, "")));
        }
        List<String> lines = String.join(delimiter, written)
                .lines()
                .filter(line -> !line.isEmpty())
                .toList();
        List<List<String>> records = lines.stream()
                .map(line -> List.of(line.split(Pattern.quote(delimiter), -1)))
                .filter(line -> line.size() == layout.cellsPerRow())
                .toList();
        if (layout.cellsPerRow() < 2 || records.size() < 2 || records.size() * 2 <= lines.size()) {
            return;
        }
        int column = multiline.keySet().stream().min(Integer::compare).orElseThrow();
        String cell = multiline.getOrDefault(column, "");
        String edges = delimiter + "\r\n";
        boolean loneQuotes = edges.indexOf(cell.charAt(0)) >= 0 && edges.indexOf(cell.charAt(cell.length() - 1)) >= 0;
        boolean many =
                layout.cellsPerRow() > 2 && (records.size() - 1) * (layout.cellsPerRow() - 1L) >= CONCLUSIVE_DELIMITERS;
        if (loneQuotes || many || shareAColumnOfFigures(records)) {
            String swallowed = lines.size() == 2
                    ? "line, which looks like a record"
                    : (lines.size() - 1) + " lines, which look like records";
            String sentence = "the quote that opens cell " + (column + 1) + " swallows the next " + swallowed
                    + ". Remove the quote and the one that closes it, or write each such cell in quotes with"
                    + " its own quote doubled (\"\"\"\")";
            throw new TableException(
                    Problem.of(TableCode.BROKEN_QUOTES, sentence).inFile(table).atLine(rows.line(row)));
        }
    }

    private static boolean shareAColumnOfFigures(List<List<String>> records) {
        return IntStream.range(0, records.get(0).size())
                .anyMatch(column -> records.stream()
                        .map(record -> record.get(column).strip())
                        .allMatch(LooseNumber::isBare));
    }
}
