package dev.compileml4j.compiler.learn;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.stats.sample.Column;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Names features in order. A made-up name never matches a column or another feature, even in another letter case. */
public final class FeatureNames {
    private final Set<String> taken = new HashSet<>();
    private final List<String> names = new ArrayList<>();

    public FeatureNames(List<Column> columns) {
        columns.forEach(column -> taken.add(LabelRule.PLAIN.key(column.name())));
    }

    /** The features named so far, under the baseline policy. People know one such as {@code home_code} by its column. */
    public Features toFeatures(List<Double> baseline, List<Input> inputs) {
        Map<String, String> displayNames = inputs.stream()
                .filter(input -> !names.get(input.feature()).equals(input.column()))
                .collect(Collectors.toMap(input -> names.get(input.feature()), Input::column));
        return new Features(names, baseline, MissingPolicy.BASELINE, displayNames, inputs);
    }

    /** A feature has its column's name only if it always equals the column's value, so neither passes for the other. */
    public void addNumber(String column, boolean hasSpecialValues) {
        if (hasSpecialValues) {
            addNew(column + "_value");
        } else {
            names.add(column);
        }
    }

    public void addCode(String column) {
        addNew(column + "_code");
    }

    void addMissingFlag(String column) {
        addNew(column + "_missing");
    }

    /** Such as {@code balance_is_minus_9}. */
    void addSpecialFlag(String column, double value) {
        String digits = new BigDecimal(value, MathContext.DECIMAL64)
                .stripTrailingZeros()
                .toPlainString();
        addNew(column + "_is_" + digits.replace("-", "minus_").replace('.', '_'));
    }

    private void addNew(String wanted) {
        String name = wanted;
        for (int suffix = 2; !taken.add(LabelRule.PLAIN.key(name)); suffix++) {
            name = wanted + "_" + suffix;
        }
        names.add(name);
    }
}
