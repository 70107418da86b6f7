package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.AdditiveModel;
import dev.compileml4j.model.MainEffect;
import dev.compileml4j.model.trees.DecisionTree;
import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.stats.binning.BinnedColumn;
import dev.compileml4j.stats.binning.CategoryBins;
import dev.compileml4j.stats.binning.NumberBins;
import dev.compileml4j.stats.logistic.RowBins;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Dataset;
import dev.compileml4j.stats.sample.Folds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out the artifact's features: each column's own, followed by a flag for each special code, and for a gap if the trees use one. */
final class FeatureLayout {
    private final Folds folds;
    private final Set<CellAxis.Feature> used = new HashSet<>();
    private final FeatureList list;
    private final int[] order;

    /** The flags that the fit does not have or use, numbered after its own features. */
    private final List<MainEffect> idle = new ArrayList<>();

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
            BinnedColumn binned = table.column();
            int missingBin = binned.bins() - 1;
            for (int bin = binned.valueBins(); bin <= missingBin; bin++) {
                if (usesFlag(binned, bin)) {
                    kept.add(axes.indexOf(new CellAxis.Feature(binned, bin)));
                } else if (bin < missingBin && binned instanceof NumberBins) {
                    // Without a flag, the features could not tell a special code from the baseline value.
                    kept.add(axes.all().size() + idle.size());
                    idle.add(new MainEffect(column.name(), new double[0], new double[1], 0));
                }
            }
            if (table instanceof CategoryTable categories) {
                list.addInput(category(column, categories));
            } else {
                NumberBins bins = (NumberBins) binned;
                list.addNumbers(
                        (Column.Numbers) column,
                        table.plan().baseline(),
                        bins.specialValues(),
                        usesFlag(bins, missingBin));
            }
        }
        order = kept.build().toArray();
    }

    Features features() {
        return list.toFeatures();
    }

    /** The fit's model over the artifact's features. */
    AdditiveModel arrange(AdditiveModel model) {
        return model.withMains(
                        Stream.concat(model.mains().stream(), idle.stream()).toList())
                .keeping(order);
    }

    private Input category(Column column, CategoryTable table) {
        CategoryBins bins = (CategoryBins) table.column();
        int missingBin = bins.bins() - 1;
        int feature = list.addCode(column.name(), table.codeOf(missingBin));
        OptionalInt missingFlag = list.addMissingFlag(column.name(), usesFlag(bins, missingBin));
        Unmatched unmatched = bins.otherBin().isPresent()
                ? new Unmatched.Other(table.codeOf(bins.otherBin().getAsInt()))
                : Unmatched.REFUSED;
        RowBins binOfRow = bins.binOfRow();
        int otherBin = bins.otherBin().orElse(-1);
        Optional<Input.TrainingShares> shares = TrainingInputs.shares(
                folds.weights(), row -> binOfRow.at(row) == missingBin, row -> binOfRow.at(row) == otherBin);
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
        double[] values = ((Column.Codes) column).values().toArray();
        List<Double> known = exampleRows.map(row -> values[row] + 0.0).toList();
        return new Input.NumericCategory(column.name(), feature, missingFlag, known, unmatched, shares);
    }

    private boolean usesFlag(BinnedColumn bins, int bin) {
        return used.contains(new CellAxis.Feature(bins, bin));
    }
}
