package dev.compileml4j.export.program;

import static dev.compileml4j.export.program.Constant.Kind.REAL;

import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A 4-byte float means its shortest decimal, which C and COBOL cannot find without a library. They need not: a program
 * only compares numbers with its constants, and the float and its decimal compare alike unless a constant lies between
 * them. This table has the decimals of those few floats.
 */
final class FloatTable {
    private final SortedMap<Double, Double> decimals = new TreeMap<>();

    /** For a column of constants that are tested with {@code value <= constant}. */
    FloatTable withLimits(ConstantTable table, String column) {
        table.cells(column).forEach(cell -> add(cell.real()));
        return this;
    }

    /** For a column of constants that are tested with {@code value < constant}, or for equality, as well. */
    FloatTable withPoints(ConstantTable table, String column) {
        table.cells(column).forEach(cell -> add(Math.nextDown(cell.real())));
        return withLimits(table, column);
    }

    private void add(double limit) {
        float nearest = (float) limit;
        for (float single : new float[] {Math.nextDown(nearest), nearest, Math.nextUp(nearest)}) {
            double widened = single;
            double decimal = ShortestDouble.decimalOf(single);
            if ((widened <= limit) != (decimal <= limit)) {
                decimals.put(widened, decimal);
            }
        }
    }

    ConstantTable table() {
        ConstantTable table = new ConstantTable(
                "float",
                "In rising order: each 4-byte float that some constant here tells apart from its shortest decimal,"
                        + " and that decimal.",
                REAL.named("widened"),
                REAL.named("meant"));
        decimals.forEach(table::add);
        return table;
    }
}
