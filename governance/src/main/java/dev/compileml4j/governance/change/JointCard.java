package dev.compileml4j.governance.change;

import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.card.CardGrid;
import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.runtime.spec.Features;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Two cards on the union of their columns and bins. */
final class JointCard {
    final Card oldCard;
    final Card newCard;
    final List<JointColumn> columns = new ArrayList<>();

    /** By column, the cells that both artifacts decide. */
    final List<List<JointColumn.Cell>> decided;

    private final int[] columnOfOldTable;

    JointCard(Features was, Card oldCard, Features now, Card newCard) {
        this.oldCard = oldCard;
        this.newCard = newCard;
        columnOfOldTable = new int[oldCard.tables().size()];
        for (ColumnMatch match : ColumnMatch.of(was, now)) {
            match.oldInput().ifPresent(table -> columnOfOldTable[table] = columns.size());
            columns.add(new JointColumn(was, table(oldCard, match.oldInput()), now, table(newCard, match.newInput())));
        }
        decided = columns.stream()
                .map(column -> column.cells().stream()
                        .filter(JointColumn.Cell::isDecided)
                        .toList())
                .toList();
    }

    private static Optional<Characteristic> table(Card card, OptionalInt input) {
        return input.stream().mapToObj(card.tables()::get).findFirst();
    }

    /** Both raw scores of every record that can be written down. Its cells are those of {@link #decided}. */
    JointScores ofRecords() {
        return scores(column -> List.of());
    }

    /** The same, with further cells for what may be possible. Empty if there are none. */
    Optional<JointScores> withDoubts() {
        return columns.stream().allMatch(column -> column.linesInDoubt().isEmpty())
                ? Optional.empty()
                : Optional.of(scores(JointColumn::linesInDoubt));
    }

    private JointScores scores(Function<JointColumn, List<int[]>> further) {
        int[][] oldLines = new int[columns.size()][];
        int[][] newLines = new int[columns.size()][];
        long[][] oldMicro = new long[columns.size()][];
        long[][] newMicro = new long[columns.size()][];
        for (int at = 0; at < columns.size(); at++) {
            JointColumn column = columns.get(at);
            List<int[]> lines = Stream.concat(
                            decided.get(at).stream().map(cell -> new int[] {cell.oldLine(), cell.newLine()}),
                            further.apply(column).stream())
                    .toList();
            oldLines[at] = lines.stream().mapToInt(both -> both[0]).toArray();
            newLines[at] = lines.stream().mapToInt(both -> both[1]).toArray();
            oldMicro[at] = micro(column.oldTable, oldLines[at]);
            newMicro[at] = micro(column.newTable, newLines[at]);
        }
        Map<List<Integer>, CardGrid> oldGrids = grids(oldCard, table -> columnOfOldTable[table]);
        Map<List<Integer>, CardGrid> newGrids = grids(newCard, table -> table);
        List<JointGrid> grids = Stream.concat(newGrids.keySet().stream(), oldGrids.keySet().stream())
                .distinct()
                .map(both -> JointGrid.of(
                        both.get(0),
                        both.get(1),
                        new JointGrid.Source(Optional.ofNullable(oldGrids.get(both)), oldLines),
                        new JointGrid.Source(Optional.ofNullable(newGrids.get(both)), newLines)))
                .toList();
        return new JointScores(oldCard.baseMicro(), newCard.baseMicro(), oldMicro, newMicro, grids);
    }

    private static long[] micro(Optional<Characteristic> table, int[] lines) {
        return IntStream.of(lines)
                .mapToLong(line ->
                        table.map(read -> read.lines().get(line).rawMicro()).orElse(0L))
                .toArray();
    }

    /** By their two columns, of which the lower is along the rows. */
    private static Map<List<Integer>, CardGrid> grids(Card card, IntUnaryOperator columnOfTable) {
        Map<List<Integer>, CardGrid> grids = new LinkedHashMap<>();
        for (CardGrid grid : card.grids()) {
            int down = columnOfTable.applyAsInt(grid.rows().table());
            int across = columnOfTable.applyAsInt(grid.columns().table());
            grids.put(
                    List.of(Math.min(down, across), Math.max(down, across)), down < across ? grid : grid.transposed());
        }
        return grids;
    }
}
