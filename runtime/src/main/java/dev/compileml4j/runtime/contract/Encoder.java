package dev.compileml4j.runtime.contract;

import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns one column's value into its features, in a row of features. Every record in the JVM comes through
 * here, whatever held it. After a {@linkplain Reading#isFault fault}, the row is of no use. Immutable and thread-safe.
 */
public final class Encoder {
    private static final Pattern NUMERAL = Pattern.compile("[-+]?([0-9]++\\.?[0-9]*+|\\.[0-9]++)(e[-+]?[0-9]++)?");
    private static final Pattern INFINITY = Pattern.compile("[-+]?inf(inity)?");

    private final Input input;
    private final int feature;
    private final double baseline;
    private final boolean required;
    private final int[] flags;
    private final Input.SpecialValue[] specialValues;
    private final NumberRange range;
    private final @Nullable LabelTable labels;
    private final Map<Double, Integer> codeOfValue = new HashMap<>();

    /** The baseline is that of the input's own feature. */
    public Encoder(Input input, double baseline, boolean required) {
        this.input = input;
        this.feature = input.feature();
        this.baseline = baseline;
        this.required = required;
        this.flags = input.flags().stream().mapToInt(Integer::intValue).toArray();
        this.specialValues = input.specialValues().toArray(Input.SpecialValue[]::new);
        this.range = input.range().orElse(new NumberRange(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY));
        this.labels = input instanceof Input.TextCategory category ? new LabelTable(category) : null;
        if (input instanceof Input.NumericCategory category) {
            category.values().forEach(value -> codeOfValue.put(value + 0.0, category.code(codeOfValue.size())));
        }
    }

    /** Puts the number that this input's value stands for into feature 0, with no code or special value in its place. */
    public static Encoder ofBareNumber(Input input) {
        Input.Numeric bare = new Input.Numeric(
                input.column(), 0, OptionalInt.empty(), List.of(), input.form(), Optional.empty(), Optional.empty());
        return new Encoder(bare, 0, false);
    }

    public Input input() {
        return input;
    }

    public Reading putMissing(double[] features) {
        put(Double.NaN, features);
        if (input.missingFlag().isPresent()) {
            features[input.missingFlag().getAsInt()] = 1;
        }
        return required ? Reading.REQUIRED : Reading.MISSING;
    }

    /** NaN is missing. To a text category, a number is the label of its shortest spelling. */
    public Reading putNumber(double value, double[] features) {
        if (Double.isNaN(value)) {
            return putMissing(features);
        }
        if (labels != null) {
            return putNumberAsLabel(ShortestDouble.plain(value), features);
        }
        if (input instanceof Input.NumericCategory) {
            Integer code = codeOfValue.get(value + 0.0);
            return code == null ? putUnmatched(features) : put(code, features);
        }
        for (Input.SpecialValue special : specialValues) {
            if (special.value() == value) {
                put(baseline, features);
                special.flag().ifPresent(flag -> features[flag] = 1);
                return Reading.PRESENT;
            }
        }
        put(value, features);
        return range.contains(value) ? Reading.PRESENT : Reading.OUT_OF_RANGE;
    }

    /** For a quantity: whether {@link #putNumber} would put the number itself, set no flag and find it PRESENT. */
    public boolean isOrdinary(double value) {
        for (Input.SpecialValue special : specialValues) {
            if (special.value() == value) {
                return false;
            }
        }
        return range.contains(value);
    }

    /** A number in its shortest spelling. It is refused where it could be a label with more zeros, as 1.1 could 1.10. */
    public Reading putNumberAsLabel(String numeral, double[] features) {
        return labels != null && labels.hasLongerSpelling(numeral)
                ? Reading.NUMBER_FOR_LABEL
                : putText(numeral, features);
    }

    /** A label, a word for true or false, a missing marker, or a number with a decimal point and at most its own unit. */
    public Reading putText(String text, double[] features) {
        if (labels == null) {
            return putNumeral(LabelRule.PLAIN.key(text), features);
        }
        Integer code = labels.codeOf(text);
        if (code == null) {
            return putUnmatched(features);
        }
        if (code == LabelTable.MISSING) {
            return putMissing(features);
        }
        return code == LabelTable.REFUSED ? Reading.NUMBER_FOR_LABEL : put(code, features);
    }

    private Reading putNumeral(String key, double[] features) {
        if (LabelRule.MISSING_KEYS.contains(key)) {
            return putMissing(features);
        }
        String numeral = input.form().withoutUnit(key);
        if (NUMERAL.matcher(numeral).matches()) {
            double value = Double.parseDouble(numeral);
            return Double.isInfinite(value) ? Reading.NOT_A_NUMBER : putNumber(value, features);
        }
        if (INFINITY.matcher(key).matches()) {
            return putNumber(key.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY, features);
        }
        Optional<Boolean> truth = input.form().readsBooleans() ? LabelRule.truth(key) : Optional.empty();
        return truth.isPresent() ? putNumber(truth.get() ? 1 : 0, features) : Reading.NOT_A_NUMBER;
    }

    /** For a category: any label that it does not know. */
    public Reading putUnmatched(double[] features) {
        Unmatched unmatched = ((Input.Category) input).unmatched();
        if (unmatched instanceof Unmatched.Other other) {
            put(other.code(), features);
            return Reading.UNSEEN;
        }
        if (unmatched instanceof Unmatched.AsMissing && !putMissing(features).isFault()) {
            return Reading.UNSEEN;
        }
        return input instanceof Input.TextCategory text && text.isBoolean()
                ? Reading.NOT_A_BOOLEAN
                : Reading.UNKNOWN_LABEL;
    }

    private Reading put(double value, double[] features) {
        features[feature] = value;
        for (int flag : flags) {
            features[flag] = 0;
        }
        return Reading.PRESENT;
    }

    /** Whether {@link #check} can refuse anything. */
    public boolean limitsFeatures() {
        return required || input instanceof Input.Category || flags.length + specialValues.length > 0;
    }

    /** Looks at features that the caller encoded, and finds fault with those that no record could have given. */
    public Reading check(double[] features) {
        double value = features[feature];
        int flagsSet = 0;
        for (int flag : flags) {
            if (!isFlag(features[flag])) {
                return Reading.NOT_A_FLAG;
            }
            flagsSet += (int) features[flag];
        }
        boolean gap = Double.isNaN(value);
        if (gap && required) {
            return Reading.REQUIRED;
        }
        boolean hasMissingFlag = input.missingFlag().isPresent();
        if (flagsSet == 0 ? gap && hasMissingFlag : flagsSet > 1 || !(gap || value == baseline)) {
            return Reading.FLAGS_DISAGREE;
        }
        if (flagsSet == 1) {
            return hasMissingFlag && features[input.missingFlag().getAsInt()] == 1 ? Reading.MISSING : Reading.PRESENT;
        }
        return gap ? Reading.MISSING : checkValue(value);
    }

    private Reading checkValue(double value) {
        if (input instanceof Input.Category category) {
            if (value != baseline && !(value >= 0 && value < category.codes() && value == Math.rint(value))) {
                return Reading.NOT_A_CODE;
            }
            return category.unmatched() instanceof Unmatched.Other other && value == other.code()
                    ? Reading.UNSEEN
                    : Reading.PRESENT;
        }
        for (Input.SpecialValue special : specialValues) {
            if (special.value() == value && value != baseline) {
                return Reading.RAW_SPECIAL_VALUE;
            }
        }
        return range.contains(value) ? Reading.PRESENT : Reading.OUT_OF_RANGE;
    }

    /** The feature to name when {@link #check} found fault. */
    public int faultyFeature(double[] features) {
        for (int flag : flags) {
            if (!isFlag(features[flag])) {
                return flag;
            }
        }
        return feature;
    }

    private static boolean isFlag(double value) {
        return value == 0 || value == 1;
    }

    /** Copies this input's features in one row out of columns, for {@link #check}. */
    public void gather(double[][] columns, int row, double[] features) {
        features[feature] = columns[feature][row];
        for (int flag : flags) {
            features[flag] = columns[flag][row];
        }
    }
}
