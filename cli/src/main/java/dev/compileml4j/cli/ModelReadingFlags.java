package dev.compileml4j.cli;

import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.OneHotGroup;
import dev.compileml4j.formats.StatedLink;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags that say what a model's file does not, for every command that takes one. */
final class ModelReadingFlags {
    @Option(
            names = "--link",
            paramLabel = "LINK",
            description = "For a custom objective: logit if the model's trees add up to log-odds, or identity.")
    @Nullable
    StatedLink link;

    @Option(
            names = "--missing-value",
            paramLabel = "NUMBER",
            converter = NumberOrNone.class,
            description = "What the model treats as missing, such as -999, 0 for a sparse matrix, or none.")
    @Nullable
    Double missingValue;

    @Option(names = "--bad-class", paramLabel = "CLASS", description = "The model's class that is the bad outcome.")
    @Nullable
    String badClass;

    @Option(
            names = "--one-hot",
            paramLabel = "COLUMN[=FEATURE,...]",
            description = "Read the model's one-hot features COLUMN_LABEL as one column of labels. In a list, a feature"
                    + " may be FEATURE:LABEL, and :LABEL is the label that has none.")
    List<String> oneHot = new ArrayList<>();

    @Option(
            names = "--pandas-categories",
            paramLabel = "FEATURE",
            split = ",",
            description = "The features that LightGBM got as pandas categories, if its file leaves a doubt.")
    List<String> pandasCategories = new ArrayList<>();

    @Option(
            names = "--category-labels",
            paramLabel = "FEATURE=LABEL,...",
            description = "The labels of a feature that the model knows only by code, in the order of the codes.")
    Map<String, String> categoryLabels = new LinkedHashMap<>();

    @Option(
            names = "--category-codes",
            paramLabel = "FEATURE",
            split = ",",
            description = "The categorical features whose cells hold the model's codes, and not labels.")
    List<String> categoryCodes = new ArrayList<>();

    ModelReading reading() {
        ModelReading reading = new ModelReading(
                Optional.ofNullable(link),
                missingValue == null ? OptionalDouble.empty() : OptionalDouble.of(missingValue),
                Optional.ofNullable(badClass),
                List.of(),
                pandasCategories,
                Map.of());
        for (String feature : categoryCodes) {
            reading = reading.withCategoryCodes(feature.strip());
        }
        for (Map.Entry<String, String> labels : categoryLabels.entrySet()) {
            reading = reading.withCategoryLabels(labels.getKey().strip(), items(labels.getValue()));
        }
        for (String given : oneHot) {
            for (OneHotGroup group : groups(given)) {
                reading = reading.withOneHot(group);
            }
        }
        return reading;
    }

    /** Either several columns, or one column and its features. */
    private static List<OneHotGroup> groups(String given) {
        int equals = given.indexOf('=');
        if (equals < 0) {
            return items(given).stream().map(OneHotGroup::of).toList();
        }
        OneHotGroup group = OneHotGroup.of(given.substring(0, equals).strip());
        for (String item : items(given.substring(equals + 1))) {
            int colon = item.indexOf(':');
            String label = item.substring(colon + 1).strip();
            if (colon < 0) {
                group = group.withFeature(item);
            } else if (colon == 0) {
                group = group.withDropped(label);
            } else {
                group = group.withFeature(item.substring(0, colon).strip(), label);
            }
        }
        return List.of(group);
    }

    private static List<String> items(String list) {
        return List.of(list.strip().split("\\s*,\\s*", -1));
    }

    /** NaN stands for none. */
    static final class NumberOrNone implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            if (text.strip().matches("(?i)none|nan")) {
                return Double.NaN;
            }
            try {
                return new BigDecimal(text.strip()).doubleValue();
            } catch (NumberFormatException e) {
                throw new TypeConversionException("'" + text + "' is neither a number nor the word none");
            }
        }
    }
}
