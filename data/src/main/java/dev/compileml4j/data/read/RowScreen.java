package dev.compileml4j.data.read;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.TableSource.EmptyRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Judges each row as it is read: a record, spacing to drop, or a row that does not fit the header. */
final class RowScreen {
    private static final Pattern TOTALS = Pattern.compile("(?i)(grand )?totals?:?|sum|summe|gesamt");

    private final String table;
    private final Layout layout;
    private final Optional<EmptyRows> emptyRows;
    private long skipped;
    private long firstSkippedLine;
    private long openGapLine;
    private long totalsLine;

    RowScreen(TableSource source, Layout layout) {
        this.table = source.toString();
        this.layout = layout;
        this.emptyRows = source.emptyRows();
    }

    /** Looks at the block's last row, and drops or marks it if need be. */
    void screenLastRow(Cells block, boolean quoted) {
        int row = block.rows() - 1;
        int width = block.width(row);
        int span = block.filledWidth(row);
        if (span == 0 && !isRecord(width, quoted)) {
            skip(block.line(row), width);
            block.dropLastRow();
            return;
        }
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
        if (width != layout.cellsPerRow()) {
            block.markFaulty(row, Problem.of(TableCode.RAGGED_ROW, ragged(width)));
        } else if (span > layout.columns()) {
            block.markFaulty(
                    row,
                    Problem.of(
                            TableCode.UNNAMED_VALUE,
                            "column " + span + " has a value but no name, so the row may have shifted."
                                    + " Name the column, or correct the row"));
        }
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
                : count.then("Put quotes around a cell that holds the delimiter, or add the missing column name");
    }

    /** Looks at the end of a finished block, which may be the end of the table. */
    void screenEnd(Cells block) {
        int last = block.rows() - 1;
        if (last >= 0) {
            totalsLine = block.texts(last).stream().anyMatch(TOTALS.asMatchPredicate()) ? block.line(last) : 0;
        }
    }

    /** The rows that could have been meant the other way. Neither is certain enough to refuse the table for. */
    List<Problem> notes() {
        List<Problem> notes = new ArrayList<>();
        if (skipped > 0) {
            Sentence note = Sentence.of("skipped " + skipped + (skipped == 1 ? " row" : " rows")
                            + " with nothing in any cell, from line " + firstSkippedLine
                            + ". If such a row is a record whose values are all missing, pass ")
                    .then(Setting.EMPTY_ROWS, EmptyRows.KEEP);
            notes.add(Problem.of(TableCode.EMPTY_ROWS_SKIPPED, note).inFile(table));
        }
        if (totalsLine > 0) {
            notes.add(Problem.of(
                            TableCode.POSSIBLE_TOTALS,
                            "the last row looks like a row of totals, but was read as a"
                                    + " record. If it is none, delete it")
                    .inFile(table)
                    .atLine(totalsLine));
        }
        return notes;
    }
}
