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
 * @param headerLine the line on which the header starts; whatever is above it is a title
 * @param columns the columns that count, which leaves out unnamed empty ones at the end
 * @param cellsPerRow the cells that every record must have, those empty ones included
 * @param titled whether any text, other than Excel's {@code sep=} line, is above the header
 */
record Layout(char delimiter, long headerLine, int columns, int cellsPerRow, boolean titled) {
    /** The comma comes last because it also turns up in the names and numbers of the other kinds of file. */
    private static final List<Character> DELIMITERS = List.of('\t', ';', '|', ',');

    private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?[,;\\t]*(?=[\\r\\n])");

    static Layout of(TableSource source, TableText text) {
        Matcher hint = EXCEL_HINT.matcher(text.head());
        boolean hinted = hint.lookingAt();
        // Blanking the hint, not its line, keeps the line numbers.
        String head = hinted ? text.head().substring(hint.end()) : text.head();
        Optional<Character> stated =
                source.delimiter().or(() -> hinted ? Optional.of(hint.group(1).charAt(0)) : Optional.empty());
        Trial best = stated.map(delimiter -> new Trial(source, head, text.headIsAll(), delimiter))
                .or(() -> bestTrial(source, head, text.headIsAll()))
                .orElseGet(() -> new Trial(source, head, text.headIsAll(), ','));
        return best.layout()
                .orElseThrow(() -> new TableException(
                        Problem.of(TableCode.EMPTY_TABLE, "is empty. A table needs a header of column names")
                                .inFile(source.toString())));
    }

    /** Empty for a table of one column. */
    private static Optional<Trial> bestTrial(TableSource source, String head, boolean headIsAll) {
        List<Trial> trials = DELIMITERS.stream()
                .filter(delimiter -> head.indexOf(delimiter) >= 0)
                .map(delimiter -> new Trial(source, head, headIsAll, delimiter))
                .toList();
        return trials.stream()
                .filter(Trial::splitsHeader)
                .reduce((first, second) -> second.fit() > first.fit() ? second : first)
                .or(() -> trials.stream().filter(Trial::failsAtOnce).findFirst());
    }
}
