package dev.compileml4j.xlsx;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.block.TableCode;
import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.xlsx.StoredCell.Content;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFRichTextString;
import org.jspecify.annotations.Nullable;

/** One pass over a sheet's XML. POI's own handler gives a cell only as it is displayed, and so with digits lost. */
final class StoredRows implements Closeable {
    /**
     * A row with at least one cell.
     *
     * @param number from 1
     */
    record StoredRow(int number, boolean hidden, List<StoredCell> cells) {}

    private static final int MAX_ROWS = 1 << 20;
    private static final int MAX_COLUMNS = 1 << 14;
    private static final int MAX_ROW_CHARS = 2_000_000;
    private static final int MAX_MERGES = 1_000_000;
    private static final int LETTERS = 26;

    private final String table;
    private final PartXml xml;
    private final Workbook workbook;
    private final BitSet hiddenColumns = new BitSet();
    private final List<CellRangeAddress> merges = new ArrayList<>();
    private int rowNumber;
    private int rowChars;

    StoredRows(String table, PartXml xml, Workbook workbook) {
        this.table = table;
        this.xml = xml;
        this.workbook = workbook;
    }

    /** The next row that has something in it, or null at the end of the sheet. */
    @Nullable
    StoredRow next() {
        while (xml.next()) {
            // Drawings and extensions have elements of these names too, deeper down.
            String name = xml.depth() == 3 ? xml.name() : "";
            if (name.equals("row")) {
                StoredRow row = readRow();
                if (!row.cells().isEmpty()) {
                    return row;
                }
            } else if (name.equals("col") && xml.flag("hidden")) {
                int first = Math.max(xml.integer("min", 1), 1) - 1;
                hiddenColumns.set(first, Math.max(first, Math.min(xml.integer("max", 0), MAX_COLUMNS)));
            } else if (name.equals("mergeCell")) {
                addMerge(Objects.requireNonNullElse(xml.attribute("ref"), ""));
            }
        }
        return null;
    }

    /** Known once a row was read. */
    BitSet hiddenColumns() {
        return hiddenColumns;
    }

    /** Known only at the end of the sheet. */
    List<CellRangeAddress> merges() {
        return merges;
    }

    private void addMerge(String range) {
        if (merges.size() == MAX_MERGES) {
            throw WorkbookCode.WORKBOOK_TOO_LARGE.refusal(
                    table, "has more merged cells than the limit of " + MAX_MERGES + ". Unmerge them");
        }
        try {
            merges.add(CellRangeAddress.valueOf(range));
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw WorkbookCode.damage(table, Records.quote(range) + " is no range of cells to merge");
        }
    }

    private StoredRow readRow() {
        int number = xml.integer("r", rowNumber + 1);
        if (number <= rowNumber || number > MAX_ROWS) {
            throw WorkbookCode.damage(table, "row " + number + " is out of order, or past the last row of a sheet");
        }
        rowNumber = number;
        rowChars = 0;
        boolean hidden = xml.flag("hidden");
        List<StoredCell> cells = new ArrayList<>();
        int column = -1;
        for (int row = xml.depth(); xml.nextInside(row); ) {
            if (xml.name().equals("c")) {
                column = columnAfter(column);
                StoredCell cell = readCell(column);
                if (cell != null) {
                    cells.add(cell);
                }
            }
        }
        return new StoredRow(number, hidden, cells);
    }

    private int columnAfter(int previous) {
        String address = Objects.requireNonNullElse(xml.attribute("r"), "");
        int fromOne = address.isEmpty() ? previous + 2 : 0;
        for (int at = 0; at < address.length() && address.charAt(at) >= 'A' && fromOne <= MAX_COLUMNS; at++) {
            fromOne = fromOne * LETTERS + Character.toUpperCase(address.charAt(at)) - 'A' + 1;
        }
        if (fromOne - 1 <= previous || fromOne > MAX_COLUMNS) {
            throw WorkbookCode.damage(
                    table, "a cell of row " + rowNumber + " is out of order, or past the last column");
        }
        return fromOne - 1;
    }

    /** Null if it shows nothing. */
    private @Nullable StoredCell readCell(int column) {
        String type = Objects.requireNonNullElse(xml.attribute("t"), "n");
        int style = xml.integer("s", 0);
        String value = null;
        String formula = null;
        boolean spills = false;
        for (int cell = xml.depth(); xml.nextInside(cell); ) {
            switch (xml.name()) {
                case "v" -> value = xml.text();
                case "is" -> value = readRuns();
                case "f" -> {
                    spills = "array".equals(xml.attribute("t"))
                            && Objects.requireNonNullElse(xml.attribute("ref"), "")
                                    .contains(":");
                    formula = xml.text();
                }
                default -> xml.skip();
            }
        }
        Content content = contentOf(type);
        if (value == null || (content != Content.TEXT && value.isBlank())) {
            return formula == null
                    ? null
                    : checked(new StoredCell(column, Content.NO_RESULT, "", style, formula), spills);
        }
        String text = TextCells.trim(type.equals("s") ? sharedText(value) : unescaped(value));
        return text.isEmpty() ? null : checked(new StoredCell(column, content, text, style, formula), spills);
    }

    private String sharedText(String reference) {
        return reference.isBlank() ? "" : workbook.sharedString(reference);
    }

    /** A character that XML cannot hold is stored as {@code _x000D_}. */
    private static String unescaped(String text) {
        return text.contains("_x") ? new XSSFRichTextString(text).getString() : text;
    }

    /** The text of every run, without the phonetic reading that Japanese text may carry. */
    private String readRuns() {
        StringBuilder text = new StringBuilder();
        for (int string = xml.depth(); xml.nextInside(string); ) {
            if (xml.name().equals("rPh")) {
                xml.skip();
            } else if (xml.name().equals("t")) {
                text.append(xml.text());
                requireShortRow(text.length());
            }
        }
        return text.toString();
    }

    private Content contentOf(String type) {
        return switch (type) {
            case "n" -> Content.NUMBER;
            case "s", "str", "inlineStr" -> Content.TEXT;
            case "b" -> Content.BOOLEAN;
            case "d" -> Content.ISO_DATE;
            case "e" -> Content.ERROR;
            default -> throw WorkbookCode.damage(table, "a cell of row " + rowNumber + " has an unknown type");
        };
    }

    /** The other cells that an array formula fills carry no sign of it, so they would pass for empty or 0. */
    private StoredCell checked(StoredCell cell, boolean spills) {
        if (spills
                && (cell.content() == Content.NO_RESULT
                        || (cell.isFormulaWithZero() && workbook.asksToBeCalculated()))) {
            throw atRow(WorkbookCode.NOT_CALCULATED, "an array formula " + CellValues.NOT_CALCULATED);
        }
        rowChars += cell.value().length()
                + (cell.formula() == null ? 0 : cell.formula().length());
        requireShortRow(rowChars);
        return cell;
    }

    private void requireShortRow(int chars) {
        if (chars > MAX_ROW_CHARS) {
            throw atRow(
                    TableCode.ROW_TOO_LARGE, "the row is longer than the limit of " + MAX_ROW_CHARS + " characters");
        }
    }

    private TableException atRow(Enum<?> code, String cause) {
        return new TableException(Problem.of(code, cause).inFile(table).atLine(rowNumber));
    }

    @Override
    public void close() throws IOException {
        xml.close();
    }
}
