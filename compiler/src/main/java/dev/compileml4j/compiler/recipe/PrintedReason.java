package dev.compileml4j.compiler.recipe;

import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ColumnWording.Part;
import dev.compileml4j.model.provenance.WordingJson;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonEntry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column's reason as a recipe states it. Where a reason dictionary overrode the recipe, or stood in for it, the
 * artifact's own words are shown.
 *
 * @param codes the column's special codes
 */
record PrintedReason(ArtifactContent content, Optional<Input> input, ColumnWording wording, Set<Double> codes) {
    /** The end of each sentence that the compiler makes up. */
    private static final Pattern GENERIC = Pattern.compile(" (increased|reduced) the estimated risk\\.$");

    Json.Obj toJson() {
        ReasonEntry entry = input.map(used -> entryOf(used.feature())).orElse(ReasonEntry.ABSENT);
        Map<Part, String> parts = new TreeMap<>(wording.sentences());
        Map<Double, String> special = new TreeMap<>(wording.special());
        Optional.ofNullable(entry.code()).ifPresent(code -> parts.put(Part.CODE, code));
        written(entry.positive()).ifPresent(sentence -> parts.put(Part.POSITIVE, sentence));
        written(entry.negative())
                .filter(sentence -> !parts.containsValue(sentence))
                .ifPresent(sentence -> {
                    parts.keySet().removeAll(Set.of(Part.LOW, Part.HIGH));
                    parts.put(Part.NEGATIVE, sentence);
                });
        input.ifPresent(used -> {
            adverse(used.missingFlag()).ifPresent(sentence -> parts.put(Part.MISSING, sentence));
            used.specialValues()
                    .forEach(code -> adverse(code.flag()).ifPresent(sentence -> special.put(code.value(), sentence)));
        });
        special.keySet().retainAll(codes);
        return WordingJson.of(new ColumnWording(
                Optional.empty(),
                parts,
                special,
                List.of(),
                Optional.empty(),
                Map.of(),
                wording.suppress() || entry.suppress()));
    }

    private Optional<String> adverse(OptionalInt flag) {
        return flag.isPresent() ? written(entryOf(flag.getAsInt()).negative()) : Optional.empty();
    }

    private ReasonEntry entryOf(int feature) {
        return content.reasons().getOrDefault(content.features().names().get(feature), ReasonEntry.ABSENT);
    }

    private static Optional<String> written(@Nullable String sentence) {
        return Optional.ofNullable(sentence)
                .filter(text -> !text.isBlank() && !GENERIC.matcher(text).find());
    }
}
