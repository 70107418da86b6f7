package dev.compileml4j.compiler;

import dev.compileml4j.compiler.fit.FeatureRows;
import dev.compileml4j.compiler.table.ModelLabels;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.formats.direct.SourceLabels;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.MissingPolicy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An imported model's categories as an input of the artifact. They are all that the model declares, whatever the table
 * has, in about their order of risk.
 *
 * @param categories in the order of the artifact's codes
 */
record DirectCategory(String column, Matching matching, List<SourceCategory> categories) {
    enum Matching {
        TEXT,
        TRUTH,
        NUMBER
    }

    /** A label, or none for "other", and the value that the source's splits see for it. */
    record SourceCategory(Optional<String> label, double value) {
        static final SourceCategory OTHER = new SourceCategory(Optional.empty(), SourceFeature.UNSEEN);
    }

    /**
     * For a feature that has labels.
     *
     * @param risk about what a value of the source adds to the score
     */
    static DirectCategory ofLabels(String column, SourceFeature feature, ValueSet scored, DoubleUnaryOperator risk) {
        List<String> labels = feature.labels();
        List<SourceCategory> all = new ArrayList<>();
        Matching matching = Matching.TEXT;
        if (feature.kind() == SourceFeature.Kind.NUMBER_LABEL) {
            matching = Matching.NUMBER;
            IntStream.range(0, labels.size()).forEach(code -> all.add(known(labels.get(code), code)));
            all.add(SourceCategory.OTHER);
        } else if (feature.kind() == SourceFeature.Kind.BOOLEAN_LABEL) {
            // Beside a marker such as "?", each word for true and false has to be a label.
            boolean onlyTruths =
                    labels.stream().allMatch(label -> LabelRule.truth(label).isPresent());
            matching = onlyTruths ? Matching.TRUTH : Matching.TEXT;
            Stream<String> words = onlyTruths
                    ? Stream.of("false", "true")
                    : Stream.of(LabelRule.FALSE_KEYS, LabelRule.TRUE_KEYS, labels)
                            .flatMap(List::stream)
                            .distinct();
            words.forEach(word -> {
                int code = labels.indexOf(
                        LabelRule.truth(word).map(String::valueOf).orElse(word));
                all.add(known(word, code < 0 ? SourceFeature.UNSEEN : code));
            });
        } else {
            SourceLabels.codeOfKey(feature).values().forEach(code -> all.add(known(labels.get(code), code)));
            matching = ModelLabels.areTruths(labels) ? Matching.TRUTH : Matching.TEXT;
            all.add(SourceCategory.OTHER);
        }
        return new DirectCategory(
                column,
                matching,
                all.stream()
                        .filter(category -> scored.contains(category.value))
                        .sorted(Comparator.comparingDouble(category -> risk.applyAsDouble(category.value) + 0.0))
                        .toList());
    }

    /** For a number of which the model scores only these single values, so that any other is refused. */
    static DirectCategory ofValues(String column, SourceFeature feature, ValueSet scored) {
        return new DirectCategory(
                column,
                Matching.NUMBER,
                scored.isolatedValues()
                        .mapToObj(value -> known(Double.toString(feature.asWritten(value)), value))
                        .toList());
    }

    private static SourceCategory known(String label, double value) {
        return new SourceCategory(Optional.of(label), value);
    }

    /** The code of "other", or -1 if an unseen label is refused. */
    int otherCode() {
        return categories.indexOf(SourceCategory.OTHER);
    }

    DirectCategory refusingUnseen() {
        List<SourceCategory> known = new ArrayList<>(categories);
        known.remove(SourceCategory.OTHER);
        return known.isEmpty() ? this : new DirectCategory(column, matching, known);
    }

    List<Double> valueOfCode() {
        return categories.stream().map(SourceCategory::value).toList();
    }

    Input input(int feature, OptionalInt missingFlag, Optional<Input.TrainingShares> shares) {
        Unmatched unmatched = otherCode() < 0 ? Unmatched.REFUSED : new Unmatched.Other(otherCode());
        List<String> labels =
                categories.stream().flatMap(category -> category.label.stream()).toList();
        if (matching == Matching.NUMBER) {
            List<Double> values = labels.stream()
                    .map(label -> Double.parseDouble(label) + 0.0)
                    .toList();
            return new Input.NumericCategory(column, feature, missingFlag, values, unmatched, shares);
        }
        LabelRule rule = matching == Matching.TRUTH ? LabelRule.BOOLEAN : LabelRule.STANDARD;
        return new Input.TextCategory(column, feature, missingFlag, labels, rule, unmatched, shares);
    }

    /** Each row's code, or NaN for a gap. */
    double[] codes(TrainingTable table) {
        // As if labels had been pooled, so that no unseen one is refused for looking like a code.
        Input alone = input(0, OptionalInt.empty(), Optional.of(new Input.TrainingShares(0, 1)));
        FeatureRows rows = new FeatureRows(
                table, new Features(List.of(column), List.of(0.0), MissingPolicy.BASELINE, Map.of(), List.of(alone)));
        return rows.ofInput(0)[0];
    }
}
