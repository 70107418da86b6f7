package dev.compileml4j.formats.boosters;

import dev.compileml4j.formats.document.Value;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.NumberList;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceFeature.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** The labels of a pandas category column, as a JSON array of text, of numbers or of booleans. */
final class CategoryLabels {
    private CategoryLabels() {}

    static SourceFeature attach(SourceFeature feature, Value labels) {
        if (labels instanceof Value.Numbers) {
            return feature.withCategories(Kind.NUMBER_LABEL, numbers(feature, labels.numbers()));
        }
        List<Value> elements = labels.elements();
        boolean flags = !elements.isEmpty() && elements.stream().allMatch(Value.Flag.class::isInstance);
        if (!flags && !elements.stream().allMatch(Value.Text.class::isInstance)) {
            throw ModelRefusal.unsupported(
                    "the categories of " + ModelRefusal.quote(feature.name()) + " are of mixed types");
        }
        return feature.withCategories(
                flags ? Kind.BOOLEAN_LABEL : Kind.TEXT_LABEL,
                elements.stream().map(Value::text).toList());
    }

    private static List<String> numbers(SourceFeature feature, NumberList values) {
        ModelLimit.CATEGORIES.check(values.size());
        List<String> labels = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            double value = values.number(i);
            if (Double.isNaN(value) || Math.abs(value) >= 0x1p53) {
                throw ModelRefusal.unsupported(
                        "a category of " + ModelRefusal.quote(feature.name()) + " is a number that no double holds");
            }
            labels.add(BigDecimal.valueOf(value).stripTrailingZeros().toPlainString());
        }
        return labels;
    }
}
