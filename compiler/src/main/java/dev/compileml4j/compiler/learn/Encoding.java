package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.trees.FloatModel;
import dev.compileml4j.model.trees.FloatTree;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.stats.binning.BinnedColumn;
import dev.compileml4j.stats.binning.CategoryBins;
import dev.compileml4j.stats.binning.NumberBins;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Dataset;
import dev.compileml4j.stats.sample.Folds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out the artifact's features: each column's own, followed by those of its flags that the trees use. */
final class Encoding {
    private final Dataset data;
    private final Folds folds;
    private final BinModel model;
    private final Set<CellAxis.Feature> used;
    private final FeatureNames names;

    /** Where a cut between two whole-number codes lies, above the lower one. */
    private final double codeGap;

    private final Map<CellAxis.Feature, Integer> indexOfFeature = new HashMap<>();
    private final List<Double> baseline = new ArrayList<>();
    private final List<Integer> monotone = new ArrayList<>();
    private final List<Input> inputs = new ArrayList<>();

    Encoding(Dataset data, Folds folds, List<ColumnTable> effects, BinModel model, LearnOptions options) {
        this.data = data;
        this.folds = folds;
        this.model = model;
        used = model.trees().stream().flatMap(BinTree::features).collect(Collectors.toSet());
        names = new FeatureNames(data.columns());
        codeGap = options.thresholdDecimals().orElse(1) > 0 ? 0.5 : 0;
        for (int index = 0; index < effects.size(); index++) {
            inputs.add(input(data.columns().get(index), effects.get(index)));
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

    private Input input(Column column, ColumnTable table) {
        CellAxis axis = table.axis();
        if (!(column instanceof Column.Numbers numbers)) {
            return category(column, (CategoryBins) axis.column(), axis);
        }
        NumberBins bins = (NumberBins) axis.column();
        int feature = add(axis.feature(), ((NumberTable) table).plan().baseline(), axis.direction());
        return numbers.trueOrFalse() ? trueOrFalse(numbers, bins, feature) : numeric(numbers, bins, feature);
    }

    private Input numeric(Column.Numbers numbers, NumberBins bins, int feature) {
        String column = numbers.name();
        names.addNumber(column, !bins.specialValues().isEmpty());
        List<Input.SpecialValue> specials = new ArrayList<>();
        for (double value : bins.specialValues()) {
            int bin = bins.valueBins() + specials.size();
            specials.add(new Input.SpecialValue(value, flag(bins, bin, () -> names.addSpecialFlag(column, value))));
        }
        return ColumnRecord.ofNumbers(numbers, data.weights(), feature, missingFlag(column, bins), specials);
    }

    private Input trueOrFalse(Column.Numbers column, NumberBins bins, int feature) {
        names.addCode(column.name());
        return ColumnRecord.ofTrueOrFalse(column, data.weights(), feature, missingFlag(column.name(), bins));
    }

    private Input category(Column column, CategoryBins bins, CellAxis axis) {
        int missingBin = bins.bins() - 1;
        int feature = add(axis.feature(), axis.cellOfBin(missingBin), 0);
        names.addCode(column.name());
        OptionalInt missingFlag = missingFlag(column.name(), bins);
        Unmatched unmatched = bins.otherBin().isPresent()
                ? new Unmatched.Other(axis.cellOfBin(bins.otherBin().getAsInt()))
                : Unmatched.REFUSED;
        char[] binOfRow = bins.binOfRow();
        int otherBin = bins.otherBin().orElse(-1);
        Optional<Input.TrainingShares> shares = ColumnRecord.shares(
                folds.weights(), row -> binOfRow[row] == missingBin, row -> binOfRow[row] == otherBin);
        Stream<Integer> exampleRows = IntStream.range(0, bins.labels())
                .boxed()
                .sorted(Comparator.comparingInt(axis::cellOfBin))
                .map(bins::exampleRow);
        if (column instanceof Column.Labels text) {
            List<String> labels = exampleRows
                    .map(row -> text.labels().get(text.labelOfRow()[row]))
                    .toList();
            boolean onlyOneTruth = text.labels().size() == 1 && LabelRule.saysTrueOrFalse(labels);
            LabelRule rule = onlyOneTruth ? LabelRule.BOOLEAN : LabelRule.STANDARD;
            return new Input.TextCategory(column.name(), feature, missingFlag, labels, rule, unmatched, shares);
        }
        double[] values = ((Column.Codes) column).values();
        List<Double> known = exampleRows.map(row -> values[row] + 0.0).toList();
        return new Input.NumericCategory(column.name(), feature, missingFlag, known, unmatched, shares);
    }

    private OptionalInt missingFlag(String column, BinnedColumn bins) {
        return flag(bins, bins.bins() - 1, () -> names.addMissingFlag(column));
    }

    private OptionalInt flag(BinnedColumn bins, int bin, Runnable addName) {
        CellAxis.Feature flag = new CellAxis.Feature(bins, bin);
        if (!used.contains(flag)) {
            return OptionalInt.empty();
        }
        addName.run();
        return OptionalInt.of(add(flag, 0, 0));
    }

    private int add(CellAxis.Feature feature, double baselineValue, int direction) {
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
        CellAxis.Feature feature = split.axis().feature();
        int cut = split.axis().cutAbove(split.lastLeftCell());
        return FloatTree.split(
                Objects.requireNonNull(indexOfFeature.get(feature)),
                !feature.isFlag() && feature.column() instanceof NumberBins bins ? bins.threshold(cut) : cut + codeGap,
                toFloat(split.left()),
                toFloat(split.right()));
    }
}
