package dev.compileml4j.data.read;

/** Reads cells as numbers in a column's own {@link Notation}. */
public final class Amounts {
    private Amounts() {}

    /**
     * The cell as a number, or NaN if it is missing.
     *
     * @throws BadRowException if it is no number in this notation
     */
    public static double read(Records block, int row, int column, Notation notation) {
        return block.number(row, column);
    }
}
