package dev.compileml4j.data.text;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.data.number.LooseNumber;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a file as one candidate delimiter splits them, and how well they then form a table.
 *
 * @param aligned whether any run of spaces is one delimiter
 * @param rows none is empty or a rule, and a footer is left out
 * @param failure why the row after these could not be split. If the delimiter is right, reading meets it again
 */
record DelimitedSample(
        char delimiter,
        boolean aligned,
        List<SampledRow> rows,
        int headerRow,
        @Nullable TableException failure) {
    private static final int ROWS_SEEN = 200;
    private static final int MISFIT_PENALTY = 3;
    private static final Pattern IDENTIFIER = Pattern.compile("(?i).*(?:id|no\\.?|nr|num|number|row|index|key|#)");

    /** Splits the start of a table's text. Unless that is all of it, its last row may be cut short, and is dropped. */
    static DelimitedSample of(String table, String head, boolean headIsAll, char delimiter, boolean aligned) {
        Reader text = new StringReader(head);
        Tokenizer tokenizer = new Tokenizer(table, aligned ? new SpacedText(text) : text, delimiter);
        TextCells cells = new TextCells(0, 0);
        List<SampledRow> rows = new ArrayList<>();
        TableException failure = null;
        try {
            for (int row = 0; rows.size() < ROWS_SEEN && tokenizer.readRow(cells); row++) {
                if (!cells.isBlank(row) && !FooterWords.isRule(cells, row)) {
                    rows.add(SampledRow.of(cells, row, tokenizer.firstCellWasQuoted()));
                }
            }
            if (!headIsAll && rows.size() > 1) {
                rows.remove(rows.size() - 1);
            }
        } catch (TableException e) {
            failure = e;
        }
        List<SampledRow> kept = HeaderSearch.withoutFooter(rows);
        return new DelimitedSample(
                delimiter, aligned, kept, kept.isEmpty() ? 0 : HeaderSearch.headerRow(kept), failure);
    }

    SampledRow header() {
        return rows.get(headerRow);
    }

    List<SampledRow> records() {
        return rows.subList(headerRow + 1, rows.size());
    }

    boolean failsAtOnce() {
        return rows.isEmpty() && failure != null;
    }

    boolean splitsHeader() {
        return !rows.isEmpty() && header().width() > 1;
    }

    /** For a delimiter as common in text as the space: whether there are several columns, with figures in every row. */
    boolean isPlainlyATable() {
        if (failure != null || rows.isEmpty() || records().isEmpty()) {
            return false;
        }
        int width = cellsPerRow();
        long fitting = records().stream()
                .filter(row -> row.width() == width && row.values() > 0)
                .count();
        return width >= 3 && (header().width() == width || hasRowNames()) && isNearlyAllRecords(fitting);
    }

    /** Higher for a delimiter under which more rows, from the header on, have the table's width. */
    int fit() {
        if (rows.isEmpty()) {
            return Integer.MIN_VALUE;
        }
        int fitting = recordsOfWidth(cellsPerRow()).size();
        return fitting - MISFIT_PENALTY * (records().size() - fitting);
    }

    /** See {@link TextLayout#columns}. */
    int columns() {
        if (hasRowNames()) {
            return header().width() + 1;
        }
        // A few values beyond the last name are more likely shifted than meant; a column of them is meant.
        return rowsBeyondHeader() * 2 > records().size() ? header().width() : header().span();
    }

    /** See {@link TextLayout#cellsPerRow}. */
    int cellsPerRow() {
        List<SampledRow> records = records();
        int columns = columns();
        // Some programs end every record with a delimiter but not the header, or the other way round.
        boolean uniform = records.size() > 1
                && rowsBeyondHeader() == 0
                && records.stream()
                        .allMatch(row -> row.width() == records.get(0).width() && row.width() >= columns);
        return uniform ? records.get(0).width() : Math.max(columns, header().width());
    }

    /**
     * A header that is one name short may lack any of its names, and a wrong guess would shift every column. So the
     * first cells must be as R writes them: in quotes and all different, or else 1, 2, 3 and so on.
     */
    boolean hasRowNames() {
        List<SampledRow> longer = recordsOfWidth(header().width() + 1);
        if (rowsBeyondHeader() == 0 || !isNearlyAllRecords(longer.size()) || !allDiffer(longer, 0)) {
            return false;
        }
        if (header().startsQuoted() && longer.stream().allMatch(SampledRow::startsQuoted)) {
            return true;
        }
        boolean counted = longer.size() >= 3
                && IntStream.range(0, records().size())
                        .allMatch(at -> records().get(at).cell(0).equals(Integer.toString(at + 1)));
        // Under a name such as "id", 1, 2, 3 may be the identifiers themselves, unless the next column has those.
        return counted
                && (!IDENTIFIER.matcher(header().cell(0)).matches()
                        || (allDiffer(longer, 1) && longer.stream().noneMatch(row -> LooseNumber.isBare(row.cell(1)))));
    }

    private List<SampledRow> recordsOfWidth(int width) {
        return records().stream().filter(row -> row.width() == width).toList();
    }

    private boolean isNearlyAllRecords(long count) {
        return count * 10 >= records().size() * 9L;
    }

    private long rowsBeyondHeader() {
        return records().stream().filter(row -> row.span() > header().span()).count();
    }

    private static boolean allDiffer(List<SampledRow> some, int column) {
        return some.stream().map(row -> row.cell(column)).distinct().count() == some.size();
    }
}
