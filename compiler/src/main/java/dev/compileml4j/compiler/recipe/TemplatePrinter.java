package dev.compileml4j.compiler.recipe;

import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ColumnWording.Part;
import dev.compileml4j.model.design.FlagExtras;
import dev.compileml4j.model.notice.NeededSentences;
import dev.compileml4j.model.notice.OwnWording;
import dev.compileml4j.model.provenance.WordingJson;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.spec.ArtifactContent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** An artifact's own wording as a reason dictionary, with a blank for whatever a notice can still need. */
public final class TemplatePrinter {
    private static final String BLANK = "";

    private final Input input;
    private final ColumnWording own;
    private final Map<Part, String> sentences;
    private final Map<Double, String> special;

    private TemplatePrinter(Input input, ColumnWording own) {
        this.input = input;
        this.own = own;
        sentences = new TreeMap<>(own.sentences());
        special = new TreeMap<>(own.special());
    }

    public static String print(ArtifactContent content) {
        Map<String, ColumnWording> wording = OwnWording.of(content);
        Map<String, NeededSentences> needed = NeededSentences.of(content);
        Map<String, Json> entries = new LinkedHashMap<>();
        for (Input input : content.features().inputs()) {
            TemplatePrinter column =
                    new TemplatePrinter(input, wording.getOrDefault(input.column(), ColumnWording.NONE));
            Optional.ofNullable(needed.get(input.column())).ifPresent(column::addBlanks);
            column.entry().ifPresent(entry -> entries.put(input.column(), entry));
        }
        return JsonWriter.indented(new Json.Obj(entries)).stripTrailing() + "\n";
    }

    private void addBlanks(NeededSentences needed) {
        if (own.suppress()) {
            return;
        }
        needed.parts().stream()
                .filter(part -> !isServed(part, needed.parts()))
                .filter(part -> part != Part.MISSING || !own.missingExtras().suppress())
                .forEach(part -> sentences.putIfAbsent(part, BLANK));
        needed.special().stream()
                .filter(code ->
                        !own.specialExtras().getOrDefault(code, FlagExtras.NONE).suppress())
                .forEach(code -> special.putIfAbsent(code, BLANK));
        if (!needed.parts().isEmpty() || !needed.special().isEmpty()) {
            sentences.putIfAbsent(Part.CODE, BLANK);
        }
    }

    /** Whether other sentences of the user's already stand in for this one. */
    private boolean isServed(Part part, Set<Part> needed) {
        return switch (part) {
            case LOW, HIGH ->
                own.part(Part.BOTH).isPresent()
                        || (own.part(Part.NEGATIVE).isPresent() && !needed.containsAll(List.of(Part.LOW, Part.HIGH)));
            case NEGATIVE ->
                input instanceof Input.Category category
                        && own.groups().stream()
                                        .mapToInt(group -> group.labels().size())
                                        .sum()
                                == category.size()
                        && (own.part(Part.OTHER).isPresent() || !(category.unmatched() instanceof Unmatched.Other));
            default -> false;
        };
    }

    private ColumnWording wording() {
        return new ColumnWording(
                Optional.empty(),
                sentences,
                special,
                own.groups(),
                own.missingCode(),
                own.specialCodes(),
                own.missingExtras(),
                own.specialExtras(),
                own.suppress());
    }

    /** The empty groups show where a label's own sentence goes, and mark an entry that was left blank as a template's. */
    private Optional<Json> entry() {
        Json.Obj entry = WordingJson.of(wording());
        boolean offersGroups = own.groups().isEmpty() && BLANK.equals(sentences.get(Part.NEGATIVE));
        return Optional.<Json>of(offersGroups ? entry.with("groups", new Json.Array(List.of())) : entry)
                .filter(unused -> !entry.members().isEmpty());
    }
}
