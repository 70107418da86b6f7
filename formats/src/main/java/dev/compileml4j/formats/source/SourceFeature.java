package dev.compileml4j.formats.source;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One input of an imported model.
 *
 * @param float32 whether a value is rounded to float32 before it is compared
 * @param labels the categories that the model knows by label. A label's value is its position, and any other label's is
 *     {@link #UNSEEN}. Empty when the input is a number
 * @param accepted the present values for which the model predicts at all
 * @param spelling what is done to a text, and to the labels, before they are compared
 */
public record SourceFeature(
        String name, boolean float32, Kind kind, List<String> labels, ValueSet accepted, LabelSpelling spelling) {
    public static final double UNSEEN = -1;

    /** What a table's cell holds. */
    public enum Kind {
        NUMBER,
        /** A category's code, which the trees take as it is. */
        CODE,
        TEXT_LABEL,
        /** A label that is matched by its value, so that 10 and 10.0 are one category. */
        NUMBER_LABEL,
        /** The label true or false, in any letter case. */
        BOOLEAN_LABEL
    }

    public SourceFeature {
        ModelLimit.CATEGORIES.check(labels.size());
        labels = List.copyOf(labels);
    }

    public static SourceFeature number(String name, boolean float32) {
        return new SourceFeature(name, float32, Kind.NUMBER, List.of(), ValueSet.ALL, LabelSpelling.AS_WRITTEN);
    }

    public SourceFeature withCategories(Kind kind, List<String> labels) {
        return new SourceFeature(name, float32, kind, labels, accepted, spelling);
    }

    public SourceFeature accepting(ValueSet values) {
        return new SourceFeature(name, float32, kind, labels, values, spelling);
    }

    public SourceFeature spelt(LabelSpelling other) {
        return new SourceFeature(name, float32, kind, labels, accepted, other);
    }

    public boolean isLabelled() {
        return kind != Kind.NUMBER && kind != Kind.CODE;
    }

    /** Whether the model will predict for a row with this value. NaN is missing. */
    public boolean accepts(double value) {
        return Double.isNaN(value) || accepted.contains(rounded(value));
    }

    /** A row's value as the splits compare it. */
    public double rounded(double value) {
        return float32 ? (float) value : value;
    }

    /** The shortest number that is {@linkplain #rounded compared} as this one. */
    public double asWritten(double compared) {
        if (!float32 || !Double.isFinite(compared) || rounded(compared) != compared) {
            return compared;
        }
        BigDecimal exact = new BigDecimal(compared);
        return IntStream.iterate(1, digits -> digits + 1)
                .mapToDouble(digits -> exact.round(new MathContext(digits)).doubleValue())
                .filter(shorter -> rounded(shorter) == compared)
                .findFirst()
                .orElseThrow();
    }
}
