package dev.compileml4j.data.read;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first rows of a file, split by one candidate delimiter: where the header would be, and how well the rest fit. */
final class Trial {
    private static final int ROWS_SEEN = 200;
    private static final int ROWS_COMPARED = 60;
    private static final int MAX_TITLE_ROWS = 30;
    private static final int MISFIT_PENALTY = 3;
    private static final Pattern NUMERIC = Pattern.compile("[-+]?[.,]?\\d[\\d.,]*+(?:[eE][-+]?\\d+)?");
    private static final Pattern IDENTIFIER = Pattern.compile("(?i).*(?:id|no\\.?|nr|num|number|row|index|key|#)");

    /**
     * The shape of a row that is not empty.
     *
     * @param span its width without trailing empty cells
     * @param filled its cells with something in them; the first always counts, as an index column may have no name
     * @param values its numbers and missing markers, which a row of names rarely has
     */
    private record Shape(int row, long line, int width, int span, int filled, int values, boolean startsQuoted) {}

    /** The start of a table's text, which may be all of it. */
    record Head(TableSource source, String text, boolean isAll) {}

    private final TableSource source;
    private final char delimiter;
    private final boolean aligned;
    private final Cells cells = new Cells(0, 0);
    private final List<Shape> rows = new ArrayList<>();
    private final int headerRow;
    private @Nullable TableException failure;

    Trial(Head head, char delimiter, boolean aligned) {
        this.source = head.source();
        this.delimiter = delimiter;
        this.aligned = aligned;
        Reader text = new StringReader(head.text());
        Tokenizer tokenizer = new Tokenizer(source.toString(), aligned ? new SpacedText(text) : text, delimiter);
        try {
            while (rows.size() < ROWS_SEEN && tokenizer.readRow(cells)) {
                int row = cells.rows() - 1;
                if (!cells.isBlank(row) && !Wording.isRule(cells, row)) {
                    rows.add(shapeOf(row, tokenizer.firstCellWasQuoted()));
                }
            }
            if (!head.isAll() && rows.size() > 1) {
                rows.remove(rows.size() - 1); // it may be cut short
            }
        } catch (TableException e) {
            failure = e; // the rows before it still tell; if the delimiter is right, the real pass meets it again
        }
        forgetFooter();
        headerRow = rows.isEmpty() ? 0 : findHeader();
    }

    private Shape shapeOf(int row, boolean startsQuoted) {
        int filled = 1;
        int values = 0;
        for (int column = 0; column < cells.width(row); column++) {
            int cell = cells.cell(row, column);
            if (!cells.isEmpty(cell)) {
                filled += column > 0 ? 1 : 0;
                values += cells.isMissing(cell)
                                || NUMERIC.matcher(cells.text(cell)).matches()
                        ? 1
                        : 0;
            }
        }
        return new Shape(row, cells.line(row), cells.width(row), cells.filledWidth(row), filled, values, startsQuoted);
    }

    /** In a short file, the lines of a footer could outvote the records. {@link Footer} decides what they really are. */
    private void forgetFooter() {
        int end = rows.size();
        while (end > 1 && isWordedAsFooter(rows.get(end - 1))) {
            end--;
        }
        int beforeProse = end;
        while (beforeProse > 2
                && (isLoneText(rows.get(beforeProse - 1)) || isWordedAsFooter(rows.get(beforeProse - 1)))) {
            beforeProse--;
        }
        boolean belowRecords =
                beforeProse >= 2 && rows.get(beforeProse - 1).values > 0 && rows.get(beforeProse - 2).width > 1;
        end = belowRecords ? beforeProse : end;
        // A header such as "Source,Amount" is worded like a footer too, but has only titles above it.
        if (end > 0 && (end > 1 || rows.get(0).filled > 1)) {
            rows.subList(end, rows.size()).clear();
        }
    }

    private static boolean isLoneText(Shape row) {
        return row.span == 1 && row.values == 0;
    }

    private boolean isWordedAsFooter(Shape row) {
        List<String> texts = texts(row);
        return Wording.rowCount(texts, Integer.MAX_VALUE).isPresent()
                || Wording.isRemark(texts.get(0))
                || Wording.label(texts.get(0)).compareTo(Wording.Label.TOTAL) >= 0;
    }

