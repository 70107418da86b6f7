package dev.compileml4j.governance.recourse;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.tables.FeatureTable;
import dev.compileml4j.runtime.tables.ModelTables;
import dev.compileml4j.runtime.tables.PairTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** The tables and grids that the changeable columns touch. It restates them around one record. Immutable. */
final class LeverTables {
    private static final int FIXED = -1;

    /** A grid can have the square of its corners in cells, and this many take 128 MB. */
    private static final long MAX_CELLS = 1 << 24;

    @SuppressWarnings("ArrayRecordComponent") // Grids are never compared.
    private record Grid(int first, int second, int[] firstCuts, int[] secondCuts, long[][] micro) {}

    private final List<Input> changeable;
    private final int[] columnOfFeature;
    private final double[] baseline;
    private final double[][] thresholds;
    private final long[][] effectsMicro;
    private final List<Grid> grids;

    LeverTables(ArtifactContent content, List<Input> changeable) {
        ModelTables tables = ModelTables.of(content);
        this.changeable = changeable;
        baseline = content.features().baseline().stream()
                .mapToDouble(value -> value)
                .toArray();
        thresholds = tables.features().stream().map(FeatureTable::thresholds).toArray(double[][]::new);
        effectsMicro =
                tables.features().stream().map(FeatureTable::effectsMicro).toArray(long[][]::new);
        columnOfFeature = new int[baseline.length];
        Arrays.fill(columnOfFeature, FIXED);
        for (int column = 0; column < changeable.size(); column++) {
            for (int feature : changeable.get(column).features()) {
                columnOfFeature[feature] = column;
            }
        }
        List<PairTable> touched = tables.pairs().stream()
                .filter(pair -> columnOfFeature[pair.first()] != FIXED || columnOfFeature[pair.second()] != FIXED)
                .toList();
        if (touched.stream().mapToLong(PairTable::cellCount).sum() > MAX_CELLS) {
            throw new SettingException(
                    Sentence.of("the pairs of these columns have too many cells to search. Name fewer columns in ")
                            .then(Setting.CHANGE));
        }
        grids = touched.stream()
                .map(pair ->
                        new Grid(pair.first(), pair.second(), pair.firstCuts(), pair.secondCuts(), pair.gridMicro()))
                .toList();
    }

    double[] thresholds(Input input) {
        return thresholds[input.feature()].clone();
    }

    /** One for each changeable column, given a record's features and each column's moves. */
    List<Lever> levers(double[] features, List<List<Move>> moves) {
        List<Lever> levers = new ArrayList<>();
        int[][] binOfMove = new int[features.length][0];
        for (int column = 0; column < changeable.size(); column++) {
            Input input = changeable.get(column);
            Lever lever = new Lever(column, moves.get(column));
            for (int feature : input.features()) {
                binOfMove[feature] = moves.get(column).stream()
                        .mapToInt(move -> bin(feature, feature == input.feature() ? move.feature() : 0))
                        .toArray();
                long now = effectsMicro[feature][bin(feature, features[feature])];
                add(lever, move -> effectsMicro[feature][binOfMove[feature][move]] - now);
            }
            levers.add(lever);
        }
        grids.forEach(grid -> add(grid, features, binOfMove, levers));
        return levers;
    }

    private void add(Grid grid, double[] features, int[][] binOfMove, List<Lever> levers) {
        long[][] micro = grid.micro();
        int row = PairTable.cellOf(grid.firstCuts(), bin(grid.first(), features[grid.first()]));
        int cell = PairTable.cellOf(grid.secondCuts(), bin(grid.second(), features[grid.second()]));
        int[] rows = cells(grid.firstCuts(), binOfMove[grid.first()]);
        int[] cells = cells(grid.secondCuts(), binOfMove[grid.second()]);
        int first = columnOfFeature[grid.first()];
        int second = columnOfFeature[grid.second()];
        if (first == second) {
            // A column and its own flag move together.
            add(levers.get(first), move -> micro[rows[move]][cells[move]] - micro[row][cell]);
            return;
        }
        if (first != FIXED) {
            add(levers.get(first), move -> micro[rows[move]][cell] - micro[row][cell]);
        }
        if (second != FIXED) {
            add(levers.get(second), move -> micro[row][cells[move]] - micro[row][cell]);
        }
        if (IntStream.of(rows).anyMatch(to -> to != row) && IntStream.of(cells).anyMatch(to -> to != cell)) {
            long[][] joint = new long[micro.length][micro[0].length];
            long[][] transposed = new long[micro[0].length][micro.length];
            for (int r = 0; r < joint.length; r++) {
                for (int c = 0; c < transposed.length; c++) {
                    joint[r][c] = micro[r][c] - micro[r][cell] - micro[row][c] + micro[row][cell];
                    transposed[c][r] = joint[r][c];
                }
            }
            levers.get(first).couplings.add(new Lever.Coupling(levers.get(second), rows, cells, joint));
            levers.get(second).couplings.add(new Lever.Coupling(levers.get(first), cells, rows, transposed));
        }
    }

    private static void add(Lever lever, IntToLongFunction microOfMove) {
        Arrays.setAll(lever.effectMicro, move -> lever.effectMicro[move] + microOfMove.applyAsLong(move));
    }

    private static int[] cells(int[] cuts, int[] bins) {
        return IntStream.of(bins).map(bin -> PairTable.cellOf(cuts, bin)).toArray();
    }

    private int bin(int feature, double value) {
        // Adding zero turns -0.0 into 0.0, which the search would otherwise tell apart.
        int found = Arrays.binarySearch(thresholds[feature], (Double.isNaN(value) ? baseline[feature] : value) + 0.0);
        return found >= 0 ? found : -found - 1;
    }
}
