package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.pmml.FieldCondition.Truth;
import dev.compileml4j.formats.pmml.ModelFields.FieldView;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ValueSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;

/** Turns PMML predicates into conditions on the user's raw values. */
record PredicateReader(ModelFields fields) {
    static final Set<String> NAMES =
            Set.of("True", "False", "SimplePredicate", "SimpleSetPredicate", "CompoundPredicate");

    /** The one predicate of a Node or Segment. */
    static XmlElement of(XmlElement owner) {
        List<XmlElement> found = owner.children().stream()
                .filter(child -> NAMES.contains(child.name()))
                .toList();
        if (found.size() != 1) {
            throw owner.corrupt("does not have exactly one predicate");
        }
        return found.get(0);
    }

    FieldCondition read(XmlElement predicate) {
        FieldCondition condition = onPreparedValue(predicate);
        InputField field = condition.field();
        return field == null ? condition : field.onRawValue(condition);
    }

    private FieldCondition onPreparedValue(XmlElement predicate) {
        return switch (predicate.name()) {
            case "True" -> FieldCondition.TRUE;
            case "False" -> FieldCondition.FALSE;
            case "SimplePredicate" -> simple(predicate, fields.view(predicate));
            case "SimpleSetPredicate" -> set(predicate, fields.view(predicate));
            default -> compound(predicate);
        };
    }

    private static FieldCondition simple(XmlElement predicate, FieldView view) {
        String operator = predicate.get("operator");
        if (operator.equals("isMissing")) {
            return new FieldCondition(view.field(), ValueSet.NONE, Truth.TRUE);
        }
        if (operator.equals("isNotMissing")) {
            return new FieldCondition(view.field(), ValueSet.ALL, Truth.FALSE);
        }
        if (!view.field().isNumber()) {
            predicate.oneOf("operator", "equal", "notEqual");
        }
        double value = constant(predicate, predicate.get("value"), view);
        ValueSet holds = switch (operator) {
            case "equal" -> ValueSet.of(value);
            case "notEqual" -> ValueSet.of(value).complement();
            case "lessThan" -> ValueSet.below(value);
            case "lessOrEqual" -> ValueSet.atMost(value);
            case "greaterThan" -> ValueSet.above(value);
            case "greaterOrEqual" -> ValueSet.atLeast(value);
            default -> throw predicate.unsupportedValue("operator");
        };
        return comparison(view, holds);
    }

    private static FieldCondition set(XmlElement predicate, FieldView view) {
        XmlElement array = predicate.child("Array");
        ValueSet members = ValueSet.of(words(array).stream()
                .mapToDouble(word -> constant(array, word, view))
                .toArray());
        return switch (predicate.get("booleanOperator")) {
            case "isIn" -> comparison(view, members);
            case "isNotIn" -> comparison(view, members.complement());
            default -> throw predicate.unsupportedValue("booleanOperator");
        };
    }

    private static double constant(XmlElement owner, String text, FieldView view) {
        if (!view.field().isNumber()) {
            return view.field().code(owner, text);
        }
        return view.floatTyped() ? (float) owner.parse(text) : owner.parse(text);
    }

    private static FieldCondition comparison(FieldView view, ValueSet holds) {
        return new FieldCondition(view.field(), view.narrowed() ? holds.beforeFloatRounding() : holds, Truth.UNKNOWN);
    }

    /** Values stand between spaces. One that holds a space is in double quotes, and there {@code \"} is a quote. */
    private static List<String> words(XmlElement array) {
        List<String> words = new ArrayList<>();
        String text = array.text();
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) <= ' ') {
                continue;
            }
            boolean quoted = text.charAt(at) == '"';
            int start = quoted ? ++at : at;
            while (at < text.length()
                    && (quoted ? text.charAt(at) != '"' || text.charAt(at - 1) == '\\' : text.charAt(at) > ' ')) {
                at++;
            }
            if (quoted && at == text.length()) {
                throw array.corrupt("has an unclosed quote");
            }
            words.add(text.substring(start, at).replace("\\\"", "\""));
            ModelLimit.CATEGORIES.check(words.size());
        }
        if (array.number("n", words.size()) != words.size()) {
            throw array.corrupt("does not hold as many values as its n says");
        }
        return words;
    }

    private FieldCondition compound(XmlElement predicate) {
        predicate.allowChildren(NAMES);
        ModelLimit.DEPTH.check(predicate.children().size());
        BinaryOperator<FieldCondition> combine = switch (predicate.get("booleanOperator")) {
            case "and" -> FieldCondition::and;
            case "or" -> FieldCondition::or;
            case "surrogate" -> FieldCondition::withSurrogate;
            default -> throw predicate.unsupportedValue("booleanOperator");
        };
        List<FieldCondition> parts = new ArrayList<>();
        for (XmlElement part : predicate.children()) {
            parts.add(onPreparedValue(part));
        }
        if (FieldCondition.fields(parts).size() > 1) {
            throw predicate.unsupported("combines several fields");
        }
        return parts.stream().reduce(combine).orElseThrow(() -> predicate.corrupt("is empty"));
    }
}
