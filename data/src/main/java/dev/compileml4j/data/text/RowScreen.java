package dev.compileml4j.data.text;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.TableSource.EmptyRows;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.TableCode;
import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.data.number.LooseNumber;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/** Judges each row below the header: a record, something else to leave out, or a bad row. */
final class RowScreen {
    private final String table;
    private final TextLayout layout;
    private final List<String> names;
    private final byte[] lastName;
    private final Optional<EmptyRows> emptyRows;
    private final Footer footer;
    private final SkippedLines headings = new SkippedLines();
    private boolean underHeader = true;
    private long skipped;
    private long firstSkippedLine;
    private long openGapLine;

    RowScreen(TableSource source, TextLayout layout, Header header, LongPredicate isTotalsLine) {
        this.table = source.toString();
        this.layout = layout;
        this.names = header.names();
        this.lastName = names.get(names.size() - 1).getBytes(StandardCharsets.UTF_8);
        this.emptyRows = source.emptyRows();
        this.footer = new Footer(layout, isTotalsLine);
    }

    /**
     * Passes the current row, and as many plain records after it as the block has room for. A record is plain if it is
     * whole and nothing about it or its place raises a doubt, as nearly all are, and those are copied in one piece.
     */
    void pass(RowLookahead ahead, TextCells block, int maxRows, int maxWeight) {
        TextCells rows = ahead.rows();
        int first = ahead.row();
        int limit = underHeader || footer.hasBegun()
                ? first
                : Math.min(ahead.nextToWeigh(), first + maxRows - block.rows());
        int room = maxWeight - block.weight();
        int end = first;
        while (end < limit && rows.weightOf(first, end) < room && isPlainRecord(rows, end)) {
            end++;
        }
        if (end == first) {
            judge(ahead, block);
            return;
        }
        requireNoOpenGap();
        footer.takeRecords(rows, first, end);
        block.addRows(rows, first, end, 0);
        ahead.skipTo(end - 1);
    }

    private boolean isPlainRecord(TextCells rows, int row) {
        return !rows.isBlank(row) && misfit(rows, row).isEmpty() && !repeatsHeader(rows, row);
    }

    /** Adds the current row to the block, marked if it is bad, unless it is to be left out. */
    private void judge(RowLookahead ahead, TextCells block) {
        TextCells rows = ahead.rows();
        int row = ahead.row();
        boolean blank = rows.isBlank(row);
        if (blank && (footer.hasBegun() || !isRecord(rows.width(row), ahead.firstCellWasQuoted()))) {
            footer.passGap();
            skip(rows.line(row), rows.width(row));
        } else if (!blank && (repeatsHeader(rows, row) || (underHeader && FooterWords.isRule(rows, row)))) {
            underHeader = true;
            headings.add(rows, row);
        } else if (!blank && footer.includes(ahead)) {
            footer.leaveOut(rows, row).ifPresent(doubt -> block.addRow(rows, row, Optional.of(doubt)));
        } else {
            requireNoOpenGap();
            underHeader = false;
            Optional<Problem> misfit = misfit(rows, row);
            Optional<Problem> noRecord = footer.takeRecord(ahead, misfit.isEmpty());
            block.addRow(rows, row, misfit.isPresent() ? misfit : noRecord);
        }
    }

    /** As on each page of a listing, or where files were joined. In one column, a name could as well be a value. */
    private boolean repeatsHeader(TextCells rows, int row) {
        int last = names.size() - 1;
        return last > 0
                && rows.width(row) > last
                && rows.is(rows.cell(row, last), lastName)
                && rows.filledWidth(row) <= names.size()
                && !LooseNumber.isBare(names.get(last))
                && IntStream.rangeClosed(0, last)
                        .allMatch(column ->
                                unmarked(rows.text(rows.cell(row, column))).equals(names.get(column)));
    }

    /** Each of several joined files may have had a byte-order mark. */
    private static String unmarked(String cell) {
        return cell.startsWith("\ufeff") ? cell.substring(1).replace("\"", "") : cell;
    }

    private void requireNoOpenGap() {
        if (openGapLine > 0) {
            Sentence doubt = Sentence.of(
                            "in a table of one column, an empty line may be a missing value or just spacing. Say which with ")
                    .then(Setting.EMPTY_ROWS, EmptyRows.KEEP)
                    .then(" or ")
                    .then(Setting.EMPTY_ROWS, EmptyRows.SKIP);
            throw new TableException(Problem.of(TableCode.AMBIGUOUS_EMPTY_LINE, doubt)
                    .inFile(table)
                    .atLine(openGapLine));
        }
    }

    private Optional<Problem> misfit(TextCells rows, int row) {
        if (rows.width(row) != layout.cellsPerRow()) {
            return Optional.of(Problem.of(TableCode.RAGGED_ROW, ragged(rows.width(row))));
        }
        int span = rows.filledWidth(row);
        if (span <= layout.columns()) {
            return Optional.empty();
        }
        String shifted = " has a value but no name, so the row may have shifted. Name the column, or correct the row";
        return Optional.of(Problem.of(TableCode.UNNAMED_VALUE, "column " + span + shifted));
    }

    private boolean isRecord(int width, boolean quoted) {
        if (width != layout.cellsPerRow()) {
            return false;
        }
        // In a one-column table, "" is how pandas and Python's csv module write a missing value.
        return emptyRows.map(EmptyRows.KEEP::equals).orElse(width == 1 && quoted);
    }

    private void skip(long line, int width) {
        if (emptyRows.isPresent() || width != layout.cellsPerRow()) {
            return;
        }
        if (width == 1) {
            openGapLine = openGapLine == 0 ? line : openGapLine;
        } else if (skipped++ == 0) {
            firstSkippedLine = line;
        }
    }

    private Sentence ragged(int width) {
        Sentence count = Sentence.of("ragged row: it has " + width + (width == 1 ? " cell" : " cells")
                + " where the table has " + layout.cellsPerRow() + ". ");
        if (width < layout.cellsPerRow()) {
            return count.then("Look for a missing delimiter, a line break in a cell without quotes, or a footer");
        }
        return layout.cellsPerRow() == 1 && layout.delimiter() == ','
                ? count.then("For one column with decimal commas, pass ").then(Setting.DELIMITER, "';'")
                : count.then("Put quotes around a cell that holds the delimiter, or add the missing column name."
                        + " Row names need one too");
    }

    /** The rows that were left out, or could have been meant the other way. */
    List<Problem> notes() {
        List<Problem> notes = new ArrayList<>();
        if (skipped > 0) {
            Sentence note = Sentence.of("skipped " + skipped + (skipped == 1 ? " row" : " rows")
                            + " with nothing in any cell, from line " + firstSkippedLine
                            + ". If such a row is a record whose values are all missing, pass ")
                    .then(Setting.EMPTY_ROWS, EmptyRows.KEEP);
            notes.add(Problem.of(TableCode.EMPTY_ROWS_SKIPPED, note));
        }
        headings.note(TableCode.HEADINGS_SKIPPED, "of dashes or repeated names").ifPresent(notes::add);
        notes.addAll(footer.notes());
        return notes;
    }
}
