package dev.compileml4j.compiler.recipe;

import static java.util.Objects.requireNonNullElse;

import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ColumnWording.Part;
import dev.compileml4j.model.notice.FlagWording;
import dev.compileml4j.model.notice.NeededSentences;
import dev.compileml4j.model.notice.OwnWording;
import dev.compileml4j.model.provenance.WordingJson;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonEntry;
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
    private final Map<Double, String> specialCodes;
    private Optional<String> missingCode;

    private TemplatePrinter(Input input, ColumnWording own) {
        this.input = input;
        this.own = own;
        sentences = new TreeMap<>(own.sentences());
        special = new TreeMap<>(own.special());
        specialCodes = new TreeMap<>(own.specialCodes());
        missingCode = own.missingCode();
    }

    public static String print(ArtifactContent content) {
        Map<String, ColumnWording> wording = OwnWording.of(content);
        Map<String, NeededSentences> needed = NeededSentences.of(content);
        Map<String, Json> entries = new LinkedHashMap<>();
        for (Input input : content.features().inputs()) {
            TemplatePrinter column =
                    new TemplatePrinter(input, wording.getOrDefault(input.column(), ColumnWording.NONE));
            Optional.ofNullable(needed.get(input.column())).ifPresent(column::addBlanks);
            Map<String, Json> flags = column.takeOutFlagEntries(content);
            column.entry().ifPresent(entry -> entries.put(input.column(), entry));
            entries.putAll(flags);
        }
        return JsonWriter.indented(new Json.Obj(entries)).stripTrailing() + "\n";
    }

    private void addBlanks(NeededSentences needed) {
        if (own.suppress()) {
            return;
        }
        needed.parts().stream()
                .filter(part -> !isServed(part, needed.parts()))
                .forEach(part -> sentences.putIfAbsent(part, BLANK));
        needed.special().forEach(code -> special.putIfAbsent(code, BLANK));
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

    /** A column's entry has no place for a flag's favourable sentence or mask, so such a flag keeps an entry of its own. */
    private Map<String, Json> takeOutFlagEntries(ArtifactContent content) {
        Map<String, Json> entries = new LinkedHashMap<>();
        for (FlagWording flag : FlagWording.of(input, wording())) {
            String name = content.features().names().get(flag.feature());
            ReasonEntry stored = content.reasons().getOrDefault(name, ReasonEntry.ABSENT);
            String positive = OwnWording.isDerived(stored) ? BLANK : requireNonNullElse(stored.positive(), BLANK);
            if (positive.isBlank() && (!stored.suppress() || own.suppress())) {
                continue;
            }
            Map<String, Json> entry = new LinkedHashMap<>();
            flag.code().ifPresent(code -> entry.put("code", Json.of(code)));
            flag.sentence()
                    .filter(text -> !text.isBlank() || !stored.suppress())
                    .ifPresent(text -> entry.put("negative", Json.of(text)));
            if (!positive.isBlank()) {
                entry.put("positive", Json.of(positive));
            }
            if (stored.suppress()) {
                entry.put("suppress", Json.of(true));
            }
            entries.put(name, new Json.Obj(entry));
            if (flag.special().isPresent()) {
                special.remove(flag.special().get());
                specialCodes.remove(flag.special().get());
            } else {
                sentences.remove(Part.MISSING);
                missingCode = Optional.empty();
            }
        }
        return entries;
    }

    private ColumnWording wording() {
        return new ColumnWording(
                Optional.empty(), sentences, special, own.groups(), missingCode, specialCodes, own.suppress());
    }

    /** The empty groups show where a label's own sentence goes, and mark an entry that was left blank as a template's. */
    private Optional<Json> entry() {
        Json.Obj entry = WordingJson.of(wording());
        boolean offersGroups = own.groups().isEmpty() && BLANK.equals(sentences.get(Part.NEGATIVE));
        return Optional.<Json>of(offersGroups ? entry.with("groups", new Json.Array(List.of())) : entry)
                .filter(unused -> !entry.members().isEmpty());
    }
}
