package dev.compileml4j.compiler.learn;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Input.TrainingShares;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.NumberRange;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.stats.sample.Column;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Gathers an artifact's features and inputs, a column at a time: the column's own feature, and then its flags. A made-up
 * name never matches a column or another feature, even in another letter case.
 */
public final class FeatureList {
    private final double[] weights;
    private final Set<String> taken = new HashSet<>();
    private final List<String> names = new ArrayList<>();
    private final List<Double> baseline = new ArrayList<>();
    private final List<Input> inputs = new ArrayList<>();

    public FeatureList(List<Column> columns, double[] weights) {
        this.weights = weights;
        columns.forEach(column -> taken.add(LabelRule.PLAIN.key(column.name())));
    }

    /** Under the baseline policy. People know a feature such as {@code home_code} by its column. */
    public Features toFeatures() {
        Map<String, String> displayNames = inputs.stream()
                .filter(input -> !names.get(input.feature()).equals(input.column()))
                .collect(Collectors.toMap(input -> names.get(input.feature()), Input::column));
        return new Features(names, baseline, MissingPolicy.BASELINE, displayNames, inputs);
    }

    /** Every special code gets a flag. */
    public void addNumbers(Column.Numbers column, double baselineValue, List<Double> codes, boolean flagsGaps) {
        String name = column.name();
        double[] values = column.values().toArray();
        Optional<TrainingShares> shares =
                TrainingInputs.shares(weights, row -> Double.isNaN(values[row]), row -> false);
        if (column.trueOrFalse()) {
            int feature = addCode(name, baselineValue);
            OptionalInt missingFlag = addMissingFlag(name, flagsGaps);
            List<String> labels = List.of("false", "true");
            addInput(new Input.TextCategory(
                    name, feature, missingFlag, labels, LabelRule.BOOLEAN, Unmatched.REFUSED, shares));
            return;
        }
        // A feature has its column's name only if it always equals the column's value, so neither passes for the other.
        int feature = add(codes.isEmpty() ? name : unique(name + "_value"), baselineValue);
        List<Input.SpecialValue> specials = new ArrayList<>();
        for (double code : codes) {
            specials.add(new Input.SpecialValue(code, addFlag(flagName(name, code), true)));
        }
        OptionalInt missingFlag = addMissingFlag(name, flagsGaps);
        Optional<NumberRange> range = TrainingInputs.range(values, codes);
        addInput(new Input.Numeric(name, feature, missingFlag, specials, column.form(), range, shares));
    }

    /** Makes a category's input, once its features have their places. */
    public interface CategoryInput {
        Input at(int feature, OptionalInt missingFlag, Optional<TrainingShares> shares);
    }

    /** For a category whose codes are settled already. They are given by row, with NaN for a gap. */
    public void addCategory(
            String column, double[] codes, int otherCode, double baselineCode, boolean flagsGaps, CategoryInput input) {
        int feature = addCode(column, baselineCode);
        addInput(input.at(
                feature,
                addMissingFlag(column, flagsGaps),
                TrainingInputs.shares(weights, row -> Double.isNaN(codes[row]), row -> codes[row] == otherCode)));
    }

    void addInput(Input input) {
        inputs.add(input);
    }

    int addCode(String column, double baselineValue) {
        return add(unique(column + "_code"), baselineValue);
    }

    OptionalInt addMissingFlag(String column, boolean wanted) {
        return addFlag(column + "_missing", wanted);
    }

    private OptionalInt addFlag(String name, boolean wanted) {
        return wanted ? OptionalInt.of(add(unique(name), 0)) : OptionalInt.empty();
    }

    private int add(String name, double baselineValue) {
        names.add(name);
        baseline.add(baselineValue);
        return names.size() - 1;
    }

    /** Such as {@code balance_is_minus_9}. */
    private static String flagName(String column, double value) {
        String digits = new BigDecimal(value, MathContext.DECIMAL64)
                .stripTrailingZeros()
                .toPlainString();
        return column + "_is_" + digits.replace("-", "minus_").replace('.', '_');
    }

    private String unique(String wanted) {
        String name = wanted;
        for (int suffix = 2; !taken.add(LabelRule.PLAIN.key(name)); suffix++) {
            name = wanted + "_" + suffix;
        }
        return name;
    }
}
