package dev.compileml4j.model.card;

import dev.compileml4j.stats.sample.StoredNumbers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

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

    /** The first so many rows of every line are usually enough to show that two tables give nothing away. */
    private static final int SAMPLED_ROWS_OF_A_LINE = 24;

    /** One way of dividing the same rows into lines. */
    public record Division(Withholding lines, StoredNumbers lineOfRow) {}

    private Differencing() {}

    /** Over every pair. The people are those whom each row stands for. Withholding only joins nodes, so one pass is enough. */
    public static void prevent(List<Division> divisions, double[] people) {
        int[] sample = firstRowsOfEachLine(divisions);
        double[] sampledPeople = pick(people, sample);
        List<double[]> sampledLines = divisions.stream()
                .map(division -> pick(division.lineOfRow().toArray(), sample))
                .toList();
        for (int first = 0; first < divisions.size(); first++) {
            Withholding down = divisions.get(first).lines();

            for (int second = first + 1; second < divisions.size(); second++) {
                Withholding across = divisions.get(second).lines();
                if ((long) down.size() * across.size() <= MOST_CELLS
                        && !holdTogether(shared(
                                down, sampledLines.get(first), across, sampledLines.get(second), sampledPeople))) {
                    double[] downLines = divisions.get(first).lineOfRow().toArray();
                    double[] acrossLines = divisions.get(second).lineOfRow().toArray();
                    prevent(
                            down,
                            across,
                            shared(down, downLines, across, acrossLines, people),
                            LEAST_PEOPLE_WITHOUT_GRID);
                }
            }
        }
    }

    private static int[] firstRowsOfEachLine(List<Division> divisions) {
        BitSet rows = new BitSet();
        for (Division division : divisions) {
            int[] seen = new int[division.lines().size()];
            double[] lineOfRow = division.lineOfRow().toArray();
            for (int row = 0; row < lineOfRow.length; row++) {
                if (seen[(int) lineOfRow[row]]++ < SAMPLED_ROWS_OF_A_LINE) {
                    rows.set(row);
                }
            }
        }
        return rows.stream().toArray();
    }

    private static double[] pick(double[] byRow, int[] rows) {
        return Arrays.stream(rows).mapToDouble(row -> byRow[row]).toArray();
    }

    private static double[][] shared(
            Withholding down, double[] downLines, Withholding across, double[] acrossLines, double[] people) {
        double[][] shared = new double[down.size()][across.size()];
        for (int row = 0; row < people.length; row++) {
            shared[(int) downLines[row]][(int) acrossLines[row]] += people[row];
        }
        return shared;
    }

    /**
     * Whether these people, who are some of every line's, join all the lines so firmly that no cut holds only a few. More
     * people could only add to a cut.
     */
    private static boolean holdTogether(double[][] shared) {
        int rows = shared.length;
        int[] rowNodes = IntStream.range(0, rows).toArray();
        int[] columnNodes = IntStream.range(rows, rows + shared[0].length).toArray();
        return SmallCut.isRuledOut(graph(shared, rowNodes, columnNodes), LEAST_PEOPLE_WITHOUT_GRID);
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
