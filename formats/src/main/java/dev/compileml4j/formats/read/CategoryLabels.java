package dev.compileml4j.formats.read;

import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceFeature.Kind;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import java.math.BigDecimal;
import java.util.List;

/** The labels of a pandas category column, as a JSON array of text, of numbers or of booleans. */
public final class CategoryLabels {
    private CategoryLabels() {}

    public static SourceFeature attach(SourceFeature feature, JsonField array) {
        List<JsonField> labels = array.items();
        if (allAre(Json.Text.class, labels)) {
            return feature.withCategories(
                    Kind.TEXT_LABEL, labels.stream().map(JsonField::text).toList());
        }
        if (allAre(Json.Bool.class, labels)) {
            return feature.withCategories(
                    Kind.BOOLEAN_LABEL,
                    labels.stream().map(label -> String.valueOf(label.bool())).toList());
        }
        if (allAre(Json.Real.class, labels)) {
            ModelLimit.CATEGORIES.check(labels.size());
            return feature.withCategories(
                    Kind.NUMBER_LABEL,
                    labels.stream()
                            .map(label -> plain(feature, label.anyNumber()))
                            .toList());
        }
        throw ModelRefusal.unsupported(
                "the categories of " + ModelRefusal.quote(feature.name()) + " are of mixed types");
    }

    private static boolean allAre(Class<? extends Json> type, List<JsonField> labels) {
        return labels.stream().map(JsonField::value).allMatch(type::isInstance);
    }

    private static String plain(SourceFeature feature, double label) {
        if (Double.isNaN(label) || Math.abs(label) >= 0x1p53) {
            throw ModelRefusal.unsupported(
                    "a category of " + ModelRefusal.quote(feature.name()) + " is a number that no double holds");
        }
        return BigDecimal.valueOf(label).stripTrailingZeros().toPlainString();
    }
}
