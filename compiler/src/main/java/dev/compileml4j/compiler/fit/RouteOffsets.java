package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.trees.DecisionTree;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Rounding;
import dev.compileml4j.stats.binning.BinningRules;
import dev.compileml4j.stats.sample.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives gaps, special codes and labels of a distilled model amounts of their own, on top of what its trees give them.
 * No other record's score changes.
 */
final class RouteOffsets {
    /** A label as it is stored, and the log-odds that it adds to those of "other". */
    record LabelOffset(String label, double logOdds) {}

    private final FittedModel fitted;
    private final boolean wholePoints;
    private final double pastCode;
    private final Set<String> taken = new HashSet<>();
    private final List<String> names;
    private final List<Double> baseline;
    private final List<Integer> directions;
    private final Map<String, Input> inputs = new LinkedHashMap<>();
    private final List<DecisionTree> trees = new ArrayList<>();

    RouteOffsets(FittedModel fitted, CompileInputs read, BinningRules rules) {
        this.fitted = fitted;
        wholePoints = read.design().scorecard();
        pastCode = rules.thresholdDecimals().equals(OptionalInt.of(0)) ? 0 : 0.5;
        names = new ArrayList<>(fitted.features().names());
        baseline = new ArrayList<>(fitted.features().baseline());
        directions = new ArrayList<>(fitted.model().monotoneConstraints());
        fitted.features().inputs().forEach(input -> inputs.put(input.column(), input));
        fitted.model().trees().forEach(tree -> trees.add(DecisionTree.of(tree)));
        Stream.concat(names.stream(), read.table().columns().stream().map(Column::name))
                .forEach(name -> taken.add(LabelRule.PLAIN.key(name)));
    }

    /** Gives the column a flag for its gaps if it has none. */
    void addToGap(String column, double logOdds) {
        if (micro(logOdds) == 0) {
            return;
        }
        if (input(column).missingFlag().isEmpty()) {
            inputs.put(column, withMissingFlag(input(column), newFlag(column + "_missing")));
        }
        addToFlag(input(column).missingFlag().getAsInt(), logOdds);
    }

    void addToFlag(int flag, double logOdds) {
        addBeyond(flag, 0, micro(logOdds));
    }

    /**
     * Stores labels that were "other". Their codes go just below its own, so that the trees treat them as they did.
     *
     * @param refuseUnseen whether "other" goes, so that any further label is refused
     */
    void storeLabels(String column, List<LabelOffset> labels, boolean refuseUnseen) {
        Input.Category old = (Input.Category) input(column);
        int other = ((Unmatched.Other) old.unmatched()).code();
        int feature = old.feature();
        int shift = labels.size() - (refuseUnseen ? 1 : 0);
        trees.replaceAll(tree -> shifted(tree, feature, other, shift));
        double code = baseline.get(feature);
        baseline.set(feature, code >= other ? Math.max(0, code + shift) : code);
        if (!directions.isEmpty()) {
            directions.set(feature, 0);
        }
        List<LabelOffset> sorted = labels.stream()
                .sorted(Comparator.comparingDouble(LabelOffset::logOdds))
                .toList();
        long reached = 0;
        for (int at = 0; at <= sorted.size(); at++) {
            long micro = at < sorted.size() ? micro(sorted.get(at).logOdds()) : 0;
            addBeyond(feature, other + at - 1, micro - reached);
            reached = micro;
        }
        Unmatched unmatched = refuseUnseen ? Unmatched.REFUSED : new Unmatched.Other(other + shift);
        inputs.put(
                column,
                withLabels(old, other, sorted.stream().map(LabelOffset::label).toList(), unmatched));
    }

    FittedModel applied() {
        Features old = fitted.features();
        Model model = fitted.model();
        return fitted.withFeatures(new Features(
                        names,
                        baseline,
                        old.missingPolicy(),
                        old.displayNames(),
                        List.copyOf(inputs.values()),
                        old.requiredColumns()))
                .withModel(new Model(
                        model.microScale(),
                        model.baseMicro(),
                        model.inputPrecision(),
                        trees.stream()
                                .map(tree -> tree.rounded(micro -> (long) micro))
                                .toList(),
                        directions));
    }

    private Input input(String column) {
        return Objects.requireNonNull(inputs.get(column));
    }

    private long micro(double logOdds) {
        long step = wholePoints ? LatentMap.MICRO_PER_POINT : 1;
        return step
                * Rounding.rha(
                        logOdds * fitted.map().slope() * (double) fitted.map().microScale() / (double) step);
    }

    private void addBeyond(int feature, int code, long micro) {
        if (micro != 0) {
            trees.add(DecisionTree.stump(feature, code + pastCode, 0, (double) micro));
        }
    }

    private int newFlag(String wanted) {
        String name = wanted;
        for (int suffix = 2; !taken.add(LabelRule.PLAIN.key(name)); suffix++) {
            name = wanted + "_" + suffix;
        }
        names.add(name);
        baseline.add(0.0);
        if (!directions.isEmpty()) {
            directions.add(0);
        }
        return names.size() - 1;
    }

    private static DecisionTree shifted(DecisionTree tree, int feature, int fromCode, int shift) {
        if (!(tree instanceof DecisionTree.Split split)) {
            return tree;
        }
        boolean moves = split.feature() == feature && split.threshold() >= fromCode;
        return new DecisionTree.Split(
                split.feature(),
                moves ? split.threshold() + shift : split.threshold(),
                shifted(split.left(), feature, fromCode, shift),
                shifted(split.right(), feature, fromCode, shift));
    }

    private static Input withMissingFlag(Input input, int feature) {
        OptionalInt flag = OptionalInt.of(feature);
        if (input instanceof Input.TextCategory text) {
            return new Input.TextCategory(
                    text.column(), text.feature(), flag, text.labels(), text.rule(), text.unmatched(), text.training());
        }
        if (input instanceof Input.NumericCategory codes) {
            return new Input.NumericCategory(
                    codes.column(), codes.feature(), flag, codes.values(), codes.unmatched(), codes.training());
        }
        return new Input.Numeric(
                input.column(),
                input.feature(),
                flag,
                input.specialValues(),
                input.form(),
                input.range(),
                input.training());
    }

    private static Input withLabels(Input.Category old, int position, List<String> added, Unmatched unmatched) {
        Optional<Input.TrainingShares> shares = old.training()
                .map(known ->
                        unmatched instanceof Unmatched.Other ? known : new Input.TrainingShares(known.missing(), 0));
        if (old instanceof Input.TextCategory text) {
            List<String> labels = new ArrayList<>(text.labels());
            labels.addAll(position, added);
            return new Input.TextCategory(
                    old.column(), old.feature(), old.missingFlag(), labels, text.rule(), unmatched, shares);
        }
        List<Double> values = new ArrayList<>(((Input.NumericCategory) old).values());
        values.addAll(
                position,
                added.stream().map(label -> Double.parseDouble(label) + 0.0).toList());
        return new Input.NumericCategory(old.column(), old.feature(), old.missingFlag(), values, unmatched, shares);
    }
}
