package dev.compileml4j.model.card;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * Withholds more lines where two tables together would give an outcome away. If 101 people have no income and 100 of them
 * are all who have no employer, the two lines' bad rates differ by one person's outcome.
 *
 * <p>The figures that two tables show are the nodes of a graph, joined by the people whom they share. Some of one table's
 * figures less some of the other's leave just the people on a cut of that graph, so no cut may hold only a few.
 */
public final class Differencing {
    /** Over this many cells, two tables are not compared. */
    static final long MOST_CELLS = 1_000_000;

    /**
     * Where no grid says how two tables overlap, a reader must know it already. A higher limit would cost closely related
     * columns much of their evidence.
     */
    private static final int LEAST_PEOPLE_WITHOUT_GRID = 3;

    /**
     * One way of dividing the same rows into lines.
     *
     * @param lineOfRow which nobody changes
     */
    @SuppressWarnings("ArrayRecordComponent") // It has an entry for each row, and is never compared.
    public record Division(Withholding lines, int[] lineOfRow) {}

    private Differencing() {}

    /** Over every pair. The people are those whom each row stands for. Withholding only joins nodes, so one pass is enough. */
    public static void prevent(List<Division> divisions, double[] people) {
        for (int first = 0; first < divisions.size(); first++) {
            for (int second = first + 1; second < divisions.size(); second++) {
                prevent(divisions.get(first), divisions.get(second), people);
            }
        }
    }

    private static void prevent(Division first, Division second, double[] people) {
        if ((long) first.lines().size() * second.lines().size() <= MOST_CELLS) {
            double[][] shared = new double[first.lines().size()][second.lines().size()];
            for (int row = 0; row < people.length; row++) {
                shared[first.lineOfRow()[row]][second.lineOfRow()[row]] += people[row];
            }
            prevent(first.lines(), second.lines(), shared, LEAST_PEOPLE_WITHOUT_GRID);
        }
    }

    /** Leaves no cut of fewer people than the least. The people are those whom a line of each table share. */
    static void prevent(Withholding rows, Withholding columns, double[][] shared, int leastPeople) {
        while (true) {
            int[] rowNodes = nodes(rows, 0);
            int[] columnNodes = nodes(columns, Arrays.stream(rowNodes).max().orElse(0) + 1);
            Optional<BitSet> side =
                    SmallCut.find(graph(shared, rowNodes, columnNodes), leastPeople - Withholding.SLACK);
            if (side.isEmpty() || !withholdAt(side.get(), rows, rowNodes, columns, columnNodes)) {
                return;
            }
        }
    }

    /** The pool is the first node, and each line that is shown has one of its own. */
    private static int[] nodes(Withholding lines, int pool) {
        int[] nodes = new int[lines.size()];
        int last = pool;
        for (int line = 0; line < nodes.length; line++) {
            nodes[line] = lines.isShown(line) ? ++last : pool;
        }
        return nodes;
    }

    private static double[][] graph(double[][] shared, int[] rowNodes, int[] columnNodes) {
        int size = Arrays.stream(columnNodes).max().orElse(0) + 1;
        double[][] graph = new double[size][size];
        for (int row = 0; row < rowNodes.length; row++) {
            for (int column = 0; column < columnNodes.length; column++) {
                graph[rowNodes[row]][columnNodes[column]] += shared[row][column];
                graph[columnNodes[column]][rowNodes[row]] += shared[row][column];
            }
        }
        return graph;
    }

    /** Withholds the smallest line that brings a pool across the cut, and says whether there was one. */
    private static boolean withholdAt(
            BitSet side, Withholding rows, int[] rowNodes, Withholding columns, int[] columnNodes) {
        IntPredicate rowsAcross = acrossFromPool(side, rows, rowNodes);
        IntPredicate columnsAcross = acrossFromPool(side, columns, columnNodes);
        Optional<Double> inRows = rows.smallestShown(rowsAcross).map(rows::people);
        Optional<Double> inColumns = columns.smallestShown(columnsAcross).map(columns::people);
        if (inRows.isPresent() && inRows.get() < inColumns.orElse(Double.MAX_VALUE)) {
            rows.withholdAnother(rowsAcross);
        } else if (inColumns.isPresent()) {
            columns.withholdAnother(columnsAcross);
        }
        return inRows.isPresent() || inColumns.isPresent();
    }

    /** A table without a pool starts one on the side of the cut that has fewer people. */
    private static IntPredicate acrossFromPool(BitSet side, Withholding lines, int[] nodes) {
        double excess = 0;
        for (int line = 0; line < nodes.length; line++) {
            if (lines.people(line) > 0 && !lines.isShown(line)) {
                boolean poolSide = side.get(nodes[line]);
                return other -> side.get(nodes[other]) != poolSide;
            }
            excess += side.get(nodes[line]) ? lines.people(line) : -lines.people(line);
        }
        boolean smallerSide = excess < 0;
        return line -> side.get(nodes[line]) == smallerSide;
    }
}
