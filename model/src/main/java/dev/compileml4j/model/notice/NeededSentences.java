package dev.compileml4j.model.notice;

import dev.compileml4j.model.design.ColumnWording.Part;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The sentences that a notice can need for one column, under any cutoff and reference. Once the user has written these,
 * no notice has generated text.
 *
 * @param parts of low, high, both, missing, and for a category negative, which serves each label that has no sentence
 * @param special the special codes that need one
 */
public record NeededSentences(Set<Part> parts, List<Double> special) {
    public NeededSentences {
        parts = Collections.unmodifiableSet(new TreeSet<>(parts));
        special = List.copyOf(special);
    }

    /** By column, in the order of the inputs. A model that has no tables may need any sentence. */
    public static Map<String, NeededSentences> of(ArtifactContent content) {
        Map<String, NeededSentences> needed = new LinkedHashMap<>();
        AdverseLines.of(content)
                .ifPresentOrElse(
                        columns -> columns.forEach(
                                column -> needed.put(column.input().column(), of(column))),
                        () -> content.features().inputs().forEach(input -> needed.put(input.column(), anyOf(input))));
        return needed;
    }

    private static NeededSentences of(AdverseLines column) {
        Set<Part> parts = EnumSet.noneOf(Part.class);
        List<Double> special = new ArrayList<>();
        column.lines()
                .forEach(line -> column.subject(line).ifPresent(subject -> {
                    switch (subject) {
                        case LOW -> parts.add(Part.LOW);
                        case HIGH -> parts.add(Part.HIGH);
                        case TURNING, NUMBER -> parts.add(Part.BOTH);
                        case LABEL, OTHER -> parts.add(Part.NEGATIVE);
                        case MISSING -> parts.add(Part.MISSING);
                        case SPECIAL ->
                            special.addAll(
                                    column.table().lines().get(line).bin().numbers());
                    }
                }));
        return new NeededSentences(parts, special);
    }

    private static NeededSentences anyOf(Input input) {
        Set<Part> parts = input instanceof Input.Category ? EnumSet.of(Part.NEGATIVE) : EnumSet.of(Part.LOW, Part.HIGH);
        input.missingFlag().ifPresent(flag -> parts.add(Part.MISSING));
        return new NeededSentences(
                parts,
                input.specialValues().stream().map(Input.SpecialValue::value).toList());
    }
}
