package dev.compileml4j.compiler.learn;

import dev.compileml4j.compiler.trees.FloatModel;
import dev.compileml4j.compiler.trees.FloatTree;
import dev.compileml4j.runtime.contract.Input;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/** Lays out the artifact's features: each column's own, followed by those of its flags that the trees use. */
final class Encoding {
    private final BinModel model;
    private final Set<Axis.Feature> used;
    private final FeatureNames names;

    /** Where a cut between two whole-number codes lies, above the lower one. */
    private final double codeGap;

    private final Map<Axis.Feature, Integer> indexOfFeature = new HashMap<>();
    private final List<Double> baseline = new ArrayList<>();
    private final List<Integer> monotone = new ArrayList<>();
    private final List<Input> inputs = new ArrayList<>();

    Encoding(List<Column> columns, List<MainEffect> effects, BinModel model, LearnOptions options) {
        this.model = model;
        used = model.trees().stream().flatMap(BinTree::features).collect(Collectors.toSet());
        names = new FeatureNames(columns);
        codeGap = options.thresholdDecimals().orElse(1) > 0 ? 0.5 : 0;
        for (int index = 0; index < columns.size(); index++) {
            Axis axis = effects.get(index).axis();
            inputs.add(
                    axis.column() instanceof NumberBins bins
                            ? numeric(columns.get(index).name(), bins, axis)
                            : category(columns.get(index), (CategoryBins) axis.column(), axis));
        }
    }

    Learned toLearned(double[] outOfFoldLogOdds, Optional<Comparison> comparison) {
        return new Learned(
                names.all(),
                List.copyOf(inputs),
                baseline.stream().mapToDouble(Double::doubleValue).toArray(),
                monotone.stream().mapToInt(Integer::intValue).toArray(),
                new FloatModel(
                        model.base(), model.trees().stream().map(this::toFloat).toList()),
                outOfFoldLogOdds,
                comparison);
    }

    private Input numeric(String column, NumberBins bins, Axis axis) {
        names.addColumn(column);
        int feature = add(axis.feature(), bins.baseline(), bins.direction());
        List<Input.SpecialValue> specials = new ArrayList<>();
        for (double value : bins.specialValues()) {
            int bin = bins.valueBins() + specials.size();
            specials.add(new Input.SpecialValue(value, flag(bins, bin, () -> names.addSpecialFlag(column, value))));
        }
        return new Input.Numeric(column, feature, missingFlag(column, bins), specials);
    }

    private Input category(Column column, CategoryBins bins, Axis axis) {
        int[] rowOfCode = new int[bins.categories()];
        for (int bin = 0; bin < rowOfCode.length; bin++) {
            rowOfCode[axis.cellOfBin(bin)] = bins.exampleRow(bin);
        }
        int feature = add(axis.feature(), axis.cellOfBin(bins.bins() - 1), 0);
        if (column instanceof Column.Labels text) {
            List<String> labels = Arrays.stream(rowOfCode)
                    .mapToObj(row -> text.labels().get(text.labelOfRow()[row]))
                    .toList();
            names.addTextCategory(column.name(), labels);
            return new Input.TextCategory(column.name(), feature, missingFlag(column.name(), bins), labels);
        }
        double[] values = ((Column.Codes) column).values();
        names.addCode(column.name());
        return new Input.NumericCategory(
                column.name(),
                feature,
                missingFlag(column.name(), bins),
                Arrays.stream(rowOfCode).mapToObj(row -> values[row] + 0.0).toList());
    }

    private OptionalInt missingFlag(String column, BinnedColumn bins) {
        return flag(bins, bins.bins() - 1, () -> names.addMissingFlag(column));
    }

    private OptionalInt flag(BinnedColumn bins, int bin, Runnable addName) {
        Axis.Feature flag = new Axis.Feature(bins, bin);
        if (!used.contains(flag)) {
            return OptionalInt.empty();
        }
        addName.run();
        return OptionalInt.of(add(flag, 0, 0));
    }

    private int add(Axis.Feature feature, double baselineValue, int direction) {
        int index = baseline.size();
        indexOfFeature.put(feature, index);
        baseline.add(baselineValue);
        monotone.add(direction);
        return index;
    }

    private FloatTree toFloat(BinTree tree) {
        if (!(tree instanceof BinTree.Split split)) {
            return FloatTree.leaf(((BinTree.Leaf) tree).value());
        }
        Axis.Feature feature = split.axis().feature();
        int cut = split.axis().cutAbove(split.lastLeftCell());
        return FloatTree.split(
                Objects.requireNonNull(indexOfFeature.get(feature)),
                !feature.isFlag() && feature.column() instanceof NumberBins bins ? bins.threshold(cut) : cut + codeGap,
                toFloat(split.left()),
                toFloat(split.right()));
    }
}
