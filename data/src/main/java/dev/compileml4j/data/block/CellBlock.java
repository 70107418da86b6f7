package dev.compileml4j.data.block;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.number.NumberSyntax;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The cells behind {@link Records}, however their format holds them. */
public interface CellBlock {
    int rows();

    /** About the characters and cells that it keeps in memory. */
    int weight();

    /** From 1, or 0 for a row that comes from no file. */
    long line(int row);

    /** Why the row does not fit the header, if it does not. */
    @Nullable
    Problem fault(int row);

    /** By column, the cause of each {@link UnusableValue} in the row. */
    default Map<Integer, Sentence> unusable(int row) {
        return Map.of();
    }

    /** Whether no cell of the row has anything in it. */
    boolean isBlank(int row);

    List<String> texts(int row);

    /** The position that the methods below take. */
    int cell(int row, int column);

    String text(int cell);

    boolean isMissing(int cell);

    /** Whether the cell came as a number, and so has no spelling of its own. */
    default boolean isTypedNumber(int cell) {
        return false;
    }

    /** NaN unless the cell is a number. */
    double number(int cell, NumberSyntax syntax);

    /** Puts {@link #number} of a column's cells at the start of {@code into}, with NaN for a row that has a fault. */
    default void numbers(int firstRow, int count, int column, NumberSyntax syntax, double[] into) {
        for (int row = 0; row < count; row++) {
            into[row] = fault(firstRow + row) == null ? number(cell(firstRow + row, column), syntax) : Double.NaN;
        }
    }
}
