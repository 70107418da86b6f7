package dev.compileml4j.governance.change;

import dev.compileml4j.governance.change.SettingChange.Topic;
import dev.compileml4j.model.card.Bin;
import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What differs between two cards, once all that only moved between the base, the tables and the grids is set aside. */
final class CardChanges {
    /** In log-odds. Two scales round the same model differently, by less than this. */
    private static final double ROUNDING_OF_SCALES = 0.0005;

    final List<TableChange> tables = new ArrayList<>();
    final List<SettingChange> settings = new ArrayList<>();
    private final RawUnit was;
    private final RawUnit now;
    private final double negligible;
    private double baseMove;

    CardChanges(JointCard card, RawUnit was, RawUnit now) {
        this.was = was;
        this.now = now;
        negligible = was.perMicro() == now.perMicro() ? now.perMicro() / 100 : ROUNDING_OF_SCALES;
        baseMove = now.of(card.newCard.baseMicro()) - was.of(card.oldCard.baseMicro());
        JointScores scores = card.ofRecords();
        double[][] moves = new double[scores.columns()][];
        Arrays.setAll(
                moves,
                column -> IntStream.range(0, scores.cells(column))
                        .mapToDouble(cell -> now.perMicro() * (double) scores.newMicro[column][cell]
                                - was.perMicro() * (double) scores.oldMicro[column][cell])
                        .toArray());
        card.columns.forEach(this::compareBins);
        scores.grids.forEach(grid -> comparePair(card, grid, moves));
        for (int column = 0; column < moves.length; column++) {
            compareTable(card.columns.get(column), moves[column]);
        }
    }

    /** What every record moves by, apart from its bins and pairs. */
    TableChange.Worth baseMove() {
        return move(baseMove);
    }

    private TableChange.Worth move(double amount) {
        return Math.abs(amount) <= negligible
                ? new TableChange.Worth(0, 0)
                : new TableChange.Worth(amount, now.inPoints(amount));
    }

    private void comparePair(JointCard card, JointGrid grid, double[][] moves) {
        JointGrid.Parts parts = grid.parts(-was.perMicro(), now.perMicro());
        if (parts.largestRest() <= negligible) {
            // The grids differ only by what two tables could hold, as when they were centred on other rows.
            add(moves, grid.rows(), parts.ofRow());
            add(moves, grid.columns(), parts.ofColumn());
            return;
        }
        String name = card.columns.get(grid.rows().column()).name() + " × "
                + card.columns.get(grid.columns().column()).name();
        DoubleSummaryStatistics cells = new DoubleSummaryStatistics();
        for (int row = 0; row < grid.rows().size(); row++) {
            for (int column = 0; column < grid.columns().size(); column++) {
                cells.accept(now.perMicro() * (double) grid.newMicro()[row][column]
                        - was.perMicro() * (double) grid.oldMicro()[row][column]);
            }
        }
        String moved = String.format(Locale.ROOT, "; cells move by %+.3f to %+.3f", cells.getMin(), cells.getMax());
        settings.add(new SettingChange(Topic.PAIR, name, presence(grid.oldMicro()), presence(grid.newMicro()) + moved));
    }

    private static String presence(long[][] grid) {
        return Stream.of(grid).flatMapToLong(LongStream::of).allMatch(micro -> micro == 0) ? "no grid" : "a grid";
    }

    private static void add(double[][] moves, CellClasses axis, double[] ofClass) {
        double[] table = moves[axis.column()];
        Arrays.setAll(table, cell -> table[cell] + ofClass[axis.classOfCell()[cell]]);
    }

    private void compareTable(JointColumn column, double[] moves) {
        double shift = column.oldTable.isPresent() && column.newTable.isPresent() ? commonMove(moves) : 0;
        baseMove += shift;
        List<TableChange.Line> lines = new ArrayList<>();
        int decided = 0;
        for (JointColumn.Cell cell : column.cells()) {
            lines.add(new TableChange.Line(
                    cell.bin().describe(),
                    worth(column.oldTable, cell.oldLine(), was),
                    worth(column.newTable, cell.newLine(), now),
                    cell.isDecided() ? Optional.of(move(moves[decided++] - shift)) : Optional.empty()));
        }
        if (lines.stream().anyMatch(TableChange.Line::changed)) {
            tables.add(new TableChange(column.name(), move(shift).amount(), List.copyOf(lines)));
            String before = setByHand(column.oldTable);
            String after = setByHand(column.newTable);
            if (!before.equals(after)) {
                settings.add(new SettingChange(Topic.SET_BY_HAND, column.name(), before, after));
            }
        }
    }

    /** The move that more than half of the bins share, or else 0. */
    private double commonMove(double[] moves) {
        double median = DoubleStream.of(moves).sorted().toArray()[moves.length / 2];
        long sharing = DoubleStream.of(moves)
                .filter(move -> Math.abs(move - median) <= negligible)
                .count();
        return 2 * sharing > moves.length ? median : 0;
    }

    /** Cuts and groups are left out, since a printed recipe states them all. */
    private static String setByHand(Optional<Characteristic> table) {
        return SettingChanges.listed(table.stream()
                .flatMap(read -> read.lines().stream())
                .filter(line -> line.treatment() != Treatment.Rule.LEARNED)
                .map(line -> line.treatment() instanceof Treatment.FixedPoints
                        ? "fixed points"
                        : line.describe() + " as " + line.setByHand())
                .distinct());
    }

    private static Optional<TableChange.Worth> worth(Optional<Characteristic> table, int line, RawUnit unit) {
        return table.filter(read -> line >= 0)
                .map(read -> (double) read.lines().get(line).rawMicro())
                .map(micro -> new TableChange.Worth(micro * unit.perMicro(), micro * unit.pointsPerMicro() + 0.0));
    }

    private void compareBins(JointColumn column) {
        if (column.oldTable.isPresent() && column.newTable.isPresent()) {
            compareBins(
                    column,
                    Topic.CUTS,
                    bin -> bin.range()
                            .filter(range -> Double.isFinite(range.upTo()))
                            .map(range -> ShortestDouble.brief(range.upTo())));
            compareBins(
                    column,
                    Topic.GROUPS,
                    bin -> Optional.of(bin)
                            .filter(some -> some.kind() == Bin.Kind.LABELS)
                            .map(CardChanges::group));
        }
    }

    private static String group(Bin bin) {
        return Stream.concat(
                        bin.labels().stream().sorted(),
                        bin.numbers().stream().sorted().map(ShortestDouble::brief))
                .collect(Collectors.joining(", ", "[", "]"));
    }

    /** Names only those that the other artifact lacks. */
    private void compareBins(JointColumn column, Topic topic, Function<Bin, Optional<String>> name) {
        Set<String> before = names(column.oldTable.orElseThrow(), name);
        Set<String> after = names(column.newTable.orElseThrow(), name);
        if (!before.equals(after)) {
            settings.add(new SettingChange(
                    topic,
                    column.name(),
                    SettingChanges.apartFrom(before, after),
                    SettingChanges.apartFrom(after, before)));
        }
    }

    private static Set<String> names(Characteristic table, Function<Bin, Optional<String>> name) {
        return table.lines().stream()
                .flatMap(line -> name.apply(line.bin()).stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
