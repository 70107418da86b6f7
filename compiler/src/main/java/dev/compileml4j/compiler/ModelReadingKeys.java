package dev.compileml4j.compiler;

import dev.compileml4j.compiler.yaml.YamlField;
import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.OneHotGroup;
import dev.compileml4j.formats.StatedLink;
import dev.compileml4j.formats.stated.ModelReadingJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads what a recipe says about its model file, under the key {@code model_reading}. */
final class ModelReadingKeys {
    private ModelReading reading = ModelReading.AS_SAVED;

    private ModelReadingKeys() {}

    static ModelReading read(YamlField mapping) {
        ModelReadingKeys keys = new ModelReadingKeys();
        mapping.keys(Map.of(
                "link",
                keys::link,
                "missing_value",
                keys::missingValue,
                "bad_class",
                keys::badClass,
                "one_hot",
                keys::oneHot,
                "category_labels",
                keys::categoryLabels,
                "category_codes",
                keys::categoryCodes,
                "pandas_categories",
                keys::pandasCategories));
        return keys.reading;
    }

    private void link(YamlField link) {
        reading = reading.withLink(link.constant(StatedLink.class));
    }

    private void missingValue(YamlField value) {
        reading = reading.withMissingValue(value.is(ModelReadingJson.NONE) ? Double.NaN : value.number());
    }

    private void badClass(YamlField label) {
        reading = reading.withBadClass(label.text());
    }

    private void pandasCategories(YamlField features) {
        reading = reading.withPandasCategories(features.list(YamlField::text));
    }

    private void categoryLabels(YamlField features) {
        features.entries(
                (feature, labels) -> reading = reading.withCategoryLabels(feature, labels.list(YamlField::text)));
    }

    private void categoryCodes(YamlField features) {
        features.list(YamlField::text).forEach(feature -> reading = reading.withCategoryCodes(feature));
    }

    private void oneHot(YamlField inputs) {
        if (inputs.isMapping()) {
            inputs.entries(this::group);
        } else {
            inputs.list(YamlField::text).forEach(input -> reading = reading.withOneHot(OneHotGroup.of(input)));
        }
    }

    private void group(String input, YamlField group) {
        List<OneHotGroup.Member> members = new ArrayList<>();
        List<String> dropped = new ArrayList<>();
        if (group.isMapping()) {
            group.keys(Map.of(
                    "features", features -> members.addAll(members(features)),
                    "dropped", label -> dropped.add(label.text())));
        } else {
            members.addAll(members(group));
        }
        reading = reading.withOneHot(
                new OneHotGroup(input, members, dropped.stream().findFirst()));
    }

    /** Each is a feature's name, or its name and its label. */
    private static List<OneHotGroup.Member> members(YamlField features) {
        List<OneHotGroup.Member> members = new ArrayList<>();
        for (YamlField item : features.isMapping() ? List.of(features) : features.list(field -> field)) {
            if (item.isMapping()) {
                item.entries((name, label) -> members.add(new OneHotGroup.Member(name, Optional.of(label.text()))));
            } else {
                members.add(new OneHotGroup.Member(item.text(), Optional.empty()));
            }
        }
        return members;
    }
}
