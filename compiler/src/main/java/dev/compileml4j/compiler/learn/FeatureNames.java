package dev.compileml4j.compiler.learn;

import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.Input;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Names features in order. A made-up name never matches a column or another feature, even in another letter case. */
final class FeatureNames {
    /** Wider than any reader's idea of a number, with either decimal mark: a needless suffix does no harm. */
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?([.,]?\\d[\\d.,]*(e[+-]?\\d+)?|inf|infinity)", Pattern.CASE_INSENSITIVE);

    private final Set<String> taken = new HashSet<>();
    private final List<String> names = new ArrayList<>();

    FeatureNames(List<Column> columns) {
        columns.forEach(column -> taken.add(LabelRule.PLAIN.key(column.name())));
    }

    List<String> all() {
        return List.copyOf(names);
    }

    void addColumn(String column) {
        names.add(column);
    }

    /** A label that reads as a number could be taken for a code, so its feature gets a name of its own. */
    void addTextCategory(String column, List<String> labels) {
        if (labels.stream().anyMatch(label -> NUMBER.matcher(label.strip()).matches())) {
            addCode(column);
        } else {
            addColumn(column);
        }
    }

    void addCode(String column) {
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
