package dev.compileml4j.governance.measure;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Says a numeric feature's values in the user's terms: a category by its label, and a number with its unit. */
public final class FeatureWords {
    /** Stands for every label that the artifact does not store. Showing one could point at the few who have it. */
    public static final String OTHER = "other (rare or unseen)";

    private static final String MISSING = "missing";
    private static final List<String> FLAG = List.of("no", "yes");

    private final Features features;
    private final List<List<String>> levels;
    private final int[] inputOf;

    public FeatureWords(Features features) {
        this.features = features;
        this.levels = new ArrayList<>(Collections.nCopies(features.count(), FLAG));
        this.inputOf = new int[features.count()];
        for (int index = 0; index < features.inputs().size(); index++) {
            Input input = features.inputs().get(index);
            levels.set(input.feature(), labelsByCode(input));
            inputOf[input.feature()] = index;
            for (int flag : input.flags()) {
                inputOf[flag] = index;
            }
        }
    }

    private static List<String> labelsByCode(Input input) {
        if (!(input instanceof Input.Category category)) {
            return List.of();
        }
        List<String> known = input instanceof Input.NumericCategory coded
                ? coded.values().stream().map(ShortestDouble::brief).toList()
                : ((Input.TextCategory) input).labels();
        List<String> labels = new ArrayList<>(Collections.nCopies(category.codes(), OTHER));
        for (int position = 0; position < known.size(); position++) {
            labels.set(category.code(position), known.get(position));
        }
        return List.copyOf(labels);
    }

    /** What the codes 0, 1, 2 and so on stand for; empty for a feature that is a quantity. */
    public List<String> levels(int feature) {
        return levels.get(feature);
    }

    public boolean isFlag(int feature) {
        return input(feature).feature() != feature;
    }

    /** What the user calls a feature in options and in the reason dictionary: its column, unless it is a flag. */
    public String column(int feature) {
        return isFlag(feature) ? features.names().get(feature) : input(feature).column();
    }

    /** Such as % or $; empty for a feature that has none. */
    public String unit(int feature) {
        return !isFlag(feature) && input(feature) instanceof Input.Numeric number
                ? number.form().unit()
                : "";
    }

    /** A numeral with the feature's unit, as in 27.2%, -$5 or 80 EUR. */
    public String withUnit(int feature, String numeral) {
        String unit = unit(feature);
        if (unit.isEmpty() || unit.equals("%")) {
            return numeral + unit;
        }
        if (Character.getType(unit.charAt(unit.length() - 1)) != Character.CURRENCY_SYMBOL) {
            return numeral + " " + unit;
        }
        int sign = numeral.startsWith("-") || numeral.startsWith("−") ? 1 : 0;
        return numeral.substring(0, sign) + unit + numeral.substring(sign);
    }

    /** A value that is not missing. Features given directly may hold a baseline that is no code, in place of a gap. */
    public String of(int feature, double value) {
        List<String> labels = levels(feature);
        if (labels.isEmpty()) {
            return withUnit(feature, ShortestDouble.brief(value));
        }
        return value == (int) value && value >= 0 && value < labels.size() ? labels.get((int) value) : MISSING;
    }

    /** Every feature's value in one row. */
    public List<String> values(ScoredBlock block, int row) {
        return IntStream.range(0, features.count())
                .mapToObj(feature -> value(block, row, feature))
                .toList();
    }

    public String value(ScoredBlock block, int row, int feature) {
        double value = block.feature(row, feature);
        Input input = input(feature);
        if (isFlag(feature)) {
            return of(feature, value);
        }
        if (block.reading(row, inputOf[feature]) == Reading.MISSING) {
            return MISSING;
        }
        if (input instanceof Input.Numeric number) {
            boolean outside = block.reading(row, inputOf[feature]) == Reading.OUT_OF_RANGE;
            return quantity(block, row, number) + (outside ? " (out of range)" : "");
        }
        if (!Double.isNaN(value)) {
            return of(feature, value);
        }
        // A category without "other" scores an unseen label as a gap.
        return ((Input.Category) input).pooled()
                ? OTHER
                : "unseen: " + cell(block, row, input).orElse("");
    }

    /** Encoding replaces a special code with the baseline, so the code is taken from its flag, or else from the cell. */
    private String quantity(ScoredBlock block, int row, Input.Numeric input) {
        int feature = input.feature();
        double value = block.feature(row, feature);
        boolean mayBeSpecial = false;
        for (Input.SpecialValue special : input.specialValues()) {
            if (special.flag().isEmpty()) {
                mayBeSpecial = value == features.baseline().get(feature);
            } else if (block.feature(row, special.flag().getAsInt()) == 1) {
                return ShortestDouble.brief(special.value());
            }
        }
        String said = of(feature, value);
        return mayBeSpecial || unit(feature).isEmpty() ? cell(block, row, input).orElse(said) : said;
    }

    private static Optional<String> cell(ScoredBlock block, int row, Input input) {
        return block.records().header().find(input.column()).stream()
                .mapToObj(column -> block.records().text(block.recordRow(row), column))
                .findFirst();
    }

    private Input input(int feature) {
        return features.inputs().get(inputOf[feature]);
    }
}
