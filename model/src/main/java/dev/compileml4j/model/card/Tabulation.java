package dev.compileml4j.model.card;

import dev.compileml4j.model.AdditiveModel;
import dev.compileml4j.model.PairEffect;
import dev.compileml4j.model.Quadrant;
import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.stats.binning.Thresholds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Restates an artifact's tables of features as tables of the user's columns. Each is 0 at the baseline. */
final class Tabulation {
    private final Features features;
    private final AdditiveModel model;
    private final ModelDesign design;
    private final List<ColumnValues> columns;
    /** By the positions of two columns, the lower first. A number and its own flag make a pair of one column. */
    private final Map<List<Integer>, ColumnPairEffect> pairs = new LinkedHashMap<>();

    Tabulation(Features features, AdditiveModel model, ModelDesign design) {
        this.features = features;
        this.model = model;
        this.design = design;
        this.columns = features.inputs().stream().map(this::values).toList();
        int[] columnOf = new int[features.count()];
        for (int column = 0; column < columns.size(); column++) {
            for (int feature : columns.get(column).features()) {
                columnOf[feature] = column;
            }
        }
        Map<List<Integer>, List<PairEffect>> byColumns = new LinkedHashMap<>();
        for (PairEffect pair : model.pairs()) {
            List<Integer> both = Stream.of(columnOf[pair.first()], columnOf[pair.second()])
                    .sorted()
                    .toList();
            byColumns.computeIfAbsent(both, unused -> new ArrayList<>()).add(pair);
        }
        byColumns.forEach((both, between) -> {
            if (!both.get(0).equals(both.get(1))) {
                pairs.put(both, new ColumnPairEffect(columns.get(both.get(0)), columns.get(both.get(1)), between));
            }
        });
        pairs.values().removeIf(ColumnPairEffect::isZero);
    }

    private ColumnValues values(Input input) {
        DoubleStream byHand = handCuts(input).stream().mapToDouble(Double::doubleValue);
        double[] cuts = DoubleStream.concat(
                        Arrays.stream(model.mains().get(input.feature()).cuts()), byHand)
                .map(cut -> cut + 0.0)
                .sorted()
                .distinct()
                .toArray();
        return new ColumnValues(features, input, cuts);
    }

    private List<Double> handCuts(Input input) {
        return design.column(input.column()).cuts().orElse(List.of());
    }

    Card card() {
        List<Characteristic> tables =
                IntStream.range(0, columns.size()).mapToObj(this::table).toList();
        List<CardGrid> grids = new ArrayList<>();
        pairs.forEach((both, pair) -> grids.add(grid(both, pair, tables)));
        return new Card((long) model.base(), tables, grids, false);
    }

    /** Values share a line only if every grid treats them alike too, so that a line decides a grid's row. */
    private Characteristic table(int column) {
        ColumnValues values = columns.get(column);
        Input input = values.input();
        ColumnDesign byHand = design.column(input.column());
        int[] handBin = handBins(values, byHand);
        List<int[]> apart = new ArrayList<>(List.of(handBin));
        pairs.forEach((both, pair) -> {
            if (both.contains(column)) {
                apart.add(pair.alike(values));
            }
        });
        long[] micro = ownEffect(values);
        ValueGroups groups = new ValueGroups(
                values,
                value -> List.of(
                        micro[value],
                        apart.stream().map(classes -> classes[value]).toList()),
                false);
        List<CardLine> lines = new ArrayList<>();
        for (int line = 0; line < groups.size(); line++) {
            int value = groups.first(line);
            lines.add(CardLine.of(groups.bin(line), micro[value], byHand, handBin[value]));
        }
        String feature = features.names().get(input.feature());
        String label = features.displayNames().getOrDefault(feature, input.column());
        return new Characteristic(feature, label, groups, lines, Optional.empty());
    }

    /** For each value, its position among the bins or groups that were set by hand, or -1. */
    private static int[] handBins(ColumnValues values, ColumnDesign byHand) {
        int[] bins = new int[values.size()];
        Arrays.fill(bins, -1);
        byHand.cuts().ifPresent(listed -> {
            double[] cuts = listed.stream().mapToDouble(Double::doubleValue).toArray();
            Arrays.setAll(
                    bins,
                    value -> values.bin(value)
                            .range()
                            .map(range -> Thresholds.binOf(cuts, range.upTo()))
                            .orElse(-1));
        });
        for (int group = 0; group < byHand.groups().size(); group++) {
            for (String label : byHand.groups().get(group)) {
                OptionalInt value = values.ofLabel(label);
                if (value.isPresent()) {
                    bins[value.getAsInt()] = group;
                }
            }
        }
        return bins;
    }

    /** What each value adds whatever the other columns hold. */
    private long[] ownEffect(ColumnValues values) {
        List<PairEffect> within = model.pairs().stream()
                .filter(pair -> values.features().containsAll(List.of(pair.first(), pair.second())))
                .toList();
        long[] micro = new long[values.size()];
        for (int value = 0; value < micro.length; value++) {
            for (int feature : values.features()) {
                micro[value] += (long) model.mains().get(feature).valueAt(values.feature(value, feature));
            }
            for (PairEffect pair : within) {
                for (Quadrant quadrant : pair.quadrants()) {
                    micro[value] += (long)
                            quadrant.valueAt(values.feature(value, pair.first()), values.feature(value, pair.second()));
                }
            }
        }
        return micro;
    }

    private CardGrid grid(List<Integer> both, ColumnPairEffect pair, List<Characteristic> tables) {
        ValueGroups rows = side(both.get(0), pair);
        ValueGroups across = side(both.get(1), pair);
        long[][] micro = new long[rows.size()][across.size()];
        for (int row = 0; row < rows.size(); row++) {
            int value = rows.first(row);
            Arrays.setAll(micro[row], column -> pair.micro(value, across.first(column)));
        }
        return new CardGrid(
                axis(both.get(0), rows, tables), axis(both.get(1), across, tables), micro, Optional.empty());
    }

    private ValueGroups side(int column, ColumnPairEffect pair) {
        int[] alike = pair.alike(columns.get(column));
        return new ValueGroups(columns.get(column), value -> alike[value], true);
    }

    private static GridAxis axis(int column, ValueGroups groups, List<Characteristic> tables) {
        ValueGroups lines = tables.get(column).groups();
        return new GridAxis(
                column,
                IntStream.range(0, groups.size()).mapToObj(groups::bin).toList(),
                IntStream.range(0, lines.size())
                        .mapToObj(line -> groups.groupOf(lines.first(line)))
                        .toList());
    }
}
