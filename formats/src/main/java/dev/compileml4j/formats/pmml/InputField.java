package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.pmml.FieldCondition.Truth;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceFeature.Kind;
import dev.compileml4j.formats.source.Split;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.runtime.contract.LabelRule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An input of the model: its DataField, and what its MiningField does with missing, invalid and outlying values. Those
 * treatments are folded into each split on the field, so that rows need no preparing.
 */
final class InputField {
    private final int index;
    private final XmlElement mining;
    private final Kind kind;
    private final boolean float32;

    /** Declared labels, and then any others that the file mentions, with their codes. */
    private final Map<String, Integer> labels = new LinkedHashMap<>();

    private final String invalidTreatment;
    private final String outlierTreatment;
    private final ValueSet invalid;
    private final ValueSet asMissing;

    InputField(int index, XmlElement data, XmlElement mining) {
        this.index = index;
        this.mining = mining;
        String type = data.oneOf("dataType", "double", "float", "integer", "string", "boolean");
        float32 = type.equals("float");
        kind = type.equals("string") ? Kind.TEXT_LABEL : type.equals("boolean") ? Kind.BOOLEAN_LABEL : Kind.NUMBER;
        data.allowChildren(Set.of("Value", "Interval"));
        mining.oneOf("missingValueTreatment", "asIs", "asMean", "asMode", "asMedian", "asValue");
        invalidTreatment = mining.oneOf("invalidValueTreatment", "returnInvalid", "asIs", "asMissing", "asValue");
        outlierTreatment = mining.oneOf("outliers", "asIs", "asMissingValues", "asExtremeValues");

        ValueSet valid = valid(data);
        ValueSet declaredMissing = values(data, "missing");
        invalid = valid.complement().or(values(data, "invalid")).and(declaredMissing.complement());
        if (!outlierTreatment.equals("asIs") && !invalid.isEmpty() && !invalidTreatment.equals("returnInvalid")) {
            throw mining.unsupported("treats both outliers and invalid values");
        }
        asMissing = declaredMissing
                .or(invalidTreatment.equals("asMissing") ? invalid : ValueSet.NONE)
                .or(outlierTreatment.equals("asMissingValues") ? outliers() : ValueSet.NONE);
    }

    private ValueSet valid(XmlElement data) {
        if (kind == Kind.BOOLEAN_LABEL) {
            return ValueSet.of(code(data, "false"), code(data, "true"));
        }
        ValueSet valid = values(data, "valid");
        ModelLimit.FEATURES.check(data.children("Interval").size());
        for (XmlElement interval : data.children("Interval")) {
            String closure = interval.oneOf("closure", "closedClosed", "openOpen", "openClosed", "closedOpen");
            double low = bound(interval, "leftMargin", Double.NEGATIVE_INFINITY);
            double high = bound(interval, "rightMargin", Double.POSITIVE_INFINITY);
            valid = valid.or((closure.startsWith("open") ? ValueSet.above(low) : ValueSet.atLeast(low))
                    .and(closure.endsWith("Open") ? ValueSet.below(high) : ValueSet.atMost(high)));
        }
        return valid.isEmpty() ? ValueSet.ALL : valid;
    }

    /** NaN and the empty text are left out, since a table's reader makes them missing already. */
    private ValueSet values(XmlElement data, String property) {
        return ValueSet.of(data.children("Value").stream()
                .filter(value ->
                        value.oneOf("property", "valid", "invalid", "missing").equals(property))
                .filter(value ->
                        property.equals("valid") || !List.of("", "NaN", "NA").contains(value.get("value")))
                .mapToDouble(value -> code(value, value.get("value")))
                .toArray());
    }

    private double bound(XmlElement owner, String attribute, double absent) {
        return owner.has(attribute) ? code(owner, owner.get(attribute)) : absent;
    }

    private double low() {
        return bound(mining, "lowValue", Double.NEGATIVE_INFINITY);
    }

    private double high() {
        return bound(mining, "highValue", Double.POSITIVE_INFINITY);
    }

    private ValueSet outliers() {
        return ValueSet.between(low(), high()).complement();
    }

    boolean isNumber() {
        return kind == Kind.NUMBER;
    }

    boolean isFloat32() {
        return float32;
    }

    /** The value that stands for a constant of the field's own type. */
    double code(XmlElement owner, String constant) {
        if (isNumber()) {
            return float32 ? (float) owner.parse(constant) : owner.parse(constant);
        }
        ModelLimit.CATEGORIES.check(labels.size());
        String label = kind == Kind.BOOLEAN_LABEL ? booleanLabel(constant) : constant;
        return labels.computeIfAbsent(label, unused -> labels.size());
    }

    /** Any other constant, such as a "?" that is declared missing, is a label of its own. */
    private static String booleanLabel(String constant) {
        return LabelRule.truth(constant).map(String::valueOf).orElse(constant);
    }

    /** A condition on the field's prepared value, restated for the value in the user's row. */
    FieldCondition onRawValue(FieldCondition prepared) {
        ValueSet given = prepared.holds();
        ValueSet holds = given;
        if (outlierTreatment.equals("asExtremeValues")) {
            holds = holds.overriding(ValueSet.below(low()), given.contains(low()))
                    .overriding(ValueSet.above(high()), given.contains(high()));
        }
        if (invalidTreatment.equals("asValue")) {
            holds = holds.overriding(invalid, given.contains(replacement("invalidValueReplacement")));
        }
        Truth whenMissing = mining.has("missingValueReplacement")
                ? Truth.of(given.contains(replacement("missingValueReplacement")))
                : prepared.whenMissing();
        return new FieldCondition(this, holds, whenMissing);
    }

    private double replacement(String attribute) {
        double value = code(mining, mining.get(attribute));
        if (Double.isNaN(value)) {
            throw mining.unsupportedValue(attribute);
        }
        return value;
    }

    Split split(ValueSet left, boolean missingLeft) {
        return new Split(index, left, missingLeft, asMissing);
    }

    SourceFeature feature() {
        return SourceFeature.number(mining.get("name"), float32)
                .withCategories(kind, List.copyOf(labels.keySet()))
                .accepting(invalidTreatment.equals("returnInvalid") ? invalid.complement() : ValueSet.ALL);
    }
}