    /** The first row that fills most of the table's width, unless a better row of names follows before the data. */
    private int findHeader() {
        int width = usualWidth();
        int fullest = rows.stream()
                .filter(row -> row.width == width)
                .mapToInt(Shape::filled)
                .max()
                .orElseThrow();
        boolean numeric = rows.stream().anyMatch(row -> row.values > 0);
        int header = -1;
        for (int at = 0; at < Math.min(rows.size(), MAX_TITLE_ROWS + 1); at++) {
            Shape row = rows.get(at);
            if (header < 0) {
                // Under a title, a row of nothing but numbers is data whose header has too few cells.
                boolean data = at > 0 && row.values >= row.span && row.width != rows.get(at - 1).width;
                if (row.filled * 2 > fullest) {
                    header = data ? at - 1 : at;
                }
            } else if (row.width == width) {
                Shape held = rows.get(header);
                if (numeric && row.values == 0 && (row.filled > held.filled || held.width != width)) {
                    header = at;
                } else if (row.filled >= Math.min(held.filled, fullest)) {
                    break;
                }
            }
        }
        return Math.max(header, 0);
    }

    /** The commonest width; of two as common, that of the later row, since titles come first. */
    private int usualWidth() {
        Map<Integer, Long> counts = rows.stream().collect(Collectors.groupingBy(Shape::width, Collectors.counting()));
        return rows.stream()
                .max(Comparator.comparingLong((Shape row) -> counts.getOrDefault(row.width, 0L))
                        .thenComparingLong(Shape::line))
                .orElseThrow()
                .width;
    }

    boolean failsAtOnce() {
        return rows.isEmpty() && failure != null;
    }

    boolean splitsHeader() {
        return !rows.isEmpty() && rows.get(headerRow).width > 1;
    }

    /** For a delimiter as common in text as the space: whether there are several columns, with figures in every row. */
    boolean isPlainlyATable() {
        if (failure != null || rows.isEmpty() || records().isEmpty()) {
            return false;
        }
        int width = cellsPerRow();
        return width >= 3
                && (rows.get(headerRow).width == width || hasRowNames())
                && records().stream()
                                        .filter(row -> row.width == width && row.values > 0)
                                        .count()
                                * 10
                        >= records().size() * 9L;
    }

    /** Higher for a delimiter under which more rows, from the header on, have the table's width. */
    int fit() {
        if (rows.isEmpty()) {
            return Integer.MIN_VALUE;
        }
        int width = cellsPerRow();
        long fitting = records().stream().filter(row -> row.width == width).count();
        return (int) (fitting - MISFIT_PENALTY * (records().size() - fitting));
    }

    /** Whether the file has no rows. Throws if that is because its first cannot be split. */
    boolean isEmpty() {
        if (rows.isEmpty() && failure != null) {
            throw failure;
        }
        return rows.isEmpty();
    }

    /** The layout of a table that names its own columns. */
    Layout withHeader() {
        Shape header = rows.get(headerRow);
        if (firstRow().isRecord()) {
            throw refusal(
                    TableCode.NO_HEADER,
                    Sentence.of("the table has no header: this line is a record like those below it, "
                                    + Records.quote(texts(header)) + ". Name its " + columns()
                                    + (columns() == 1 ? " column" : " columns, in order,") + " with ")
                            .then(Setting.COLUMN_NAMES)
                            .then(", or add a first line of names"));
        }
        Layout.Names names = hasRowNames() ? Layout.Names.AFTER_ROW_NAMES : Layout.Names.IN_HEADER;
        return new Layout(delimiter, aligned, names, header.line, columns(), cellsPerRow(), headerRow > 0);
    }

