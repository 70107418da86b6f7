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
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out the artifact's features: each column's own, followed by those of its flags that the trees use. */
final class FeatureLayout {
    private final Folds folds;
    private final Set<CellAxis.Feature> used = new HashSet<>();
    private final FeatureList list;
    private final int[] order;

    FeatureLayout(Dataset data, Folds folds, AdditiveFit fit, TreeEnsemble trees) {
        this.folds = folds;
        FeatureAxes axes = fit.features();
        trees.trees().stream()
                .flatMapToInt(DecisionTree::features)
                .forEach(feature -> used.add(axes.all().get(feature).feature()));
        list = new FeatureList(data.columns(), data.weights());
        IntStream.Builder kept = IntStream.builder();
        Map<String, ColumnTable> tables = fit.mains().stream()
                .collect(Collectors.toMap(table -> table.plan().name(), table -> table));
        for (Column column : data.columns()) {
            ColumnTable table = Objects.requireNonNull(tables.get(column.name()));
            kept.add(axes.indexOf(table.axis()));
            table.flags().stream()
                    .filter(flag -> used.contains(flag.feature()))
                    .forEach(flag -> kept.add(axes.indexOf(flag)));
            if (table instanceof CategoryTable categories) {
                list.addInput(category(column, categories));
            } else {
                NumberBins bins = (NumberBins) table.column();
                IntPredicate hasFlag = position -> usesFlag(bins, bins.valueBins() + position);
                list.addNumbers((Column.Numbers) column, table.plan().baseline(), bins.specialValues(), hasFlag);
            }
        }
        order = kept.build().toArray();
    }

    Features features() {
        return list.toFeatures();
    }

    /** Which of the fit's features the artifact has, in the order of the data's columns. */
    int[] kept() {
        return order;
    }

    private Input category(Column column, CategoryTable table) {
        CategoryBins bins = (CategoryBins) table.column();
        int missingBin = bins.bins() - 1;
        int feature = list.addCode(column.name(), table.codeOf(missingBin));
        OptionalInt missingFlag = list.addMissingFlag(column.name(), usesFlag(bins, missingBin));
        Unmatched unmatched = bins.otherBin().isPresent()
                ? new Unmatched.Other(table.codeOf(bins.otherBin().getAsInt()))
                : Unmatched.REFUSED;
        char[] binOfRow = bins.binOfRow();
        int otherBin = bins.otherBin().orElse(-1);
        Optional<Input.TrainingShares> shares = TrainingInputs.shares(
                folds.weights(), row -> binOfRow[row] == missingBin, row -> binOfRow[row] == otherBin);
        Stream<Integer> exampleRows = IntStream.range(0, bins.labels())
                .boxed()
                .sorted(Comparator.comparingInt(table::codeOf))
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
