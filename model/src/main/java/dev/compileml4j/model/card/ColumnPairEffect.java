package dev.compileml4j.model.card;

import dev.compileml4j.model.PairEffect;
import dev.compileml4j.stats.binning.Thresholds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What two columns add together: the sum of the pairs between their features, flags included. */
final class ColumnPairEffect {
    /** One column's values, in classes that the pairs cannot tell apart. */
    private static final class Side {
        final ColumnValues values;
        final int[] classOfValue;
        /** For each class, its position in the grid of each pair. */
        final List<List<Integer>> positions;

        Side(ColumnValues values, List<PairEffect> pairs) {
            this.values = values;
            List<double[]> cuts = pairs.stream()
                    .map(pair -> ownsFirst(pair) ? pair.rowCuts() : pair.columnCuts())
                    .toList();
            Map<List<Integer>, Integer> classes = new LinkedHashMap<>();
            classOfValue = new int[values.size()];
            for (int value = 0; value < values.size(); value++) {
                List<Integer> position = new ArrayList<>();
                for (PairEffect pair : pairs) {
                    double seen = values.feature(value, ownsFirst(pair) ? pair.first() : pair.second());
                    position.add(Thresholds.binOf(cuts.get(position.size()), seen));
                }
                classOfValue[value] = classes.computeIfAbsent(position, unused -> classes.size());
            }
            positions = List.copyOf(classes.keySet());
        }

        boolean ownsFirst(PairEffect pair) {
            return values.features().contains(pair.first());
        }
    }

    private final Side first;
    private final Side second;
    private final long[][] micro;

    ColumnPairEffect(ColumnValues firstValues, ColumnValues secondValues, List<PairEffect> pairs) {
        first = new Side(firstValues, pairs);
        second = new Side(secondValues, pairs);
        micro = new long[first.positions.size()][second.positions.size()];
        for (int pair = 0; pair < pairs.size(); pair++) {
            double[][] grid = pairs.get(pair).grid();
            boolean inOrder = first.ownsFirst(pairs.get(pair));
            for (int row = 0; row < micro.length; row++) {
                int one = first.positions.get(row).get(pair);
                for (int column = 0; column < micro[row].length; column++) {
                    int other = second.positions.get(column).get(pair);
                    micro[row][column] += (long) (inOrder ? grid[one][other] : grid[other][one]);
                }
            }
        }
    }

    long micro(int firstValue, int secondValue) {
        return micro[first.classOfValue[firstValue]][second.classOfValue[secondValue]];
    }

    boolean isZero() {
        return Arrays.stream(micro).flatMapToLong(Arrays::stream).allMatch(cell -> cell == 0);
    }

    /** For each value of one of the two columns, a number that it shares with those that have the same cells. */
    int[] alike(ColumnValues column) {
        boolean byRow = column.input().equals(first.values.input());
        Side side = byRow ? first : second;
        int across = (byRow ? second : first).positions.size();
        Map<List<Long>, Integer> distinct = new HashMap<>();
        int[] ofClass = new int[side.positions.size()];
        for (int own = 0; own < ofClass.length; own++) {
            List<Long> cells = new ArrayList<>();
            for (int other = 0; other < across; other++) {
                cells.add(byRow ? micro[own][other] : micro[other][own]);
            }
            ofClass[own] = distinct.computeIfAbsent(cells, unused -> distinct.size());
        }
        return Arrays.stream(side.classOfValue).map(own -> ofClass[own]).toArray();
    }
}
