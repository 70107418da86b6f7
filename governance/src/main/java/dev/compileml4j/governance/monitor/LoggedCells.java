package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.block.CellBlock;
import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.data.number.NumberSyntax;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lines of a chained log as rows of a table. It is filled by one thread, and read only after that. */
final class LoggedCells implements CellBlock {
    /**
     * One value of a line.
     *
     * @param number NaN unless it is known to be a number
     */
    record LoggedValue(String text, double number) {
        static final LoggedValue EMPTY = new LoggedValue("", Double.NaN);
    }

    private final int width;
    private final List<LoggedValue> values = new ArrayList<>();
    private final List<Long> lines = new ArrayList<>();
    private int weight;

    LoggedCells(int width) {
        this.width = width;
    }

    void add(long line, List<LoggedValue> row) {
        lines.add(line);
        values.addAll(row);
        weight += row.stream().mapToInt(value -> 1 + value.text().length()).sum();
    }

    @Override
    public int rows() {
        return lines.size();
    }

    @Override
    public int weight() {
        return weight;
    }

    @Override
    public long line(int row) {
        return lines.get(row);
    }

    @Override
    public @Nullable Problem fault(int row) {
        return null;
    }

    @Override
    public boolean isBlank(int row) {
        return false;
    }

    @Override
    public List<String> texts(int row) {
        return values.subList(cell(row, 0), cell(row, width)).stream()
                .map(LoggedValue::text)
                .toList();
    }

    @Override
    public int cell(int row, int column) {
        return row * width + column;
    }

    @Override
    public String text(int cell) {
        return values.get(cell).text();
    }

    @Override
    public boolean isMissing(int cell) {
        return TextCells.isMissing(text(cell));
    }

    @Override
    public double number(int cell, NumberSyntax syntax) {
        LoggedValue value = values.get(cell);
        return Double.isNaN(value.number()) ? syntax.parse(value.text()) : value.number();
    }
}
