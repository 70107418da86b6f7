package dev.compileml4j.formats.source;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
        List<String> notes,
        ReadingFacts facts) {

    /** How the features' names relate to a table's columns. */
    public enum Naming {
        EXACT,
        /** The library saved each space in a name as an underscore. */
        UNDERSCORES,
        /** The model has no names; its features carry stand-ins such as f0. */
        POSITIONAL
    }

    public record WeightedTree(SourceTree tree, double weight) {}

    public SourceModel withFacts(ReadingFacts others) {
        return new SourceModel(
                format, features, naming, base, trees, formulas, scorecard, link, monotone, notes, others);
    }

    public SourceModel withLink(Link other) {
        return new SourceModel(
                format, features, naming, base, trees, formulas, scorecard, other, monotone, notes, facts);
    }

    /**
     * The same model on other features.
     *
     * @param change suits a split to them
     * @param asBefore turns a row of them into one of the present features, for the formulas
     */
    public SourceModel withFeatures(
            List<SourceFeature> others,
            List<Integer> directions,
            UnaryOperator<Split> change,
            UnaryOperator<double[]> asBefore) {
        List<WeightedTree> changed = trees.stream()
                .map(term -> new WeightedTree(term.tree.withSplits(change), term.weight))
                .toList();
        List<SourceFormula> adapted = formulas.stream()
                .map(formula -> new SourceFormula(
                        formula.obstacle(), row -> formula.value().applyAsDouble(asBefore.apply(row))))
                .toList();
        return new SourceModel(
                format,
                List.copyOf(others),
                naming,
                base,
                changed,
                adapted,
                scorecard,
                link,
                List.copyOf(directions),
                notes,
                facts);
    }

    /** The model in which these values of each feature take the routes of a gap. */
    public SourceModel treatingAsMissing(Function<SourceFeature, ValueSet> valuesOf) {
        List<ValueSet> missing = features.stream().map(valuesOf).toList();
        List<SourceFeature> accepting = IntStream.range(0, features.size())
                .mapToObj(i ->
                        features.get(i).accepting(features.get(i).accepted().or(missing.get(i))))
                .toList();
        UnaryOperator<Split> change = split -> {
            ValueSet added = missing.get(split.feature());
            ValueSet all = split.asMissing().isEmpty() ? added : added.or(split.asMissing());
            return new Split(split.feature(), split.left(), split.missingLeft(), all);
        };
        UnaryOperator<double[]> withGaps = row -> IntStream.range(0, row.length)
                .mapToDouble(i -> Double.isNaN(row[i]) || missing.get(i).contains(row[i]) ? Double.NaN : row[i])
                .toArray();
        return withFeatures(accepting, monotone, change, withGaps);
    }

    /** The model whose margin is a total less this one's, as that of the other class is. */
    public SourceModel subtractedFrom(double total) {
        List<WeightedTree> negated = trees.stream()
                .map(term -> new WeightedTree(term.tree, -term.weight))
                .toList();
        List<SourceFormula> opposite = formulas.stream()
                .map(formula -> new SourceFormula(
                        formula.obstacle(), row -> -formula.value().applyAsDouble(row)))
                .toList();
        List<Integer> reversed = monotone.stream().map(direction -> -direction).toList();
        return new SourceModel(
                format, features, naming, total - base, negated, opposite, scorecard, link, reversed, notes, facts);
    }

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

    /** By feature, the single numbers that take the routes of a gap, as a table writes them. */
    public Map<Integer, Set<Double>> missingCodes() {
        return splits().filter(split -> !split.asMissing().isEmpty())
                .collect(Collectors.groupingBy(
                        Split::feature,
                        Collectors.flatMapping(
                                split -> split.asMissing()
                                        .isolatedValues()
                                        .map(features.get(split.feature())::asWritten)
                                        .filter(Double::isFinite)
                                        .boxed(),
                                Collectors.toSet())));
    }

    /** Every split of every tree. */
    public Stream<Split> splits() {
        return trees.stream().flatMap(term -> term.tree.splits());
    }
}
