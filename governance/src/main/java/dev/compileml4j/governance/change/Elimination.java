package dev.compileml4j.governance.change;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The most that a weighted sum of both raw scores can be, by taking one column out at a time (Dechter's bucket elimination). That
 * is exact while the pairs form few loops. Where a step would need too large a table it is split, and each part may then choose its
 * own value for the column, which can only raise the result.
 */
final class Elimination {
    private static final long CELLS_IN_ALL = 3_000_000;
    private static final long FEWEST_CELLS_IN_A_STEP = 4_096;

    /** Of the magnitude of the sums, for each term: well over what rounding to a double can lose. */
    private static final double ROUNDING = 0x1p-46;

    /**
     * @param bound no record exceeds it, even in exact arithmetic
     * @param cells a record that reaches it, if no step was split
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Peak(double bound, int[] cells) {}

    /** A table over the classes of some columns, of which the last varies fastest. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Term(List<CellClasses> axes, double[] values) {
        double at(int[] cells) {
            int index = 0;
            for (CellClasses axis : axes) {
                index = index * axis.size() + axis.classOf(cells);
            }
            return values[index];
        }
    }

    /** Terms that are maximised over one column together, and the other columns that they have. */
    private record Part(List<Term> terms, Map<Integer, CellClasses> others) {
        Part with(Term term, int column) {
            Map<Integer, CellClasses> joined = new TreeMap<>(others);
            term.axes.stream()
                    .filter(axis -> axis.column() != column)
                    .forEach(axis -> joined.merge(axis.column(), axis, CellClasses::and));
            return new Part(Stream.concat(terms.stream(), Stream.of(term)).toList(), joined);
        }

        double size() {
            return others.values().stream().mapToDouble(CellClasses::size).reduce(1, (all, size) -> all * size);
        }
    }

    private final double[][] own;
    private final List<List<Term>> termsOf = new ArrayList<>();
    private final long cellsInAStep;
    private double total;

    private Elimination(JointScores scores, double oldWeight, double newWeight, double negligible) {
        total = oldWeight * (double) scores.oldBase + newWeight * (double) scores.newBase;
        own = new double[scores.columns()][];
        for (int column = 0; column < own.length; column++) {
            long[] was = scores.oldMicro[column];
            long[] now = scores.newMicro[column];
            own[column] = IntStream.range(0, was.length)
                    .mapToDouble(cell -> oldWeight * (double) was[cell] + newWeight * (double) now[cell])
                    .toArray();
            termsOf.add(new ArrayList<>());
        }
        int live = 0;
        for (JointGrid grid : scores.grids) {
            JointGrid.Parts parts = grid.parts(oldWeight, newWeight);
            addToOwn(grid.rows(), parts.ofRow());
            addToOwn(grid.columns(), parts.ofColumn());
            if (parts.largestRest() <= negligible) {
                // A pair that both artifacts share cancels, and no longer ties its columns together.
                total += parts.largestRest();
            } else {
                add(new Term(
                        List.of(grid.rows(), grid.columns()),
                        Stream.of(parts.rest())
                                .flatMapToDouble(DoubleStream::of)
                                .toArray()));
                live++;
            }
        }
        cellsInAStep = Math.max(FEWEST_CELLS_IN_A_STEP, CELLS_IN_ALL / Math.max(4, live));
    }

    static Peak of(JointScores scores, double oldWeight, double newWeight) {
        double magnitude = Math.abs(oldWeight) * scores.oldMagnitude()
                + Math.abs(newWeight) * scores.swapped().oldMagnitude();
        double rounding = ROUNDING * magnitude;
        Elimination steps = new Elimination(scores, oldWeight, newWeight, rounding);
        int[] cells = steps.run();
        return new Peak(steps.total + rounding * (1.0 + scores.columns() + scores.grids.size()), cells);
    }

    private void addToOwn(CellClasses axis, double[] ofClass) {
        double[] table = own[axis.column()];
        Arrays.setAll(table, cell -> table[cell] + ofClass[axis.classOfCell()[cell]]);
    }

    private void add(Term term) {
        if (term.axes.size() == 1) {
            addToOwn(term.axes.get(0), term.values);
        } else {
            term.axes.forEach(axis -> termsOf.get(axis.column()).add(term));
        }
    }

    private int[] run() {
        Set<Integer> left =
                new LinkedHashSet<>(IntStream.range(0, own.length).boxed().toList());
        Deque<Integer> taken = new ArrayDeque<>();
        while (!left.isEmpty()) {
            int column = leastTied(left);
            left.remove(column);
            taken.push(column);
            takeOut(column);
        }
        // A column's terms now hold only columns that were taken out after it, and so are chosen before it.
        int[] cells = new int[own.length];
        for (int column : taken) {
            double[] worth = worth(column, termsOf.get(column), cells);
            cells[column] = IntStream.range(0, worth.length)
                    .boxed()
                    .max(Comparator.comparingDouble(cell -> worth[cell] + own[column][cell]))
                    .orElseThrow();
        }
        return cells;
    }

    private int leastTied(Set<Integer> left) {
        int best = -1;
        int fewest = Integer.MAX_VALUE;
        for (int column : left) {
            BitSet tied = new BitSet();
            termsOf.get(column).forEach(term -> term.axes.forEach(axis -> tied.set(axis.column())));
            if (tied.cardinality() <= 2) {
                return column;
            }
            if (tied.cardinality() < fewest) {
                fewest = tied.cardinality();
                best = column;
            }
        }
        return best;
    }

    private void takeOut(int column) {
        List<Part> parts = parts(column);
        if (parts.isEmpty()) {
            total += DoubleStream.of(own[column]).max().orElseThrow();
            return;
        }
        for (Term term : termsOf.get(column)) {
            term.axes.stream()
                    .filter(axis -> axis.column() != column)
                    .forEach(axis -> termsOf.get(axis.column()).remove(term));
        }
        List<double[][]> tables =
                parts.stream().map(part -> table(column, part)).toList();
        List<double[]> peaks = tables.stream().map(Elimination::peakByCell).toList();
        // Giving every part the same view of each cell's worth keeps their choices close, and leaves the sum as it is.
        double[] share = own[column].clone();
        peaks.forEach(peak -> Arrays.setAll(share, cell -> share[cell] + peak[cell]));
        for (int part = 0; part < parts.size(); part++) {
            double[][] table = tables.get(part);
            double[] peak = peaks.get(part);
            double[] best = new double[table.length];
            Arrays.fill(best, Double.NEGATIVE_INFINITY);
            for (int at = 0; at < best.length; at++) {
                for (int cell = 0; cell < share.length; cell++) {
                    best[at] = Math.max(best[at], table[at][cell] - peak[cell] + share[cell] / parts.size());
                }
            }
            add(new Term(List.copyOf(parts.get(part).others.values()), best));
        }
    }

    private List<Part> parts(int column) {
        List<Part> parts = new ArrayList<>();
        for (Term term : termsOf.get(column)) {
            boolean placed = false;
            for (int part = 0; part < parts.size() && !placed; part++) {
                Part larger = parts.get(part).with(term, column);
                placed = larger.size() * own[column].length <= (double) cellsInAStep;
                if (placed) {
                    parts.set(part, larger);
                }
            }
            if (!placed) {
                parts.add(new Part(List.of(), Map.of()).with(term, column));
            }
        }
        return parts;
    }

    /** By combination of the other columns' classes, and then by the column's own cell. */
    private double[][] table(int column, Part part) {
        List<CellClasses> axes = List.copyOf(part.others.values());
        double[][] table = new double[(int) part.size()][];
        int[] cells = new int[own.length];
        for (int at = 0; at < table.length; at++) {
            int rest = at;
            for (int axis = axes.size() - 1; axis >= 0; axis--) {
                CellClasses classes = axes.get(axis);
                cells[classes.column()] = classes.firstCell()[rest % classes.size()];
                rest /= classes.size();
            }
            table[at] = worth(column, part.terms, cells);
        }
        return table;
    }

    private double[] worth(int column, List<Term> terms, int[] cells) {
        double[] worth = new double[own[column].length];
        for (int cell = 0; cell < worth.length; cell++) {
            cells[column] = cell;
            for (Term term : terms) {
                worth[cell] += term.at(cells);
            }
        }
        return worth;
    }

    private static double[] peakByCell(double[][] table) {
        double[] peak = table[0].clone();
        for (double[] row : table) {
            for (int cell = 0; cell < peak.length; cell++) {
                peak[cell] = Math.max(peak[cell], row[cell]);
            }
        }
        return peak;
    }
}
