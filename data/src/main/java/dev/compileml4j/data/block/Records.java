package dev.compileml4j.data.block;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.data.number.NumberSyntax;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A block of consecutive records, from a file or with types of their own. It is immutable, and any thread may read it.
 *
 * <p>Rows count from 0 within the block, and columns are those of the {@link Header}. Asking for any cell of a ragged
 * row throws {@link BadRowException}, so that a shifted value is never used.
 *
 * @param firstIndex the first row's position among the table's records
 * @param offset the first row's position in the cells, which several slices may share
 * @param lone whether this is one record from outside any table, so that messages give it no place
 */
public record Records(
        Header header, CellBlock cells, NumberSyntax syntax, long firstIndex, int offset, int size, boolean lone) {
    private static final int QUOTED_CHARS = 60;
    private static final int NAMES_LISTED = 12;

    /** One record from outside any file, such as values typed as an argument. Its decimal mark is the point. */
    public static Records of(String origin, List<String> names, List<String> values) {
        return of(Header.of(origin, names), values);
    }

    /** The same, for one of many records under one header. */
    public static Records of(Header header, List<String> values) {
        return new TypedRecords(header, Optional.empty(), Optional.empty()).of(values.toArray());
    }

    /** What the table's source says that a dash means. */
    public Optional<Dash> statedDash() {
        return syntax.dash();
    }

    /** Rows {@code from} up to but excluding {@code to}, sharing this block's memory. */
    public Records slice(int from, int to) {
        Objects.checkFromToIndex(from, to, size);
        return new Records(header, cells, syntax, firstIndex + from, offset + from, to - from, lone);
    }

    /** The characters and cells that this block keeps in memory, its slices' siblings included. */
    public int weight() {
        return cells.weight();
    }

    /** The row's position among the table's records, from 0. Bad rows count; titles and skipped empty rows do not. */
    public long index(int row) {
        return firstIndex + row;
    }

    /** The line of the file on which the row starts, from 1; or 0 if it comes from no file. */
    public long line(int row) {
        return cells.line(offset + row);
    }

    /** Where a message would say that the row is: "line 7", "row 5" in memory, and nothing for a lone record. */
    public String place(int row) {
        if (lone) {
            return "";
        }
        return line(row) > 0 ? "line " + line(row) : "row " + index(row);
    }

    /** The problem, placed in this table on the row's line, or on the row itself if it has none. */
    public Problem locate(int row, Problem problem) {
        Problem placed = problem.inFile(header.table()).atLine(line(row));
        return lone || line(row) > 0 ? placed : placed.atRow(index(row));
    }

    /**
     * The cell without its quotes and padding. A missing marker comes back as written, and a typed number in plain
     * digits without a zero fraction.
     */
    public String text(int row, int column) {
        return cells.text(cell(row, column));
    }

    /** Every cell of the row, however many it has. This works on a ragged row too. */
    public List<String> texts(int row) {
        return cells.texts(offset + row);
    }

    /** Whether the cell came as a number, and so has no spelling of its own. */
    public boolean isTypedNumber(int row, int column) {
        return cells.isTypedNumber(cell(row, column));
    }

    public boolean isMissing(int row, int column) {
        return cells.isMissing(cell(row, column));
    }

    /**
     * The cell as a number: NaN if it is missing, and infinite only if it says {@code inf}.
     *
     * @throws BadRowException if it is anything else, with the cause and the remedy
     */
    public double number(int row, int column) {
        int cell = cell(row, column);
        double value = cells.number(cell, syntax);
        if (Double.isNaN(value) && !cells.isMissing(cell)) {
            Sentence doubt = syntax.doubt(cells.text(cell));
            throw badCell(row, column, TableCode.NOT_A_NUMBER, doubt != null ? doubt : Amounts.NOT_A_NUMBER);
        }
        return value;
    }

    /** The cell's value if it is a plain number, and otherwise NaN. This is the fast path, and makes no object. */
    public double numberOrNaN(int row, int column) {
        return cells.number(cell(row, column), syntax);
    }

    /**
     * Puts {@link #numberOrNaN} of each row at the start of {@code into}, several times faster than asking cell by cell.
     * A row that does not fit the header gets NaN.
     */
    public void numbersOrNaN(int column, double[] into) {
        cells.numbers(offset, size, Objects.checkIndex(column, header.size()), syntax, into);
    }

    public CellKind kind(int row, int column) {
        int cell = cell(row, column);
        if (cells.isMissing(cell)) {
            return CellKind.MISSING;
        }
        if (!Double.isNaN(cells.number(cell, syntax))) {
            return CellKind.NUMBER;
        }
        return syntax.doubt(cells.text(cell)) == null ? CellKind.TEXT : CellKind.DOUBTFUL_NUMBER;
    }

    /** Whether no cell of the row has anything in it. */
    public boolean isEmpty(int row) {
        return cells.isBlank(offset + Objects.checkIndex(row, size));
    }

    /** Whether the row fits the header. */
    public boolean isWhole(int row) {
        return cells.fault(offset + Objects.checkIndex(row, size)) == null;
    }

    /** Throws {@link BadRowException} if the row does not fit the header. */
    public void requireWhole(int row) {
        Problem fault = cells.fault(offset + Objects.checkIndex(row, size));
        if (fault != null) {
            throw badRow(row, fault);
        }
    }

    /** The columns in which the row has an {@link UnusableValue}. */
    public Set<Integer> unusableColumns(int row) {
        Map<Integer, Sentence> unusable = cells.unusable(offset + row);
        return unusable.isEmpty() ? Set.of() : unusable.keySet();
    }

    /** Throws {@link BadRowException} for an {@link UnusableValue}, which could otherwise pass for a label. */
    public void requireUsable(int row, int column) {
        if (unusableColumns(row).contains(column)) {
            throw unusableCell(row, column);
        }
    }

    /** The error for one of the {@link #unusableColumns}. */
    public BadRowException unusableCell(int row, int column) {
        Sentence cause = Objects.requireNonNull(cells.unusable(offset + row).get(column));
        return badCell(row, column, TableCode.UNUSABLE_VALUE, cause);
    }

    /** An error that reads: <i>file</i>, line <i>n</i>: column "<i>name</i>": "<i>cell</i>" <i>predicate</i>. */
    public BadRowException badCell(int row, int column, Enum<?> code, Sentence predicate) {
        Sentence fault = Sentence.of("column " + header.describe(column) + ": " + quote(text(row, column)) + " ");
        // The cell's own cause says more than that it is no number.
        Sentence cause = cells.unusable(offset + row).getOrDefault(column, predicate);
        return badRow(row, Problem.of(code, fault.then(cause)).inColumn(header.name(column)));
    }

    /** The problem as a fault of this row. */
    public BadRowException badRow(int row, Problem fault) {
        return new BadRowException(locate(row, fault));
    }

    /** A user's text as a message shows it: in quotes, on one line, and cut short if long. */
    public static String quote(String text) {
        String shown = text.length() > QUOTED_CHARS ? text.substring(0, QUOTED_CHARS) + "..." : text;
        return '"' + shown.replaceAll("\\p{Cc}", " ") + '"';
    }

    /** Names as a message lists them: quoted, and only the first few of many. */
    public static String quote(List<String> names) {
        return names.stream().limit(NAMES_LISTED).map(Records::quote).collect(Collectors.joining(", "))
                + (names.size() > NAMES_LISTED ? " and " + (names.size() - NAMES_LISTED) + " more" : "");
    }

    private int cell(int row, int column) {
        requireWhole(row);
        return cells.cell(offset + row, Objects.checkIndex(column, header.size()));
    }
}
