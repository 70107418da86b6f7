package dev.compileml4j.formats.stated;

import dev.compileml4j.data.SettingException;
import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.OneHotGroup;
import dev.compileml4j.formats.StatedLink;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A {@link ModelReading} in an artifact's metadata, in the form that a recipe gives it. What is unstated is left out. */
public final class ModelReadingJson {
    /** Its key in the metadata, and in a recipe. */
    public static final String KEY = "model_reading";

    /** Stands for the missing value of a model that has none. */
    public static final String NONE = "none";

    private ModelReadingJson() {}

    public static Json.Obj addTo(Json.Obj metadata, ModelReading reading) {
        Map<String, Json> json = new LinkedHashMap<>();
        reading.link().ifPresent(link -> json.put("link", Json.of(spelling(link))));
        reading.missingValue()
                .ifPresent(value -> json.put("missing_value", Double.isNaN(value) ? Json.of(NONE) : Json.of(value)));
        reading.badClass().ifPresent(label -> json.put("bad_class", Json.of(label)));
        Map<String, Json> groups = new TreeMap<>();
        reading.oneHot().forEach(group -> groups.put(group.input(), group(group)));
        if (!groups.isEmpty()) {
            json.put("one_hot", new Json.Obj(groups));
        }
        if (!reading.pandasCategories().isEmpty()) {
            json.put("pandas_categories", Json.array(reading.pandasCategories(), Json::of));
        }
        Map<String, Json> labelled = new TreeMap<>();
        List<String> coded = new ArrayList<>();
        new TreeMap<>(reading.categoryLabels()).forEach((feature, labels) -> {
            if (labels.isEmpty()) {
                coded.add(feature);
            } else {
                labelled.put(feature, Json.array(labels, Json::of));
            }
        });
        if (!labelled.isEmpty()) {
            json.put("category_labels", new Json.Obj(labelled));
        }
        if (!coded.isEmpty()) {
            json.put("category_codes", Json.array(coded, Json::of));
        }
        return json.isEmpty() ? metadata : metadata.with(KEY, new Json.Obj(json));
    }

    private static Json group(OneHotGroup group) {
        Map<String, Json> json = new LinkedHashMap<>();
        json.put(
                "features",
                Json.array(
                        group.members(),
                        member -> member.label()
                                .<Json>map(label -> Json.object().with(member.feature(), label))
                                .orElseGet(() -> Json.of(member.feature()))));
        group.dropped().ifPresent(label -> json.put("dropped", Json.of(label)));
        return new Json.Obj(json);
    }

    /** Metadata is free-form, so a member of another shape reads as nothing stated. */
    public static ModelReading recordedIn(Json.Obj metadata) {
        try {
            return JsonField.root(metadata).get(KEY).readOr(ModelReading.AS_SAVED, ModelReadingJson::read);
        } catch (JsonException | SettingException odd) {
            return ModelReading.AS_SAVED;
        }
    }

    private static ModelReading read(JsonField json) {
        Map<String, List<String>> labels = new TreeMap<>();
        json.find("category_codes")
                .ifPresent(names -> names.items().forEach(name -> labels.put(name.text(), List.of())));
        json.find("category_labels")
                .ifPresent(lists -> lists.members()
                        .forEach((feature, list) -> labels.put(
                                feature,
                                list.items().stream().map(JsonField::text).toList())));
        return new ModelReading(
                json.find("link").map(link -> link.oneOf(List.of(StatedLink.values()), ModelReadingJson::spelling)),
                json.find("missing_value").stream()
                        .mapToDouble(value -> value.value().equals(Json.of(NONE)) ? Double.NaN : value.number())
                        .findAny(),
                json.find("bad_class").map(JsonField::text),
                json.find("one_hot").stream()
                        .flatMap(groups -> groups.members().entrySet().stream())
                        .map(group -> readGroup(group.getKey(), group.getValue()))
                        .toList(),
                json.find("pandas_categories").stream()
                        .flatMap(names -> names.items().stream())
                        .map(JsonField::text)
                        .toList(),
                labels);
    }

    private static OneHotGroup readGroup(String input, JsonField json) {
        OneHotGroup group =
                new OneHotGroup(input, List.of(), json.find("dropped").map(JsonField::text));
        for (JsonField member : json.get("features").items()) {
            Optional<Map.Entry<String, JsonField>> labelled = member.value() instanceof Json.Obj
                    ? member.members().entrySet().stream().findFirst()
                    : Optional.empty();
            group = labelled.isPresent()
                    ? group.withFeature(
                            labelled.get().getKey(), labelled.get().getValue().text())
                    : group.withFeature(member.text());
        }
        return group;
    }

    private static String spelling(StatedLink link) {
        return link.name().toLowerCase(Locale.ROOT);
    }
}
