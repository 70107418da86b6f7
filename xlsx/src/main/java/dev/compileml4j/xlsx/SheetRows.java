package dev.compileml4j.xlsx;

import dev.compileml4j.data.TableSource.DecimalMark;
import dev.compileml4j.xlsx.StoredRows.StoredRow;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values of a sheet's rows that have something in them, without the columns that have nothing. */
final class SheetRows implements Closeable {
    /**
     * One of those rows.
     *
     * @param values as {@link CellValues} gives them, with null for an empty cell
     * @param repeats whether a merged cell gave it a value from a row above
     */
    record SheetRow(int number, List<@Nullable Object> values, boolean hidden, boolean repeats) {}

    private final SheetSurvey survey;
    private final int[] columns;
    private final int[] positionOfColumn;
    private final CellValues cells;
    private final MergedCells merged;
    private final StoredRows stored;
    private int firstLeftOver;
    private int leftOvers;

    SheetRows(Workbook workbook, Workbook.Sheet sheet, SheetSurvey survey, DecimalMark mark) throws IOException {
        this.survey = survey;
        columns = survey.filledColumns().stream().toArray();
        positionOfColumn = new int[survey.filledColumns().length()];
        for (int position = 0; position < columns.length; position++) {
            positionOfColumn[columns[position]] = position;
        }
        cells = new CellValues(workbook, survey.calculatedColumns(), mark);
        merged = new MergedCells(workbook.nameOf(sheet), survey.merges(), columns);
        stored = workbook.rows(sheet);
    }

    int width() {
        return columns.length;
    }

    int lastRow() {
        return survey.lastRow();
    }

    boolean isHidden(int position) {
        return survey.hiddenColumns().get(columns[position]);
    }

    /** Null at the end. */
    @Nullable
    SheetRow next() {
        StoredRow row = stored.next();
        for (; row != null && survey.formulaRows().isLeftOver(row.number()); row = stored.next()) {
            firstLeftOver = leftOvers++ == 0 ? row.number() : firstLeftOver;
        }
        if (row == null) {
            return null;
        }
        @Nullable Object[] values = new Object[columns.length];
        row.cells().forEach(cell -> values[positionOfColumn[cell.column()]] = cells.of(cell));
        boolean repeats = merged.apply(row.number(), values);
        return new SheetRow(row.number(), Collections.unmodifiableList(Arrays.asList(values)), row.hidden(), repeats);
    }

    /** Says which rows were passed over at the end, if any were. */
    Optional<String> leftOvers() {
        String lines = leftOvers == 1
                ? "1 line below the records, with nothing but formulas: line " + firstLeftOver
                : leftOvers + " lines below the records, with nothing but formulas: lines " + firstLeftOver + " to "
                        + lastRow();
        return leftOvers == 0 ? Optional.empty() : Optional.of("left out " + lines);
    }

    @Override
    public void close() throws IOException {
        stored.close();
    }
}
