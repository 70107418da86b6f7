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
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out the artifact's features: each column's own, followed by those of its flags that the trees use. */
final class FeatureLayout {
    private final Folds folds;
    private final Set<CellAxis.Feature> used = new HashSet<>();
    private final FeatureList list;
    private final List<CellAxis> axes;

    FeatureLayout(Dataset data, Folds folds, AdditiveFit fit, TreeEnsemble trees) {
        this.folds = folds;
        axes = fit.features().all();
        trees.trees().stream()
                .flatMapToInt(DecisionTree::features)
                .forEach(feature -> used.add(axes.get(feature).feature()));
        list = new FeatureList(data.columns(), data.weights());
        for (int index = 0; index < fit.mains().size(); index++) {
            Column column = data.columns().get(index);
            ColumnTable table = fit.mains().get(index);
            if (table instanceof NumberTable numbers) {
                NumberBins bins = numbers.plan().bins();
                IntPredicate hasFlag = position -> usesFlag(bins, bins.valueBins() + position);
                list.addNumbers((Column.Numbers) column, numbers.plan().baseline(), bins.specialValues(), hasFlag);
            } else {
                list.addInput(category(column, (CategoryBins) table.column(), table.axis()));
            }
        }
    }

    Features features() {
        return list.toFeatures();
    }

    /** Which of the fit's features the artifact has, ascending. */
    int[] kept() {
        return IntStream.range(0, axes.size())
                .filter(index -> !axes.get(index).feature().isFlag()
                        || used.contains(axes.get(index).feature()))
                .toArray();
    }

    private Input category(Column column, CategoryBins bins, CellAxis axis) {
        int missingBin = bins.bins() - 1;
        int feature = list.addCode(column.name(), axis.cellOfBin(missingBin));
        OptionalInt missingFlag = list.addMissingFlag(column.name(), usesFlag(bins, missingBin));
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

    private boolean usesFlag(BinnedColumn bins, int bin) {
        return used.contains(new CellAxis.Feature(bins, bin));
    }
}
