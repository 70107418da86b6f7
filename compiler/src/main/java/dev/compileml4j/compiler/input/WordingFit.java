package dev.compileml4j.compiler.input;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ColumnWording.Part;
import dev.compileml4j.model.design.LabelSentence;
import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Holds a column's wording against the model's input, and restates its labels as the artifact stores them. The same
 * words may serve several models, so what does not apply is left out with a warning. Only what is ambiguous is refused.
 *
 * @param locate makes the problem that says this of the column, at the place where the wording was given
 */
public record WordingFit(Input input, BiFunction<CompileCode, String, Problem> locate, Consumer<Problem> warnings) {
    private static final int LABELS_NAMED = 10;

    public ColumnWording of(ColumnWording given) {
        Map<Part, String> sentences = new TreeMap<>(given.sentences());
        List<LabelSentence> groups = List.of();
        if (input instanceof Input.Category category) {
            List<String> sides = Stream.of(Part.LOW, Part.HIGH, Part.BOTH)
                    .filter(sentences::containsKey)
                    .map(Part::spelling)
                    .toList();
            sentences.keySet().removeAll(Set.of(Part.LOW, Part.HIGH, Part.BOTH));
            if (!sides.isEmpty()) {
                warnings.accept(locate.apply(
                        CompileCode.REASON_SIDE_UNCLEAR,
                        "it is a category, which has no low or high values, so what is given for "
                                + String.join(" and ", sides)
                                + " is not used. Give sentences for groups of its labels, or one for negative."));
            }
            groups = storedGroups(category, given.groups());
        } else if (sentences.remove(Part.OTHER) != null || !given.groups().isEmpty()) {
            unused(
                    "it holds numbers and not labels, so what is given for groups or other is not used. Give low and high, or both.");
        }
        Set<Double> absent = given.wordedCodes();
        input.specialValues().forEach(special -> absent.remove(special.value()));
        absent.forEach(code -> unused("the model has no special code " + ShortestDouble.brief(code)
                + " for it, so that code's wording is not used."));
        return new ColumnWording(
                given.displayName(),
                sentences,
                without(given.special(), absent),
                groups,
                given.missingCode(),
                without(given.specialCodes(), absent),
                given.missingExtras(),
                without(given.specialExtras(), absent),
                given.suppress());
    }

    private static <V> Map<Double, V> without(Map<Double, V> byCode, Set<Double> absent) {
        Map<Double, V> kept = new TreeMap<>(byCode);
        kept.keySet().removeAll(absent);
        return kept;
    }

    /** The column's own encoder reads each label, so that it matches exactly as a record's would. */
    private List<LabelSentence> storedGroups(Input.Category category, List<LabelSentence> given) {
        List<String> labels = category instanceof Input.TextCategory text
                ? text.labels()
                : ((Input.NumericCategory) category)
                        .values().stream().map(ShortestDouble::plain).toList();
        Map<Double, String> labelOfCode = new HashMap<>();
        labels.forEach(label -> labelOfCode.put((double) category.code(labelOfCode.size()), label));
        Encoder encoder = new Encoder(category, 0, false);
        double[] features = new double[Collections.max(category.features()) + 1];
        Set<String> taken = new LinkedHashSet<>();
        List<String> unknown = new ArrayList<>();
        List<LabelSentence> groups = new ArrayList<>();
        for (LabelSentence group : given) {
            Set<String> stored = new LinkedHashSet<>();
            for (String typed : group.labels()) {
                String label = encoder.putText(typed, features) == Reading.PRESENT
                        ? labelOfCode.get(features[category.feature()])
                        : null;
                if (label == null) {
                    unknown.add(typed);
                } else if (stored.add(label) && !taken.add(label)) {
                    throw new CompileRefusal(locate.apply(
                            CompileCode.DUPLICATE_REASON,
                            "the label " + Records.quote(label)
                                    + " is in two groups, but can have only one sentence. Remove it from one"));
                }
            }
            if (!stored.isEmpty()) {
                groups.add(new LabelSentence(List.copyOf(stored), group.message()));
            }
        }
        reportUnknown(
                unknown, labels.stream().filter(label -> !taken.contains(label)).toList());
        return groups;
    }

    private void reportUnknown(List<String> unknown, List<String> free) {
        if (unknown.isEmpty()) {
            return;
        }
        List<String> named = unknown.stream()
                .limit(LABELS_NAMED)
                .map(label -> Records.quote(label) + ReasonDictionary.suggestion(free, label))
                .toList();
        String more = unknown.size() > LABELS_NAMED ? " and " + (unknown.size() - LABELS_NAMED) + " more" : "";
        unused("its groups name labels that the model does not store, which are left out: " + String.join(", ", named)
                + more + ". A rare or unseen label gets the sentence for other, and a gap that for missing.");
    }

    private void unused(String predicate) {
        warnings.accept(locate.apply(CompileCode.UNUSED_REASON, predicate));
    }
}
