package dev.compileml4j.data.block;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.number.NumberSyntax;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows of values that came with their types, so that a number is never printed and parsed again. */
final class TypedCells implements CellBlock {
    private static final int NUMBER_WEIGHT = 8;

    /** One row after another. Each value is a number other than a float or NaN, or else trimmed text. */
    private final Object[] values;

    private final int width;

    /** Takes values that {@link #hold} has prepared. */
    TypedCells(Object[] values, int width) {
        this.values = values;
        this.width = width;
    }

    /** A caller's value as a cell holds it. */
    static Object hold(@Nullable Object value) {
        if (value instanceof Double number) {
            return number.isNaN() ? "" : number;
        }
        if (value instanceof Float number) {
            return hold(ShortestDecimal.widen(number));
        }
        if (value instanceof Number) {
            return value;
        }
        if (value instanceof Enum<?> choice) {
            return choice.name();
        }
        return value == null ? "" : TextCells.trim(value.toString());
    }

    static int weight(Object held) {
        return 1 + (held instanceof String text ? text.length() : NUMBER_WEIGHT);
    }

    @Override
    public int rows() {
        return width == 0 ? 1 : values.length / width; // only a lone record can have no columns
    }

    @Override
    public int weight() {
        return Arrays.stream(values).mapToInt(TypedCells::weight).sum();
    }

    @Override
    public long line(int row) {
        return 0;
    }

    @Override
    public @Nullable Problem fault(int row) {
        return null;
    }

    @Override
    public boolean isBlank(int row) {
        return cells(row).allMatch(cell -> values[cell].equals(""));
    }

    @Override
    public List<String> texts(int row) {
        return cells(row).mapToObj(this::text).toList();
    }

    private IntStream cells(int row) {
        return IntStream.range(cell(row, 0), cell(row + 1, 0));
    }

    @Override
    public int cell(int row, int column) {
        return row * width + column;
    }

    @Override
    public String text(int cell) {
        Object value = values[cell];
        if (value instanceof Double number) {
            return ShortestDecimal.plain(number);
        }
        return value instanceof BigDecimal decimal ? ShortestDecimal.plain(decimal) : value.toString();
    }

    @Override
    public boolean isTypedNumber(int cell) {
        return values[cell] instanceof Number;
    }

    @Override
    public boolean isMissing(int cell) {
        return values[cell] instanceof String text && TextCells.isMissing(text);
    }

    @Override
    public double number(int cell, NumberSyntax syntax) {
        Object value = values[cell];
        if (value instanceof String text) {
            return syntax.parse(text);
        }
        double number = ((Number) value).doubleValue();
        boolean overflowed = Double.isInfinite(number) && (value instanceof BigDecimal || value instanceof BigInteger);
        return overflowed ? Double.NaN : number;
    }
}
