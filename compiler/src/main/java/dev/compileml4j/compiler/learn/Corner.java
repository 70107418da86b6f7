package dev.compileml4j.compiler.learn;

import java.util.List;

/**
 * One of the four quadrants that a cut on each axis of a pair makes. Raising or lowering it is half of a depth-2 tree.
 *
 * @param firstSide +1 for the cells above the first axis's cut, -1 for those below
 */
record Corner(int firstSide, int secondSide) {
    static final List<Corner> ALL = List.of(new Corner(1, 1), new Corner(1, -1), new Corner(-1, 1), new Corner(-1, -1));

    /** Whether adding {@code amount} to this corner, and nothing else, respects both axes' constraints. */
    boolean allows(double amount, CellAxis first, CellAxis second) {
        return amount * firstSide * first.direction() >= 0 && amount * secondSide * second.direction() >= 0;
    }

    /** What to add to this corner for a given second difference across its cuts. */
    double amountFor(double twist) {
        return twist * firstSide * secondSide;
    }

    boolean holds(int firstCell, int secondCell, int firstCut, int secondCut) {
        return (firstCell > firstCut) == (firstSide > 0) && (secondCell > secondCut) == (secondSide > 0);
    }
}
