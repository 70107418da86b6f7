package dev.compileml4j.compiler.input;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.NearestName;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.provenance.WordingJson;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.Limits;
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
import java.util.stream.Stream;

/** The user's reason dictionary, keyed by column or feature name, and how its names match a model's features. */
public record ReasonDictionary(String source, Map<String, ColumnWording> entries) {
    static final ReasonDictionary EMPTY = new ReasonDictionary("", Map.of());

    /** The keys of the specification's entry, which are all that a flag's entry takes. */
    static final List<String> FEATURE_KEYS = List.of("code", "negative", "positive", "suppress");

    private static final List<String> KEYS = Stream.concat(
                    FEATURE_KEYS.stream(), Stream.of("low", "high", "both", "missing", "special", "groups", "other"))
            .toList();

    private static final int MAX_ENTRIES = 2 * Limits.MAX_FEATURES;
    private static final int SPARE_ENTRIES_NAMED = 10;
    private static final String EXAMPLE =
            "{\"income\": {\"code\": \"INCOME\", \"negative\": \"Income is low\", \"positive\": \"Income is high\"}}";

    static ReasonDictionary read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            Map<String, ColumnWording> entries = new LinkedHashMap<>();
            JsonField root = JsonField.root(JsonReader.read(in));
            if (root.object().members().size() > MAX_ENTRIES) {
                String limit = String.format(Locale.ROOT, "has more than %,d entries, which is the limit", MAX_ENTRIES);
                throw CompileCode.TOO_MANY_REASONS.refusal(
                        file.toString(), limit + ". Keep those that the model needs");
            }
            root.members().forEach((name, entry) -> entry(entry).ifPresent(given -> entries.put(name, given)));
            return new ReasonDictionary(file.toString(), entries);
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

    /** An entry of a template that was not filled in is none. One with only the specification's keys always counts. */
    private static Optional<ColumnWording> entry(JsonField entry) {
        requireKeys(entry, KEYS);
        ColumnWording wording = WordingJson.read(entry);
        Stream.concat(
                        Stream.of(entry.get("missing")),
                        entry.get("special").optional().stream().flatMap(codes -> codes.members().values().stream()))
                .filter(WordingJson::isCoded)
                .forEach(said -> requireKeys(said, List.of("code", "message", "positive", "suppress")));
        entry.get("groups").optional().stream()
                .flatMap(groups -> groups.items().stream())
                .forEach(group -> requireKeys(group, List.of("labels", "message")));
        boolean counts = wording.hasReasonOrExtras()
                || FEATURE_KEYS.containsAll(entry.members().keySet());
        return counts ? Optional.of(wording) : Optional.empty();
    }

    private static void requireKeys(JsonField object, List<String> keys) {
        object.members().forEach((key, field) -> {
            if (!keys.contains(key)) {
                throw field.problem("is not one of " + String.join(", ", keys) + suggestion(keys, key));
            }
        });
    }

    /** What it says of each of the inputs, in their order. */
    public List<DictionaryColumn> columns(Features features, Consumer<Problem> warnings) {
        Map<String, ColumnWording> byFeature = byFeature(features, warnings);
        return features.inputs().stream()
                .map(input -> DictionaryColumn.of(source, input, features.names(), byFeature, warnings))
                .toList();
    }

    private Map<String, ColumnWording> byFeature(Features features, Consumer<Problem> warnings) {
        Map<String, String> featureOfName = new LinkedHashMap<>();
        features.inputs()
                .forEach(input ->
                        featureOfName.put(input.column(), features.names().get(input.feature())));
        features.names().forEach(name -> featureOfName.put(name, name));
        Map<String, ColumnWording> resolved = new HashMap<>();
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
        return resolved;
    }

    /** One dictionary may serve several models, so a spare entry is no error, unless it looks like a failed mask. */
    private void reportSpare(List<String> spare, List<String> uncovered, Consumer<Problem> warnings) {
        for (String name : spare) {
            if (entries.getOrDefault(name, ColumnWording.NONE).suppress()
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

    static String suggestion(List<String> candidates, String name) {
        return NearestName.among(candidates, name)
                .map(nearest -> " (did you mean " + Records.quote(nearest) + "?)")
                .orElse("");
    }
}