    /** The layout of a table whose source names its columns, and whose first {@code hintLines} are none of it. */
    Layout withStatedNames(int hintLines) {
        List<String> names = source.columnNames();
        FirstRow first = firstRow();
        boolean headed = first.has(names);
        if (!headed && (first.isHeader(names) || (hasRowNames() && rows.get(headerRow).values == 0))) {
            throw refusal(
                    TableCode.NAMES_DO_NOT_FIT,
                    Sentence.of(Setting.COLUMN_NAMES)
                            .then(" is for a table without a header, but this line looks like one: "
                                    + Records.quote(texts(rows.get(headerRow)))
                                    + ". Give no names, or delete the line"));
        }
        int width = usualWidth();
        long tooLong = rows.stream().filter(row -> row.span > names.size()).count();
        if (names.size() > width || tooLong * 2 > rows.size()) {
            throw refusal(
                    TableCode.NAMES_DO_NOT_FIT,
                    Sentence.of(Setting.COLUMN_NAMES)
                            .then(" gives " + names.size() + (names.size() == 1 ? " name" : " names")
                                    + ", but the rows have " + width + (width == 1 ? " cell" : " cells")
                                    + ". Name every column, in order, or check ")
                            .then(Setting.DELIMITER));
        }
        if (headed) {
            long line = rows.get(headerRow).line;
            return new Layout(
                    delimiter, aligned, Layout.Names.STATED_AND_IN_HEADER, line, names.size(), width, headerRow > 0);
        }
        // With no header to mark the start, a row that could be a record is never a title.
        int titles = 0;
        while (titles < headerRow && rows.get(titles).width != width && rows.get(titles).values == 0) {
            titles++;
        }
        long above = titles > 0 ? rows.get(titles - 1).line : hintLines;
        Layout.Names where = first.couldBeHeader() ? Layout.Names.STATED_IN_DOUBT : Layout.Names.STATED;
        return new Layout(delimiter, aligned, where, above, names.size(), width, titles > 0);
    }

    private TableException refusal(TableCode code, Sentence sentence) {
        return new TableException(
                Problem.of(code, sentence).inFile(source.toString()).atLine(rows.get(headerRow).line));
    }

    private FirstRow firstRow() {
        return new FirstRow(
                texts(rows.get(headerRow)),
                records().stream().limit(ROWS_COMPARED).map(this::texts).toList());
    }

    private int columns() {
        Shape header = rows.get(headerRow);
        if (hasRowNames()) {
            return header.width + 1;
        }
        // A few values beyond the last name are more likely shifted than meant; a column of them is meant.
        return rowsBeyondHeader() * 2 > records().size() ? header.width : header.span;
    }

    private int cellsPerRow() {
        List<Shape> records = records();
        int columns = columns();
        // Some programs end every record with a delimiter but not the header, or the other way round.
        boolean uniform = records.size() > 1
                && rowsBeyondHeader() == 0
                && records.stream().allMatch(row -> row.width == records.get(0).width && row.width >= columns);
        return uniform ? records.get(0).width : Math.max(columns, rows.get(headerRow).width);
    }

    private long rowsBeyondHeader() {
        return records().stream()
                .filter(row -> row.span > rows.get(headerRow).span)
                .count();
    }

    /**
     * A header that is one name short may lack any of its names, and a wrong guess would shift every column. So the
     * first cells must be as R writes them: in quotes and all different, or else 1, 2, 3 and so on.
     */
    private boolean hasRowNames() {
        Shape header = rows.get(headerRow);
        List<Shape> longer =
                records().stream().filter(row -> row.width == header.width + 1).toList();
        if (rowsBeyondHeader() == 0 || longer.size() * 10L < records().size() * 9L || !allDiffer(longer, 0)) {
            return false;
        }
        if (header.startsQuoted && longer.stream().allMatch(Shape::startsQuoted)) {
            return true;
        }
        boolean counted = longer.size() >= 3
                && IntStream.range(0, records().size())
                        .allMatch(at -> text(records().get(at), 0).equals(Integer.toString(at + 1)));
        // Under "id", 1, 2, 3 may be just that, unless the next column has the identifiers.
        return counted
                && (!IDENTIFIER.matcher(text(header, 0)).matches()
                        || (allDiffer(longer, 1) && longer.stream().noneMatch(row -> Figures.isBare(text(row, 1)))));
    }

    private boolean allDiffer(List<Shape> some, int column) {
        return some.stream().map(row -> text(row, column)).distinct().count() == some.size();
    }

    private String text(Shape row, int column) {
        return cells.text(cells.cell(row.row, column));
    }

    private List<String> texts(Shape row) {
        return cells.texts(row.row);
    }

    private List<Shape> records() {
        return rows.subList(headerRow + 1, rows.size());
    }
}
