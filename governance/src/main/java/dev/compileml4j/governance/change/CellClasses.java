package dev.compileml4j.governance.change;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A column's cells, in classes that some table cannot tell apart.
 *
 * @param classOfCell classes are numbered in the order of their first cells
 * @param firstCell one for each class
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record CellClasses(int column, int[] classOfCell, int[] firstCell) {
    /** Two cells share a class if both arrays give them the same number. */
    static CellClasses of(int column, int[] some, int[] others) {
        Map<Long, Integer> classes = new HashMap<>();
        IntStream.Builder first = IntStream.builder();
        int[] classOfCell = new int[some.length];
        for (int cell = 0; cell < some.length; cell++) {
            int known = classes.size();
            classOfCell[cell] =
                    classes.computeIfAbsent((long) some[cell] * Integer.MAX_VALUE + others[cell], key -> known);
            if (classOfCell[cell] == known) {
                first.add(cell);
            }
        }
        return new CellClasses(column, classOfCell, first.build().toArray());
    }

    CellClasses and(CellClasses other) {
        return of(column, classOfCell, other.classOfCell);
    }

    int size() {
        return firstCell.length;
    }

    /** Of a record, which is given as one cell of each column. */
    int classOf(int[] cells) {
        return classOfCell[cells[column]];
    }
}
