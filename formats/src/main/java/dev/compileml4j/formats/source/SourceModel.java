package dev.compileml4j.formats.source;

import java.util.List;
import java.util.stream.Stream;

/**
 * Another library's tree ensemble: a link applied to a base plus a weighted sum of trees. Immutable and thread-safe.
 * A row has a value for each feature, with NaN for a missing one. {@link ModelBuilder} makes and validates it.
 *
 * @param format the kind of file, such as "XGBoost JSON"
 * @param formulas the parts of the margin that are no trees, which are added to their sum
 * @param monotone the direction, -1, 0 or 1, that the file declares for each feature; not verified
 * @param notes what a user should know about how the file was read, a sentence each
 */
public record SourceModel(
        String format,
        List<SourceFeature> features,
        Naming naming,
        double base,
        List<WeightedTree> trees,
        List<SourceFormula> formulas,
        SourceScorecard scorecard,
        Link link,
        List<Integer> monotone,
        List<String> notes) {

    /** How the features' names relate to a table's columns. */
    public enum Naming {
        EXACT,
        /** The library saved each space in a name as an underscore. */
        UNDERSCORES,
        /** The model has no names; its features carry stand-ins such as f0. */
        POSITIONAL
    }

    public record WeightedTree(SourceTree tree, double weight) {}

    /** What the link is applied to, with the source's own routes for gaps; NaN where it declines to predict. */
    public double margin(double[] row) {
        double[] rounded = new double[features.size()];
        for (int i = 0; i < rounded.length; i++) {
            if (!features.get(i).accepts(row[i])) {
                return Double.NaN;
            }
            rounded[i] = features.get(i).rounded(row[i]);
        }
        double sum = base;
        for (WeightedTree term : trees) {
            sum += term.weight * term.tree.value(rounded);
        }
        for (SourceFormula formula : formulas) {
            sum += formula.value().applyAsDouble(rounded);
        }
        return Double.isFinite(sum) ? sum : Double.NaN;
    }

    /** Every split of every tree. */
    public Stream<Split> splits() {
        return trees.stream().flatMap(term -> term.tree.splits());
    }
}
