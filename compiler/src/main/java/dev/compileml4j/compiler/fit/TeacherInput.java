package dev.compileml4j.compiler.fit;

import dev.compileml4j.formats.direct.SourceLabels;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.StoredNumbers;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** A column of the training table, as the values of the imported model's feature. */
final class TeacherInput {
    private final SourceFeature feature;
    private final Column column;
    private final Map<String, Integer> codeOfKey;
    private final Map<Double, Integer> codeOfNumber = new HashMap<>();
    private final Map<Boolean, Integer> codeOfTruth = new HashMap<>();

    TeacherInput(SourceFeature feature, Column column) {
        this.feature = feature;
        this.column = column;
        codeOfKey = SourceLabels.codeOfKey(feature);
        List<String> labels = feature.labels();
        for (int code : codeOfKey.values()) {
            if (feature.kind() == SourceFeature.Kind.NUMBER_LABEL) {
                codeOfNumber.putIfAbsent(Double.parseDouble(labels.get(code)) + 0.0, code);
            } else if (labels.size() <= 2) {
                LabelRule.truth(labels.get(code)).ifPresent(truth -> codeOfTruth.putIfAbsent(truth, code));
            }
        }
    }

    /** NaN for a gap. */
    double value(int row) {
        if (column instanceof Column.Labels text) {
            int label = text.labelOfRow()[row];
            return label == Column.Labels.MISSING
                    ? Double.NaN
                    : ofText(text.labels().get(label));
        }
        return ofNumber(numbers().get(row));
    }

    static int[] gapRows(Column column) {
        IntStream rows = IntStream.range(0, column.rows());
        if (column instanceof Column.Labels text) {
            return rows.filter(row -> text.labelOfRow()[row] == Column.Labels.MISSING)
                    .toArray();
        }
        double[] values = Column.numbersOf(column).toArray();
        return rows.filter(row -> Double.isNaN(values[row])).toArray();
    }

    /** The value that an artifact's feature stands for. Empty for the code of "other", which is no one value. */
    OptionalDouble decoded(Input input, double encoded) {
        if (!(input instanceof Input.Category category)) {
            return OptionalDouble.of(ofNumber(encoded));
        }
        return IntStream.range(0, category.size())
                .filter(position -> category.code(position) == encoded)
                .mapToDouble(position -> category instanceof Input.TextCategory text
                        ? ofText(text.labels().get(position))
                        : ofNumber(((Input.NumericCategory) category).values().get(position)))
                .findFirst();
    }

    private StoredNumbers numbers() {
        return Column.numbersOf(column);
    }

    private double ofNumber(double number) {
        if (!feature.isLabelled() || Double.isNaN(number)) {
            return number;
        }
        if (feature.kind() == SourceFeature.Kind.NUMBER_LABEL || Double.isInfinite(number)) {
            Integer code = codeOfNumber.get(number + 0.0);
            return code == null ? SourceFeature.UNSEEN : code;
        }
        return ofText(BigDecimal.valueOf(number).stripTrailingZeros().toPlainString());
    }

    private double ofText(String text) {
        if (!feature.isLabelled()) {
            return LabelRule.truth(text).map(truth -> truth ? 1.0 : 0.0).orElseGet(() -> parsed(text));
        }
        Integer code = codeOfKey.get(LabelRule.STANDARD.key(feature.spelling().apply(text)));
        if (code == null) {
            code = LabelRule.truth(text).map(codeOfTruth::get).orElse(null);
        }
        return code == null ? SourceFeature.UNSEEN : code;
    }

    /** A number that was stated to be a category is a label to the table, and may have a unit. */
    private static double parsed(String text) {
        try {
            return Double.parseDouble(text);
        } catch (NumberFormatException notPlain) {
            return Double.NaN;
        }
    }
}
