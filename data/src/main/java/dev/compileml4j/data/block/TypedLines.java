package dev.compileml4j.data.block;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.number.NumberSyntax;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Rows of a file whose values have types of their own. Unlike rows in memory, each has a line and may be bad. */
public final class TypedLines implements CellBlock {
    /** A line that has no cells that could be trusted. */
    private record BadLine(Problem fault, List<String> texts) {}

    private record LineFacts(
            long number,
            boolean blank,
            Map<Integer, Sentence> unusable,
            @Nullable BadLine bad) {}

    private final TypedCells cells;
    private final List<LineFacts> lines;
    private final int weight;

    private TypedLines(Builder rows) {
        cells = new TypedCells(rows.values.toArray(), rows.width);
        lines = List.copyOf(rows.lines);
        weight = rows.weight;
    }

    /** Gathers the rows of one block. */
    public static final class Builder {
        private final int width;
        private final List<Object> values = new ArrayList<>();
        private final List<LineFacts> lines = new ArrayList<>();
        private int weight;

        public Builder(int width) {
            this.width = width;
        }

        /** Adds a record of a value for each column: null, a number, text or an {@link UnusableValue}. */
        public void add(long line, @Nullable Object[] row) {
            Map<Integer, Sentence> unusable = Map.of();
            for (int column = 0; column < width; column++) {
                Object value = row[column];
                if (value instanceof UnusableValue odd) {
                    unusable = unusable.isEmpty() ? new TreeMap<>() : unusable;
                    unusable.put(column, odd.cause());
                    value = odd.text();
                }
                Object held = TypedCells.hold(value);
                values.add(held);
                weight += TypedCells.weight(held);
            }
            lines.add(new LineFacts(line, false, unusable, null));
        }

        /** Adds a row that could as well be spacing. */
        public void addBlank(long line) {
            addWithoutValues(new LineFacts(line, true, Map.of(), null));
        }

        /** Adds a bad row, with the texts under which it is to be listed. */
        public void addBad(long line, List<String> texts, Problem fault) {
            addWithoutValues(new LineFacts(line, false, Map.of(), new BadLine(fault, texts)));
            weight += texts.stream().mapToInt(String::length).sum();
        }

        private void addWithoutValues(LineFacts line) {
            values.addAll(Collections.nCopies(width, ""));
            weight += width;
            lines.add(line);
        }

        public boolean hasRoom(int maxRows, int maxWeight) {
            return lines.size() < maxRows && weight < maxWeight;
        }

        public TypedLines build() {
            return new TypedLines(this);
        }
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
        return lines.get(row).number();
    }

    @Override
    public @Nullable Problem fault(int row) {
        BadLine bad = lines.get(row).bad();
        return bad == null ? null : bad.fault();
    }

    @Override
    public Map<Integer, Sentence> unusable(int row) {
        return lines.get(row).unusable();
    }

    @Override
    public boolean isBlank(int row) {
        return lines.get(row).blank();
    }

    @Override
    public List<String> texts(int row) {
        BadLine bad = lines.get(row).bad();
        return bad == null ? cells.texts(row) : bad.texts();
    }

    @Override
    public int cell(int row, int column) {
        return cells.cell(row, column);
    }

    @Override
    public String text(int cell) {
        return cells.text(cell);
    }

    @Override
    public boolean isMissing(int cell) {
        return cells.isMissing(cell);
    }

    @Override
    public boolean isTypedNumber(int cell) {
        return cells.isTypedNumber(cell);
    }

    @Override
    public double number(int cell, NumberSyntax syntax) {
        return cells.number(cell, syntax);
    }
}
