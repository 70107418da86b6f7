package dev.compileml4j.data.read;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a table lies in its file.
 *
 * @param aligned whether any run of spaces is one delimiter
 * @param headerLine the line on which the header starts; without one, the last line above the records, or 0
 * @param columns the columns that count, which leaves out unnamed empty ones at the end
 * @param cellsPerRow the cells that every record must have, those empty ones included
 * @param titled whether any text, other than Excel's {@code sep=} line, is above the header
 */
record Layout(
        char delimiter, boolean aligned, Names names, long headerLine, int columns, int cellsPerRow, boolean titled) {
    /** Where the columns' names are. */
    enum Names {
        IN_HEADER,
        /** In a header that has no cell for the first column, as R writes it. */
        AFTER_ROW_NAMES,
        /** In the table's source. */
        STATED,
        /** In the table's source, though the first record could be a header of other names. */
        STATED_IN_DOUBT,
        /** In the table's source, and in a header as well. */
        STATED_AND_IN_HEADER
    }

    /** The comma comes last because it also turns up in the names and numbers of the other kinds of file. */
    private static final List<Character> DELIMITERS = List.of('\t', ';', '|', ',');

    private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?[,;\\t]*(?=[\\r\\n])");

    static Layout of(TableSource source, TableText text) {
        Matcher hint = EXCEL_HINT.matcher(text.head());
        boolean hinted = hint.lookingAt();
        // Blanking the hint, not its line, keeps the line numbers.
        Trial.Head head =
                new Trial.Head(source, hinted ? text.head().substring(hint.end()) : text.head(), text.headIsAll());
        Trial best = source.delimiter()
                .or(() -> hinted ? Optional.of(hint.group(1).charAt(0)) : Optional.empty())
                .map(delimiter -> delimiter == ' ' ? spaced(head) : new Trial(head, delimiter, false))
                .orElseGet(() -> bestTrial(head));
        if (best.isEmpty()) {
            throw new TableException(
                    Problem.of(TableCode.EMPTY_TABLE, "is empty. A table needs a header of column names")
                            .inFile(source.toString()));
        }
        return source.columnNames().isEmpty() ? best.withHeader() : best.withStatedNames(hinted ? 1 : 0);
    }

    private static Trial bestTrial(Trial.Head head) {
        List<Trial> trials = DELIMITERS.stream()
                .filter(delimiter -> head.text().indexOf(delimiter) >= 0)
                .map(delimiter -> new Trial(head, delimiter, false))
                .toList();
        return trials.stream()
                .filter(Trial::splitsHeader)
                .reduce(Layout::better)
                .or(() -> Optional.of(new Trial(head, ' ', true)).filter(Trial::isPlainlyATable))
                .or(() -> trials.stream().filter(Trial::failsAtOnce).findFirst())
                .orElseGet(() -> new Trial(head, ',', false));
    }

    /** Two spaces in a row are padding, unless the rows fit better with an empty cell between them. */
    private static Trial spaced(Trial.Head head) {
        return better(new Trial(head, ' ', true), new Trial(head, ' ', false));
    }

    private static Trial better(Trial first, Trial second) {
        return second.fit() > first.fit() ? second : first;
    }
}
