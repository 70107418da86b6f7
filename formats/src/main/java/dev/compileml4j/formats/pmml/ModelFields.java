package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceFeature;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The inputs and the target of the outermost model, and the casts through which its trees may see the inputs. */
final class ModelFields {
    private final Map<String, InputField> inputs = new LinkedHashMap<>();
    private final List<String> classes = new ArrayList<>();
    private final Map<String, XmlElement> derived = new HashMap<>();

    /**
     * An input as a predicate sees it.
     *
     * @param floatTyped whether the predicate's constants are floats
     * @param narrowed whether a double input was cast to float on the way
     */
    record FieldView(InputField field, boolean floatTyped, boolean narrowed) {}

    ModelFields(XmlElement root, XmlElement model) {
        Map<String, XmlElement> dataFields = new HashMap<>();
        root.child("DataDictionary").children().forEach(field -> dataFields.put(field.get("name"), field));
        int targets = 0;
        for (XmlElement mining : model.child("MiningSchema").children()) {
            XmlElement data = dataFields.get(mining.get("name"));
            if (data == null) {
                throw mining.corrupt("names no DataField");
            }
            String usage = mining.oneOf(
                    "usageType", "active", "target", "predicted", "supplementary", "frequencyWeight", "analysisWeight");
            if (usage.equals("active")) {
                ModelLimit.FEATURES.check(inputs.size() + 1L);
                if (inputs.put(mining.get("name"), new InputField(inputs.size(), data, mining)) != null) {
                    throw mining.corrupt("repeats a field");
                }
            } else if (usage.equals("target") || usage.equals("predicted")) {
                targets++;
                data.children("Value").stream()
                        .filter(value -> value.get("property", "valid").equals("valid"))
                        .forEach(value -> classes.add(value.get("value")));
            }
        }
        if (targets > 1) {
            throw ModelRefusal.wrongCount(targets, "targets");
        }
    }

    List<SourceFeature> features() {
        return inputs.values().stream().map(InputField::feature).toList();
    }

    /** The class whose probability is the prediction: 1 if the other is 0, and otherwise the second declared. */
    String positiveClass() {
        if (classes.isEmpty()) {
            throw ModelRefusal.unsupported("the classifier's DataDictionary does not list its classes");
        }
        if (classes.size() != 2) {
            throw ModelRefusal.wrongCount(classes.size(), "classes");
        }
        return classes.equals(List.of("1", "0")) ? "1" : classes.get(1);
    }

    /** An attribute that must name one of the target's classes. */
    String classIn(XmlElement owner, String attribute) {
        if (!classes.contains(owner.get(attribute))) {
            throw owner.corrupt("is of a class that the target does not have");
        }
        return owner.get(attribute);
    }

    /** Makes an element's derived fields known. Only those that a split uses have to be plain casts. */
    void define(List<XmlElement> transformations) {
        for (XmlElement field : transformations) {
            if (inputs.containsKey(field.get("name")) || derived.put(field.get("name"), field) != null) {
                throw field.unsupported("reuses the name of another field");
            }
        }
    }

    void forget(List<XmlElement> transformations) {
        transformations.forEach(field -> derived.remove(field.get("name")));
    }

    FieldView view(XmlElement predicate) {
        return view(predicate, 0);
    }

    private FieldView view(XmlElement reference, int level) {
        ModelLimit.NESTING.check(level);
        String name = reference.get("field");
        InputField input = inputs.get(name);
        if (input != null) {
            return new FieldView(input, input.isFloat32(), false);
        }
        XmlElement cast = derived.get(name);
        if (cast == null) {
            throw reference.unsupported(
                    "uses " + ModelRefusal.quote(name) + ", a field that is not an input of the model");
        }
        cast.allowChildren(Set.of("FieldRef"));
        XmlElement source = cast.child("FieldRef");
        source.forbid("mapMissingTo");
        FieldView from = view(source, level + 1);
        if (!from.field.isNumber()) {
            throw cast.unsupported("converts a field that is not a number");
        }
        boolean toFloat = cast.oneOf("dataType", "double", "float").equals("float");
        return new FieldView(from.field, toFloat, from.narrowed || (toFloat && !from.field.isFloat32()));
    }
}
