package dev.compileml4j.data.text;

import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.data.number.LooseNumber;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Whether a table's first row is a header or a record, going by the rows below it. The rows may prove neither. */
final class FirstRow {
    /** With so many cells, a column of a few labels has shown them all. */
    private static final int ENOUGH_LABELS = 20;

    private static final int ROWS_COMPARED = 60;

    private final List<String> cells;
    private final List<List<String>> below;
    private final List<Integer> figureColumns = new ArrayList<>();
    private final List<Integer> textColumns = new ArrayList<>();

    FirstRow(DelimitedSample sample) {
        cells = sample.header().cells();
        // A copy of the first row may be a header that is repeated, and so is no evidence.
        below = sample.records().stream()
                .limit(ROWS_COMPARED)
                .map(SampledRow::cells)
                .filter(row -> row.size() == cells.size() && !row.equals(cells))
                .toList();
        for (int column = 0; column < cells.size(); column++) {
            List<String> values = values(column);
            long figures = values.stream().filter(LooseNumber::isBare).count();
            if (!values.isEmpty()) {
                (figures * 5 > values.size() * 4L ? figureColumns : textColumns).add(column);
            }
        }
    }

    private List<String> values(int column) {
        return below.stream()
                .map(row -> row.get(column))
                .filter(cell -> !isGap(cell))
                .toList();
    }

    private static boolean isGap(String cell) {
        return TextCells.isMissing(cell) || cell.equals("?") || cell.equals("-");
    }

    /** Whether it is plainly a record. */
    boolean isRecord() {
        if (namesAboveFigures() > 0 || isNumberedHeader()) {
            return false;
        }
        long recurring = textColumns.stream().filter(this::recurs).count();
        List<Integer> figured = figureColumns.stream()
                .filter(column -> LooseNumber.isBare(cells.get(column)))
                .toList();
        if (figured.isEmpty()) {
            return recurring >= 2 && recurring * 2 > textColumns.size();
        }
        // Whole numbers that rise, such as terms of 12, 24 and 36 months, may well be names.
        boolean couldBeNames =
                figured.stream().allMatch(column -> cells.get(column).matches("\\d{1,9}"))
                        && IntStream.range(1, figured.size())
                                .allMatch(at -> value(figured.get(at - 1)) < value(figured.get(at)));
        return recurring > 0 || !couldBeNames || figured.stream().allMatch(this::isAmongItsColumn);
    }

    /** Whether it is plainly a header, which need not have these names. */
    boolean isHeader(List<String> names) {
        Set<String> wanted = names.stream().map(Header::fold).collect(Collectors.toSet());
        long named = cells.stream()
                .filter(cell -> !cell.isEmpty() && wanted.contains(Header.fold(cell)))
                .count();
        if (named * 2 > names.size() || isNumberedHeader()) {
            return true;
        }
        if (!figureColumns.isEmpty()) {
            return namesAboveFigures() * 2 >= figureColumns.size();
        }
        List<Integer> labelled = textColumns.stream().filter(this::hasFewLabels).toList();
        return !labelled.isEmpty() && labelled.stream().noneMatch(this::recurs);
    }

    /** Whether nothing about it is like a record: it has no figure, and no label that comes again. */
    boolean couldBeHeader() {
        return cells.stream().allMatch(cell -> Double.isNaN(LooseNumber.read(cell)))
                && textColumns.stream().noneMatch(this::recurs);
    }

    /** Whether it has exactly these names, but for letter case. */
    boolean has(List<String> names) {
        return cells.size() >= names.size()
                && IntStream.range(0, names.size())
                        .allMatch(column -> Header.fold(cells.get(column)).equals(Header.fold(names.get(column))));
    }

    private long namesAboveFigures() {
        return figureColumns.stream()
                .filter(column -> !isGap(cells.get(column)) && !LooseNumber.isBare(cells.get(column)))
                .filter(column -> !recurs(column))
                .count();
    }

    /** Years, or the 0, 1, 2 that pandas gives to columns without names. */
    private boolean isNumberedHeader() {
        return isSeries(cells) && below.stream().noneMatch(FirstRow::isSeries);
    }

    private static boolean isSeries(List<String> row) {
        List<String> figures = row.stream().filter(LooseNumber::isBare).toList();
        boolean years = figures.stream().allMatch(cell -> cell.matches("(19|20)\\d\\d"))
                && Set.copyOf(figures).size() == figures.size();
        boolean positions = IntStream.range(0, figures.size())
                .allMatch(at -> figures.get(at).equals(Integer.toString(at)));
        return (years && figures.size() >= 2) || (positions && figures.size() >= 3);
    }

    /** A column that holds only its own name or nothing is a tick box, and its first cell is still a name. */
    private boolean recurs(int column) {
        List<String> values = values(column);
        return values.contains(cells.get(column))
                && (values.size() == below.size() || Set.copyOf(values).size() > 1);
    }

    private boolean hasFewLabels(int column) {
        List<String> values = values(column);
        return values.size() >= ENOUGH_LABELS && Set.copyOf(values).size() * 5 <= values.size();
    }

    /** Within the column's range, or no further outside it than the range is wide. */
    private boolean isAmongItsColumn(int column) {
        DoubleSummaryStatistics range = values(column).stream()
                .filter(LooseNumber::isBare)
                .mapToDouble(LooseNumber::read)
                .summaryStatistics();
        double width = range.getMax() - range.getMin();
        return value(column) >= range.getMin() - width && value(column) <= range.getMax() + width;
    }

    private double value(int column) {
        return LooseNumber.read(cells.get(column));
    }
}
