package dev.compileml4j.xlsx;

import dev.compileml4j.xlsx.StoredCell.Content;
import dev.compileml4j.xlsx.StoredRows.StoredRow;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.poi.ss.util.CellReference;

/** The rows whose formulas show that they are no records, which their values alone could not. */
final class FormulaRows {
    private static final int LONGEST_FORMULA = 200;

    /** Such as {@code AVERAGE(B2:B201)}. Excel's own row of totals has {@code SUBTOTAL(101,Loans[rate])}. */
    private static final Pattern AGGREGATE = Pattern.compile(
            "\\b(?:SUM|AVERAGE|COUNT|MIN|MAX|MEDIAN|MODE|STDEV|VAR|PERCENTILE|QUARTILE|SUBTOTAL|AGGREGATE)[A-Z.]*"
                    + "\\((?:\\d+,)*\\$?([A-Z]{1,3})\\$?\\d{1,7}:\\$?\\1\\$?(\\d{1,7})[,)]"
                    + "|^SUBTOTAL\\(\\d+,[\\w.]*\\[[^\\[@]+]\\)$");

    private final BitSet totals = new BitSet();
    private int widest;
    private int typedRows;
    private int lastRowOfSubstance;
    private boolean endsTyped;

    /** Takes each row that has something in it, in order. */
    void add(StoredRow row) {
        int typed = 0;
        int typedTexts = 0;
        boolean aggregates = false;
        boolean linked = false;
        for (StoredCell cell : row.cells()) {
            String formula = cell.formula();
            if (formula == null) {
                typed++;
                typedTexts += cell.content() == Content.TEXT ? 1 : 0;
            } else {
                linked |= formula.contains("!");
                aggregates = aggregates || aggregatesAbove(formula, row.number(), cell.column());
            }
        }
        // A record may fill a gap with its column's mean, but then it has values of its own beside that.
        totals.set(row.number(), aggregates && !linked && typed == typedTexts && typedTexts <= 1);
        widest = Math.max(widest, row.cells().size());
        typedRows += typed > 0 ? 1 : 0;
        if (typed > 0 || linked || 2 * row.cells().size() > widest) {
            lastRowOfSubstance = row.number();
            endsTyped = typed > 0;
        }
    }

    /** With a sum in it, a formula may number the records, as {@code MAX(A$2:A9)+1} does. */
    private static boolean aggregatesAbove(String formula, int row, int column) {
        if (formula.length() > LONGEST_FORMULA || formula.contains("+")) {
            return false;
        }
        Matcher call = AGGREGATE.matcher(formula);
        return call.find()
                && (call.group(1) == null
                        || (CellReference.convertColStringToIndex(call.group(1)) == column
                                && Integer.parseInt(call.group(2)) < row));
    }

    /** Whether the row aggregates a column above it, and has nothing of its own but a label. */
    boolean isTotals(long row) {
        return totals.get((int) row);
    }

    /**
     * Whether the row is past the last that anything was typed in, and holds just a few formulas, as when they were
     * filled down too far. A sheet whose records are all formulas has no such rows.
     */
    boolean isLeftOver(int row) {
        return endsTyped && typedRows > 1 && row > lastRowOfSubstance;
    }
}
