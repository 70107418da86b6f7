package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.trees.DecisionTree;
import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.stats.binning.BinnedColumn;
import dev.compileml4j.stats.binning.CategoryBins;
import dev.compileml4j.stats.binning.NumberBins;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Dataset;
import dev.compileml4j.stats.sample.Folds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out the artifact's features: each column's own, followed by those of its flags that the trees use. */
final class FeatureLayout {
    private final Dataset data;
    private final Folds folds;
    private final Set<CellAxis.Feature> used = new HashSet<>();
    private final FeatureNames names;
    private final List<CellAxis> axes;
    private final Set<CellAxis.Feature> kept = new HashSet<>();
    private final List<Double> baseline = new ArrayList<>();
    private final List<Input> inputs = new ArrayList<>();

    FeatureLayout(Dataset data, Folds folds, AdditiveFit fit, TreeEnsemble trees) {
        this.data = data;
        this.folds = folds;
        axes = fit.features().all();
        trees.trees().stream()
                .flatMapToInt(DecisionTree::features)
                .forEach(feature -> used.add(axes.get(feature).feature()));
        names = new FeatureNames(data.columns());
        for (int index = 0; index < fit.mains().size(); index++) {
            inputs.add(input(data.columns().get(index), fit.mains().get(index)));
        }
    }

    Features features() {
        return names.toFeatures(baseline, inputs);
    }

    /** Which of the fit's features the artifact has, ascending. */
    int[] kept() {
        return IntStream.range(0, axes.size())
                .filter(feature -> kept.contains(axes.get(feature).feature()))
                .toArray();
    }

    private Input input(Column column, ColumnTable table) {
        CellAxis axis = table.axis();
        if (!(column instanceof Column.Numbers numbers)) {
            return category(column, (CategoryBins) axis.column(), axis);
        }
        NumberBins bins = (NumberBins) axis.column();
        int feature = add(axis.feature(), ((NumberTable) table).plan().baseline());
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
        return TrainingInputs.ofNumbers(numbers, data.weights(), feature, missingFlag(column, bins), specials);
    }

    private Input trueOrFalse(Column.Numbers column, NumberBins bins, int feature) {
        names.addCode(column.name());
        return TrainingInputs.ofTrueOrFalse(column, data.weights(), feature, missingFlag(column.name(), bins));
    }

    private Input category(Column column, CategoryBins bins, CellAxis axis) {
        int missingBin = bins.bins() - 1;
        int feature = add(axis.feature(), axis.cellOfBin(missingBin));
        names.addCode(column.name());
        OptionalInt missingFlag = missingFlag(column.name(), bins);
        Unmatched unmatched = bins.otherBin().isPresent()
                ? new Unmatched.Other(axis.cellOfBin(bins.otherBin().getAsInt()))
                : Unmatched.REFUSED;
        char[] binOfRow = bins.binOfRow();
        int otherBin = bins.otherBin().orElse(-1);
        Optional<Input.TrainingShares> shares = TrainingInputs.shares(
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
        return OptionalInt.of(add(flag, 0));
    }

    private int add(CellAxis.Feature feature, double baselineValue) {
        kept.add(feature);
        baseline.add(baselineValue);
        return baseline.size() - 1;
    }
}
