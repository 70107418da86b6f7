package dev.compileml4j.formats;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a model's file does not say about how the model is used. An artifact records it, so validation reads the model
 * as the compilation did.
 *
 * <pre>{@code
 * ModelReading reading = ModelReading.AS_SAVED.withMissingValue(-999).withOneHot(OneHotGroup.of("home"));
 * }</pre>
 *
 * @param missingValue the number that the model treats as missing; NaN to say that there is none
 * @param badClass the model's class that is the bad outcome
 * @param pandasCategories the features of a LightGBM model that were pandas category columns
 * @param categoryLabels by feature, the labels of its codes 0, 1, 2 and so on; no labels to say that cells hold the codes
 */
public record ModelReading(
        Optional<StatedLink> link,
        OptionalDouble missingValue,
        Optional<String> badClass,
        List<OneHotGroup> oneHot,
        List<String> pandasCategories,
        Map<String, List<String>> categoryLabels) {
    /** Adds nothing to what the file says. */
    public static final ModelReading AS_SAVED = new ModelReading(
            Optional.empty(), OptionalDouble.empty(), Optional.empty(), List.of(), List.of(), Map.of());

    /** Refuses an infinite missing value. */
    public ModelReading {
        oneHot = List.copyOf(oneHot);
        pandasCategories = List.copyOf(pandasCategories);
        categoryLabels = categoryLabels.entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, entry -> List.copyOf(entry.getValue())));
        if (missingValue.stream().anyMatch(Double::isInfinite)) {
            throw new SettingException(Sentence.of(Setting.MISSING_VALUE).then(" takes a finite number"));
        }
    }

    /** Names the link of a custom objective. */
    public ModelReading withLink(StatedLink stated) {
        return new ModelReading(Optional.of(stated), missingValue, badClass, oneHot, pandasCategories, categoryLabels);
    }

    /** The number that stood for a gap in training, such as -999, or 0 for a sparse matrix. NaN says that none did. */
    public ModelReading withMissingValue(double value) {
        return new ModelReading(
                link, OptionalDouble.of(value + 0.0), badClass, oneHot, pandasCategories, categoryLabels);
    }

    /** Which of the model's two classes is the bad outcome. The prediction is then the probability of that class. */
    public ModelReading withBadClass(String label) {
        return new ModelReading(link, missingValue, Optional.of(label), oneHot, pandasCategories, categoryLabels);
    }

    /** Adds one-hot columns to be read as one input, in place of an earlier group for that input. */
    public ModelReading withOneHot(OneHotGroup group) {
        Stream<OneHotGroup> others =
                oneHot.stream().filter(other -> !other.input().equals(group.input()));
        return new ModelReading(
                link,
                missingValue,
                badClass,
                Stream.concat(others, Stream.of(group)).toList(),
                pandasCategories,
                categoryLabels);
    }

    /** The features that LightGBM got as pandas category columns, ordered or not, where its file leaves a doubt. */
    public ModelReading withPandasCategories(List<String> features) {
        return new ModelReading(link, missingValue, badClass, oneHot, features, categoryLabels);
    }

    /** The labels of a feature that the file knows only by code, in the order of {@code df[feature].cat.categories}. */
    public ModelReading withCategoryLabels(String feature, List<String> labels) {
        Map<String, List<String>> all = new HashMap<>(categoryLabels);
        all.put(feature, labels);
        return new ModelReading(link, missingValue, badClass, oneHot, pandasCategories, all);
    }

    /** Confirms that a categorical feature's cells hold the library's codes, and not labels. */
    public ModelReading withCategoryCodes(String feature) {
        return withCategoryLabels(feature, List.of());
    }

    /** This reading, with whatever the other states put in its place. */
    public ModelReading overriddenBy(ModelReading other) {
        Map<String, List<String>> labels = new HashMap<>(categoryLabels);
        labels.putAll(other.categoryLabels);
        ModelReading merged = new ModelReading(
                other.link.or(() -> link),
                other.missingValue.isPresent() ? other.missingValue : missingValue,
                other.badClass.or(() -> badClass),
                oneHot,
                other.pandasCategories.isEmpty() ? pandasCategories : other.pandasCategories,
                labels);
        for (OneHotGroup group : other.oneHot) {
            merged = merged.withOneHot(group);
        }
        return merged;
    }
}
