package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.LabelSpelling;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceFeature.Kind;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.runtime.contract.LabelRule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.dmg.pmml.DataField;
import org.dmg.pmml.DataType;
import org.dmg.pmml.Interval;
import org.dmg.pmml.InvalidValueTreatmentMethod;
import org.dmg.pmml.MiningField;
import org.dmg.pmml.MissingValueTreatmentMethod;
import org.dmg.pmml.OpType;
import org.dmg.pmml.OutlierTreatmentMethod;
import org.dmg.pmml.PMMLObject;
import org.dmg.pmml.Value;
import org.jspecify.annotations.Nullable;

/** An input of the model: its DataField, and what its MiningField does with missing, invalid and outlying values. */
final class InputField {
    private final int index;
    private final MiningField mining;
    private final DataType type;
    private final InvalidValueTreatmentMethod invalidTreatment;

    /** Declared labels, and then any others that the file mentions, with their codes. */
    private final Map<String, Integer> labels = new LinkedHashMap<>();

    /** The texts that the file declares missing in a number, and that a table's reader does not know as such. */
    private final List<String> unknownGaps = new ArrayList<>();

    private final ValueSet invalid;
    private final ValueSet asMissing;

    /** The values that can reach a calculation. */
    private final ValueSet possible;

    private @Nullable LabelSpelling spelling;
    private final Map<LabelSpelling, Map<String, List<Integer>>> codesBySpelling = new HashMap<>();

    InputField(int index, DataField data, MiningField mining) {
        this.index = index;
        this.mining = mining;
        type = Operand.typeOf(data, data.getDataType() != null ? data.getDataType() : untyped(data));
        // pmml-model restates asIs as asValue with no replacement.
        invalidTreatment = mining.getInvalidValueTreatment() == InvalidValueTreatmentMethod.AS_VALUE
                        && mining.getInvalidValueReplacement() == null
                ? InvalidValueTreatmentMethod.AS_IS
                : mining.getInvalidValueTreatment();
        ValueSet valid = valid(data);
        ValueSet declaredMissing = declared(data, Value.Property.MISSING);
        invalid = valid.complement().or(declared(data, Value.Property.INVALID)).and(declaredMissing.complement());
        OutlierTreatmentMethod outliers = mining.getOutlierTreatment();
        if (outliers != OutlierTreatmentMethod.AS_IS && !isNumber()) {
            throw Markup.unsupported(mining, "outliers", outliers);
        }
        // Only a valid value is an outlier.
        ValueSet outlying = ValueSet.between(low(), high()).complement().and(invalid.complement());
        asMissing = declaredMissing
                .or(invalidTreatment == InvalidValueTreatmentMethod.AS_MISSING ? invalid : ValueSet.NONE)
                .or(outliers == OutlierTreatmentMethod.AS_MISSING_VALUES ? outlying : ValueSet.NONE);
        possible = asMissing.complement().and(type == DataType.BOOLEAN ? ValueSet.codes(0, 1) : ValueSet.ALL);
    }

    /** Before PMML 3, a field did not have to state its type. */
    private static DataType untyped(DataField data) {
        return data.getOpType() == OpType.CONTINUOUS ? DataType.DOUBLE : DataType.STRING;
    }

    private ValueSet valid(DataField data) {
        if (type == DataType.BOOLEAN) {
            return ValueSet.codes(code("false"), code("true"));
        }
        ModelLimit.FEATURES.check(data.getIntervals().size());
        ValueSet valid = declared(data, Value.Property.VALID);
        if (isNumber()) {
            for (Interval interval : data.getIntervals()) {
                valid = valid.or(Operand.numbersIn(interval, type));
            }
        }
        return valid.isEmpty() ? ValueSet.ALL : valid;
    }

    private ValueSet declared(DataField data, Value.Property property) {
        List<String> texts = data.getValues().stream()
                .filter(value -> value.getProperty() == property)
                .map(value -> Markup.required(value, value.getValue(), "value").toString())
                .toList();
        if (!isNumber()) {
            // A table's reader makes these missing already.
            return ValueSet.codes(texts.stream()
                    .filter(text -> property == Value.Property.VALID
                            || !List.of("", "NaN", "NA").contains(text))
                    .mapToDouble(this::code)
                    .toArray());
        }
        if (property == Value.Property.MISSING) {
            texts.stream()
                    .filter(text -> Double.isNaN(Markup.numberOrNaN(text)))
                    .filter(text -> !LabelRule.MISSING_KEYS.contains(LabelRule.STANDARD.key(text)))
                    .forEach(unknownGaps::add);
        }
        return ValueSet.of(texts.stream()
                .mapToDouble(text -> property == Value.Property.VALID
                        ? Markup.number(data, text, "value")
                        : Markup.numberOrNaN(text))
                .filter(number -> !Double.isNaN(number))
                .map(number -> Operand.rounded(number, type))
                .toArray());
    }

    private double low() {
        return bound(mining.getLowValue(), Double.NEGATIVE_INFINITY);
    }

    private double high() {
        return bound(mining.getHighValue(), Double.POSITIVE_INFINITY);
    }

    private double bound(@Nullable Number given, double absent) {
        return given == null ? absent : Operand.rounded(Markup.number(mining, given, "bound"), type);
    }

