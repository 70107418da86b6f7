package dev.compileml4j.compiler.fit;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.model.provenance.ModelOrigin;
import dev.compileml4j.model.provenance.UnusedColumn;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Tree;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Takes out of a model the columns that no tree uses, so that nobody has to supply them. */
final class UsedInputs {
    private final BitSet kept = new BitSet();
    private final int[] newIndex;

    /** @param needed the columns to keep although no tree uses them */
    private UsedInputs(Features features, Model model, Set<String> needed) {
        BitSet split = new BitSet();
        for (Tree tree : model.trees()) {
            IntStream.range(0, tree.nodeCount())
                    .filter(node -> !tree.isLeaf(node))
                    .forEach(node -> split.set(tree.feature(node)));
        }
        for (Input input : features.inputs()) {
            if (needed.contains(input.column())
                    || split.get(input.feature())
                    || input.flags().stream().anyMatch(split::get)) {
                kept.set(input.feature());
                input.flags().forEach(kept::set);
            }
        }
        int[] oldIndex = kept.stream().toArray();
        newIndex = new int[features.count()];
        Arrays.setAll(newIndex, feature -> Arrays.binarySearch(oldIndex, feature));
    }

    static FittedModel only(FittedModel fitted) {
        // The source of distilled trees may use a column only for its gaps, which must still be refused.
        Set<String> needed =
                fitted.origin() == ModelOrigin.DISTILLED ? fitted.features().requiredColumns() : Set.of();
        UsedInputs used = new UsedInputs(fitted.features(), fitted.model(), needed);
        List<UnusedColumn> unused = fitted.features().inputs().stream()
                .filter(input -> !used.kept.get(input.feature()))
                .map(UnusedColumn::of)
                .toList();
        if (unused.isEmpty()) {
            return fitted;
        }
        return new FittedModel(
                fitted.origin(),
                fitted.account() + "\nNo tree uses these columns, so they are not inputs: "
                        + Records.quote(unused.stream().map(UnusedColumn::name).toList()) + ".",
                used.features(fitted.features()),
                used.model(fitted.model()),
                fitted.map(),
                fitted.outOfFoldLogOdds(),
                fitted.outOfTimeLogOdds(),
                fitted.yardsticks(),
                unused);
    }

    private Features features(Features all) {
        return new Features(
                pick(all.names()),
                pick(all.baseline()),
                all.missingPolicy(),
                all.displayNames(),
                all.inputs().stream()
                        .filter(input -> kept.get(input.feature()))
                        .map(this::input)
                        .toList(),
                all.inputs().stream()
                        .filter(input -> kept.get(input.feature()))
                        .map(Input::column)
                        .filter(all.requiredColumns()::contains)
                        .collect(Collectors.toSet()));
    }

    private Input input(Input input) {
        int feature = newIndex[input.feature()];
        OptionalInt missingFlag = flag(input.missingFlag());
        if (input instanceof Input.TextCategory text) {
            return new Input.TextCategory(
                    text.column(), feature, missingFlag, text.labels(), text.rule(), text.unmatched(), text.training());
        }
        if (input instanceof Input.NumericCategory codes) {
            return new Input.NumericCategory(
                    codes.column(), feature, missingFlag, codes.values(), codes.unmatched(), codes.training());
        }
        Input.Numeric number = (Input.Numeric) input;
        List<Input.SpecialValue> specials = number.specialValues().stream()
                .map(special -> new Input.SpecialValue(special.value(), flag(special.flag())))
                .toList();
        return new Input.Numeric(
                number.column(), feature, missingFlag, specials, number.form(), number.range(), number.training());
    }

    private OptionalInt flag(OptionalInt flag) {
        return flag.stream().map(feature -> newIndex[feature]).findFirst();
    }

    private Model model(Model all) {
        List<Integer> directions = all.monotoneConstraints().isEmpty() ? List.of() : pick(all.monotoneConstraints());
        return new Model(
                all.microScale(),
                all.baseMicro(),
                all.inputPrecision(),
                all.trees().stream().map(tree -> tree.renumbered(newIndex)).toList(),
                directions.stream().allMatch(direction -> direction == 0) ? List.of() : directions);
    }

    private <T> List<T> pick(List<T> byFeature) {
        return kept.stream().mapToObj(byFeature::get).toList();
    }
}
