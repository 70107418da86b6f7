package dev.compileml4j.xlsx;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.TableCode;
import dev.compileml4j.xlsx.StoredRows.StoredRow;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.apache.poi.ss.util.CellRangeAddress;

/**
 * What must be known of a whole sheet before its first row is read. Its stated dimension is often wrong, and its merged
 * cells are listed only at its end.
 *
 * @param filledColumns those with something in any row
 * @param calculatedColumns those in which some formula has a result other than 0
 * @param mayMixScales whether some column has both cells that their format scales and others, besides a name on top
 */
record SheetSurvey(
        int lastRow,
        BitSet filledColumns,
        BitSet hiddenColumns,
        BitSet calculatedColumns,
        boolean mayMixScales,
        FormulaRows formulaRows,
        List<CellRangeAddress> merges) {
    /** A small file can stand for a vast table, by empty cells or by pointing at one long text many times. */
    private static final long MAX_CELLS = 200_000_000;

    private static final long MAX_CHARS = 2_000_000_000;

    static SheetSurvey of(Workbook workbook, Workbook.Sheet sheet) throws IOException {
        String table = workbook.nameOf(sheet);
        BitSet filled = new BitSet();
        BitSet calculated = new BitSet();
        BitSet scaled = new BitSet();
        BitSet unscaled = new BitSet();
        FormulaRows formulaRows = new FormulaRows();
        int lastRow = 0;
        long chars = 0;
        try (StoredRows rows = workbook.rows(sheet)) {
            for (StoredRow row = rows.next(); row != null; row = rows.next()) {
                lastRow = row.number();
                formulaRows.add(row);
                for (StoredCell cell : row.cells()) {
                    boolean isNumber = cell.content() == StoredCell.Content.NUMBER;
                    if (isNumber && workbook.display(cell.style()) instanceof NumberDisplay.Scaled) {
                        scaled.set(cell.column());
                    } else if (isNumber || filled.get(cell.column())) {
                        unscaled.set(cell.column());
                    }
                    filled.set(cell.column());
                    chars += cell.value().length();
                    if (cell.formula() != null && !cell.value().isEmpty() && !cell.isFormulaWithZero()) {
                        calculated.set(cell.column());
                    }
                }
                if ((long) lastRow * filled.cardinality() > MAX_CELLS || chars > MAX_CHARS) {
                    throw WorkbookCode.WORKBOOK_TOO_LARGE.refusal(
                            table,
                            "is past the limit of " + MAX_CELLS + " cells, or of " + MAX_CHARS
                                    + " characters. Save it as CSV, which has no such limit");
                }
            }
            if (lastRow == 0) {
                throw new TableException(
                        Problem.of(TableCode.EMPTY_TABLE, "is empty. A table needs a header of column names")
                                .inFile(table));
            }
            return new SheetSurvey(
                    lastRow,
                    filled,
                    rows.hiddenColumns(),
                    calculated,
                    scaled.intersects(unscaled),
                    formulaRows,
                    rows.merges());
        }
    }
}
