package dev.compileml4j.compiler.input;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.NearestName;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.Limits;
import dev.compileml4j.runtime.spec.ReasonEntry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The user's reason dictionary, keyed by column or feature name, and its translation to the artifact's features.
 *
 * @param ofRecipe by feature name, what a recipe says; it serves for each column that has no entry of its own
 */
public record ReasonDictionary(String source, Map<String, ReasonEntry> entries, Map<String, ReasonEntry> ofRecipe) {
    static final ReasonDictionary EMPTY = new ReasonDictionary("", Map.of(), Map.of());

    private static final List<String> FIELDS = List.of("code", "negative", "positive", "suppress");

    private static final int MAX_ENTRIES = 2 * Limits.MAX_FEATURES;
    private static final int SPARE_ENTRIES_NAMED = 10;
    private static final String EXAMPLE =
            "{\"income\": {\"code\": \"INCOME\", \"negative\": \"Income is low\", \"positive\": \"Income is high\"}}";

    static ReasonDictionary read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            Map<String, ReasonEntry> entries = new LinkedHashMap<>();
            JsonField root = JsonField.root(JsonReader.read(in));
            if (root.object().members().size() > MAX_ENTRIES) {
                String limit = String.format(Locale.ROOT, "has more than %,d entries, which is the limit", MAX_ENTRIES);
                throw CompileCode.TOO_MANY_REASONS.refusal(
                        file.toString(), limit + ". Keep those that the model needs");
            }
            root.members().forEach((name, entry) -> entries.put(name, entry(entry)));
            return new ReasonDictionary(file.toString(), entries, Map.of());
        } catch (JsonException e) {
            throw unreadable(
                    file, Sentence.of(e.getMessage() + ". A reason dictionary is UTF-8 JSON such as " + EXAMPLE), e);
        } catch (NoSuchFileException e) {
            throw unreadable(
                    file, Sentence.of("no such file. Check the path given to ").then(Setting.REASONS), e);
        } catch (IOException e) {
            throw unreadable(file, Sentence.of("cannot be read as the reason dictionary: " + e.getMessage()), e);
        }
    }

    private static CompileRefusal unreadable(Path file, Sentence sentence, Exception cause) {
        CompileRefusal refusal = CompileCode.REASONS_UNREADABLE.refusal(file.toString(), sentence);
        refusal.initCause(cause);
        return refusal;
    }

    private static ReasonEntry entry(JsonField entry) {
        entry.members().forEach((key, field) -> {
            if (!FIELDS.contains(key)) {
                throw field.problem("is not one of " + String.join(", ", FIELDS) + suggestion(FIELDS, key));
            }
        });
        ReasonEntry typed = ReasonEntry.read(entry);
        return new ReasonEntry(tidy(typed.code()), tidy(typed.negative()), tidy(typed.positive()), typed.suppress());
    }

    /** As in a table, padding is dropped and an empty text is none. An empty code would read as no reason at all. */
    private static @Nullable String tidy(@Nullable String text) {
        return text == null || text.isBlank() ? null : text.strip();
    }

    public ReasonDictionary withRecipe(Map<String, ReasonEntry> byFeature) {
        return new ReasonDictionary(source, entries, byFeature);
    }

    /** The entries by feature name. A flag that has none derives one from its column's. */
    public Map<String, ReasonEntry> resolve(Features features, Consumer<Problem> warnings) {
        Map<String, String> featureOfName = new LinkedHashMap<>();
        features.inputs()
                .forEach(input ->
                        featureOfName.put(input.column(), features.names().get(input.feature())));
        features.names().forEach(name -> featureOfName.put(name, name));
        Map<String, ReasonEntry> resolved = new HashMap<>();
        List<String> spare = new ArrayList<>();
        entries.forEach((name, entry) -> {
            Optional<String> feature = match(featureOfName, name);
            if (feature.isEmpty()) {
                spare.add(name);
            } else if (resolved.put(feature.get(), entry) != null) {
                String second = " is a second entry for the feature " + Records.quote(feature.get());
                throw CompileCode.DUPLICATE_REASON.refusal(source, Records.quote(name) + second + ". Keep one of them");
            }
        });
        List<String> uncovered = featureOfName.keySet().stream()
                .filter(name -> !resolved.containsKey(featureOfName.get(name)))
                .toList();
        reportSpare(spare, uncovered, warnings);
        features.inputs().forEach(input -> takeFromRecipe(features.names().get(input.feature()), resolved));
        features.inputs().forEach(input -> deriveFlags(input, features, resolved));
        return resolved;
    }

    /** One dictionary may serve several models, so a spare entry is no error, unless it looks like a failed mask. */
    private void reportSpare(List<String> spare, List<String> uncovered, Consumer<Problem> warnings) {
        for (String name : spare) {
            if (entries.getOrDefault(name, ReasonEntry.ABSENT).suppress()
                    && NearestName.among(uncovered, name).isPresent()) {
                throw new CompileRefusal(CompileCode.SUPPRESSES_NOTHING.of(
                        unknown(name, uncovered) + ", so its entry would suppress nothing. Correct or remove it"));
            }
        }
        spare.stream()
                .limit(SPARE_ENTRIES_NAMED)
                .forEach(name -> warnings.accept(
                        CompileCode.UNUSED_REASON.of(unknown(name, uncovered) + ", so its entry is not used.")));
        if (spare.size() > SPARE_ENTRIES_NAMED) {
            warnings.accept(CompileCode.UNUSED_REASON
                    .of("in all, " + spare.size() + " entries are not used.")
                    .inFile(source));
        }
    }

    private String unknown(String name, List<String> uncovered) {
        return source + ": " + Records.quote(name) + " is no column or feature of the model"
                + suggestion(uncovered, name);
    }

    /** As with columns, an exact name wins, and then the only one that differs in letter case or padding. */
    private static Optional<String> match(Map<String, String> featureOfName, String name) {
        List<String> similar = featureOfName.keySet().stream()
                .filter(name.strip()::equalsIgnoreCase)
                .toList();
        return Optional.ofNullable(featureOfName.get(similar.size() == 1 ? similar.get(0) : name));
    }

    /** A mask stays, whichever of the two asks for it. */
    private void takeFromRecipe(String feature, Map<String, ReasonEntry> resolved) {
        Optional.ofNullable(ofRecipe.get(feature))
                .ifPresent(entry -> resolved.merge(feature, entry, ReasonDictionary::masked));
    }

    private static ReasonEntry masked(ReasonEntry own, ReasonEntry other) {
        return new ReasonEntry(own.code(), own.negative(), own.positive(), own.suppress() || other.suppress());
    }

    private void deriveFlags(Input input, Features features, Map<String, ReasonEntry> resolved) {
        ReasonEntry parent = resolved.get(features.names().get(input.feature()));
        if (parent == null) {
            return;
        }
        String label = features.label(input.feature());
        Map<Integer, ReasonEntry> derived = new HashMap<>();
        ReasonEntry missing = derive(parent, "_MISSING", "No value was given for " + label);
        input.missingFlag().ifPresent(flag -> derived.put(flag, missing));
        for (Input.SpecialValue special : input.specialValues()) {
            String value = ShortestDouble.brief(special.value());
            String suffix = "_SPECIAL_" + value.replace("-", "MINUS_").replace('.', '_');
            ReasonEntry entry = derive(parent, suffix, label + " has the special code " + value);
            special.flag().ifPresent(flag -> derived.put(flag, entry));
        }
        derived.forEach((flag, entry) -> {
            String name = features.names().get(flag);
            String adverse = ofRecipe.getOrDefault(name, entry).negative();
            resolved.merge(
                    name,
                    new ReasonEntry(entry.code(), adverse, entry.positive(), entry.suppress()),
                    ReasonDictionary::masked);
        });
    }

    private static ReasonEntry derive(ReasonEntry parent, String suffix, String fact) {
        return new ReasonEntry(
                parent.code() == null ? null : parent.code() + suffix,
                fact + ", which increased the estimated risk.",
                fact + ", which reduced the estimated risk.",
                parent.suppress());
    }

    private static String suggestion(List<String> candidates, String name) {
        return NearestName.among(candidates, name)
                .map(nearest -> " (did you mean " + Records.quote(nearest) + "?)")
                .orElse("");
    }
}
