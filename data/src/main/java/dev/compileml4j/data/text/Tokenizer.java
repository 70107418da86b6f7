package dev.compileml4j.data.text;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.TableCode;
import dev.compileml4j.data.block.TextCells;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Splits text into rows of cells with FastCSV, within the limits, and words its complaints for users. */
public final class Tokenizer {
    static final int MAX_ROW_CHARS = 2_000_000;

    /** Also FastCSV's own limit, and Excel's. */
    static final int MAX_COLUMNS = 16_384;

    private static final String TOO_LONG = "the row is longer than the limit of 2,000,000 characters."
            + " Look for a quote that is never closed, or for missing line breaks";
    private static final String UNCLOSED =
            "unclosed quote: a cell opens with \" and never ends. Close it, or remove the quote";
    private static final String TEXT_AFTER_QUOTE = "text follows a cell's closing quote. Look for an unclosed quote,"
            + " and write a quote inside a quoted cell twice (\"\")";
    private static final String TOO_WIDE = "the row has more than the limit of 16,384 columns";

    private final String table;
    private final Collector collector;
    private final Iterator<TextCells> rows;

    Tokenizer(String table, Reader text, char delimiter) {
        this(table, text, delimiter, 0);
    }

    /** For a text that starts so many lines below the start of its file. */
    Tokenizer(String table, Reader text, char delimiter, long linesAbove) {
        this.table = table;
        collector = new Collector(linesAbove);
        rows = CsvReader.builder()
                .fieldSeparator(delimiter)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(MAX_ROW_CHARS + 1)
                .build(collector, text)
                .iterator();
    }

    /** The cells of one comma-separated row, quoted as in a file. */
    public static List<String> split(String origin, String row) {
        TextCells cells = new TextCells(0, 0);
        Tokenizer tokenizer = new Tokenizer(origin, new StringReader(row), ',');
        if (!tokenizer.readRow(cells)) {
            return List.of("");
        }
        if (tokenizer.readRow(cells)) {
            throw new TableException(
                    Problem.of(TableCode.NOT_ONE_ROW, "has more than one line. Give the values of one row")
                            .inFile(origin));
        }
        return cells.texts(0);
    }

    /**
     * Adds the next row to {@code block}, or returns false at the end of the text.
     *
     * @throws TableException if the rest of the text cannot be split with certainty
     * @throws UncheckedIOException if reading fails
     */
    boolean readRow(TextCells block) {
        collector.block = block;
        try {
            if (!rows.hasNext()) {
                return false;
            }
            rows.next();
            return true;
        } catch (CsvParseException e) {
            // FastCSV wraps whatever is thrown beneath it, and running out of memory is no fault of the line.
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new TableException(explain(e).inFile(table).atLine(line()), e);
        }
    }

    /** The line on which the row being read starts. */
    long line() {
        return collector.line;
    }

    boolean firstCellWasQuoted() {
        return collector.firstQuoted;
    }

    /** The last row's cells that have line breaks, by column and with their padding. */
    Map<Integer, String> multilineCells() {
        return collector.multiline;
    }

    private static Problem explain(CsvParseException failure) {
        Throwable root = failure.getCause() == null ? failure : failure.getCause();
        String message = String.valueOf(root.getMessage());
        if (message.contains("Unclosed quoted field")) {
            return Problem.of(TableCode.BROKEN_QUOTES, UNCLOSED);
        }
        if (message.contains("after closing quote")) {
            return Problem.of(TableCode.BROKEN_QUOTES, TEXT_AFTER_QUOTE);
        }
        if (message.contains("buffer size") || message.contains("characters")) {
            return Problem.of(TableCode.ROW_TOO_LARGE, TOO_LONG);
        }
        return message.contains("fields")
                ? Problem.of(TableCode.ROW_TOO_LARGE, TOO_WIDE)
                : Problem.of(TableCode.UNREADABLE_FILE, message);
    }

    private static final class Collector extends AbstractBaseCsvCallbackHandler<TextCells> {
        private TextCells block = new TextCells(0, 0);
        private final long linesAbove;
        private long line;
        private int rowChars;
        private boolean firstQuoted;
        private final Map<Integer, String> multiline = new HashMap<>();

        Collector(long linesAbove) {
            this.linesAbove = linesAbove;
            line = linesAbove + 1;
        }

        @Override
        protected void handleBegin(long startingLine) {
            line = linesAbove + startingLine;
            rowChars = 0;
            firstQuoted = false;
            multiline.clear();
        }

        @Override
        protected void handleField(int column, char[] buffer, int offset, int length, boolean quoted) {
            rowChars += length;
            if (rowChars > MAX_ROW_CHARS || column >= MAX_COLUMNS) {
                throw new CsvParseException(column >= MAX_COLUMNS ? TOO_WIDE : TOO_LONG);
            }
            firstQuoted |= quoted && column == 0;
            if (quoted && hasLineBreak(buffer, offset, length)) {
                multiline.put(column, new String(buffer, offset, length));
            }
            block.add(buffer, offset, length);
        }

        private static boolean hasLineBreak(char[] buffer, int offset, int length) {
            for (int at = offset; at < offset + length; at++) {
                if (buffer[at] == '\n' || buffer[at] == '\r') {
                    return true;
                }
            }
            return false;
        }

        @Override
        protected void handleEmpty() {
            block.add(new char[0], 0, 0);
        }

        @Override
        protected TextCells buildRecord() {
            block.endRow(line);
            return block;
        }
    }
}