    private int code(String text) {
        ModelLimit.CATEGORIES.check(labels.size());
        // In a boolean any other text, such as a "?" that is declared missing, is a label of its own.
        String label = type == DataType.BOOLEAN
                ? LabelRule.truth(text).map(String::valueOf).orElse(text)
                : text;
        return labels.computeIfAbsent(label, unused -> labels.size());
    }

    /** The codes of the labels that are one of these texts, once they have been respelt. */
    ValueSet codesOf(Collection<String> texts, LabelSpelling respelt, PMMLObject asker) {
        boolean listsEveryLabel =
                invalid.contains(SourceFeature.UNSEEN) && invalidTreatment != InvalidValueTreatmentMethod.AS_IS;
        if (!listsEveryLabel) {
            if (spelling != null && !spelling.equals(respelt)) {
                throw Markup.unsupported(asker, "reads " + ModelRefusal.quote(name()) + " in a second spelling");
            }
            spelling = respelt;
        }
        if (respelt.equals(LabelSpelling.AS_WRITTEN)) {
            return ValueSet.codes(texts.stream().mapToDouble(this::code).toArray());
        }
        Map<String, List<Integer>> codes = codesBySpelling.computeIfAbsent(respelt, this::declaredCodes);
        boolean isContract = respelt.letters() == LabelSpelling.Letters.CONTRACT;
        List<Integer> found = new ArrayList<>();
        for (String text : texts) {
            String key = respelt.apply(text).strip();
            // No label becomes "Own" in upper case.
            if (isContract ? !OwnExtensions.standsForRefusal(text) : key.equals(text)) {
                found.addAll(codes.computeIfAbsent(key, unused -> List.of(code(text))));
            }
        }
        return ValueSet.codes(found.stream().mapToDouble(code -> code).toArray());
    }

    private Map<String, List<Integer>> declaredCodes(LabelSpelling respelt) {
        Map<String, List<Integer>> codes = new HashMap<>();
        labels.forEach(
                (label, code) -> codes.computeIfAbsent(respelt.apply(label).strip(), unused -> new ArrayList<>())
                        .add(code));
        return codes;
    }

    /** The input as the model sees it, after its treatments. */
    Operand prepared() {
        Datum whenMissing = Operand.constant(mining, mining.getMissingValueReplacement(), type);
        boolean replacesInvalid = invalidTreatment == InvalidValueTreatmentMethod.AS_VALUE;
        Datum whenInvalid =
                Operand.constant(mining, replacesInvalid ? mining.getInvalidValueReplacement() : null, type);
        Calculation present = present();
        Calculation prepared = inputs -> inputs.lacks(this)
                ? whenMissing
                : replacesInvalid && inputs.isIn(this, invalid) ? whenInvalid : present.of(inputs);
        return new Operand(type, prepared, type == DataType.STRING ? Map.of(this, LabelSpelling.AS_WRITTEN) : Map.of());
    }

    private Calculation present() {
        if (type == DataType.STRING) {
            Datum label = new Datum.Label(this);
            return inputs -> label;
        }
        if (type == DataType.BOOLEAN) {
            ValueSet truth = ValueSet.codes(1);
            return inputs -> Datum.of(inputs.isIn(this, truth));
        }
        if (mining.getOutlierTreatment() != OutlierTreatmentMethod.AS_EXTREME_VALUES) {
            return inputs -> inputs.number(this);
        }
        ValueSet tooLow = ValueSet.below(low()).and(invalid.complement());
        ValueSet tooHigh = ValueSet.above(high()).and(invalid.complement());
        return inputs -> inputs.isIn(this, tooLow)
                ? new Datum.Known(low())
                : inputs.isIn(this, tooHigh) ? new Datum.Known(high()) : inputs.number(this);
    }

    /** Whether a record without this input is invalid, whether or not its value would be used. */
    boolean isRequired() {
        return mining.getMissingValueTreatment() == MissingValueTreatmentMethod.RETURN_INVALID;
    }

    boolean canBeIn(ValueSet values) {
        return !values.and(possible).isEmpty();
    }

    private boolean isNumber() {
        return type != DataType.STRING && type != DataType.BOOLEAN;
    }

    int index() {
        return index;
    }

    String name() {
        return mining.getName();
    }

    ValueSet asMissing() {
        return asMissing;
    }

    List<String> unknownGaps() {
        return unknownGaps;
    }

    SourceFeature feature() {
        Kind kind = isNumber() ? Kind.NUMBER : type == DataType.STRING ? Kind.TEXT_LABEL : Kind.BOOLEAN_LABEL;
        boolean refusesInvalid = invalidTreatment == InvalidValueTreatmentMethod.RETURN_INVALID;
        return SourceFeature.number(name(), type == DataType.FLOAT)
                .withCategories(kind, List.copyOf(labels.keySet()))
                .accepting(refusesInvalid ? invalid.complement() : ValueSet.ALL)
                .spelt(finalSpelling());
    }

    private LabelSpelling finalSpelling() {
        LabelSpelling used = Objects.requireNonNullElse(spelling, LabelSpelling.AS_WRITTEN);
        boolean isBoolean = used.letters() == LabelSpelling.Letters.CONTRACT
                && labels.size() == 2
                && LabelRule.saysTrueOrFalse(labels.keySet());
        return isBoolean ? new LabelSpelling(LabelSpelling.Letters.TRUTH, used.maxLength()) : used;
    }
}
