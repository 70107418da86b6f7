package dev.compileml4j.formats.read;

import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceFeature.Kind;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The labels of a pandas category column, as a JSON array of text, of numbers or of booleans. */
public final class CategoryLabels {
    /** As Python writes a number, so that 01 and +1 stay text, and short enough for a double. */
    private static final Pattern NUMERAL = Pattern.compile("-?(0|[1-9]\\d{0,14})(\\.\\d{1,17})?");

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
            return attachNumbers(
                    feature, labels.stream().mapToDouble(JsonField::anyNumber).toArray());
        }
        throw ModelRefusal.unsupported(
                "the categories of " + ModelRefusal.quote(feature.name()) + " are of mixed types");
    }

    public static SourceFeature attachNumbers(SourceFeature feature, double[] labels) {
        ModelLimit.CATEGORIES.check(labels.length);
        return feature.withCategories(
                Kind.NUMBER_LABEL,
                Arrays.stream(labels).mapToObj(label -> plain(feature, label)).toList());
    }

    /** For labels that Python has turned into text, whatever they were. Each keeps its position. */
    public static SourceFeature attachWritten(SourceFeature feature, List<String> labels) {
        if (!labels.isEmpty() && labels.stream().allMatch(label -> label.equals("True") || label.equals("False"))) {
            return feature.withCategories(
                    Kind.BOOLEAN_LABEL,
                    labels.stream().map(label -> label.toLowerCase(Locale.ROOT)).toList());
        }
        List<String> numbers = labels.stream()
                .filter(CategoryLabels::isNumeral)
                .map(label -> plain(feature, Double.parseDouble(label)))
                .distinct()
                .toList();
        return !labels.isEmpty() && numbers.size() == labels.size()
                ? feature.withCategories(Kind.NUMBER_LABEL, numbers)
                : feature.withCategories(Kind.TEXT_LABEL, labels);
    }

    public static boolean isNumeral(String label) {
        return NUMERAL.matcher(label).matches();
    }

    /** A label of any type, such as a class's, as text. */
    public static String written(JsonField label) {
        if (label.value() instanceof Json.Bool flag) {
            return String.valueOf(flag.value());
        }
        return label.value() instanceof Json.Real ? ShortestDouble.brief(label.number()) : label.text();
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
