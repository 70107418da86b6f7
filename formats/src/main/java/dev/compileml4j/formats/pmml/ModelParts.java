package dev.compileml4j.formats.pmml;

import java.util.List;
import java.util.Set;

/** What every kind of PMML model has: a MiningSchema, an Output and Targets. */
final class ModelParts {
    private ModelParts() {}

    /** Refuses a model whose schema or outputs would change what its trees see or give. */
    static void check(XmlElement model) {
        model.oneOf("functionName", "regression", "classification");
        model.oneOf("isScorable", "true", "1");
        XmlElement parent = model.parent();
        if (parent != null && !parent.is("PMML")) {
            for (XmlElement field : model.child("MiningSchema").children()) {
                field.forbid("missingValueReplacement", "invalidValueReplacement");
                field.oneOf("outliers", "asIs");
                field.oneOf("invalidValueTreatment", "returnInvalid", "asIs");
            }
        }
        for (XmlElement output : model.within("Output")) {
            output.oneOf("feature", "predictedValue", "probability", "predictedDisplayValue", "entityId");
            output.allowChildren(Set.of());
        }
    }

    static boolean isClassifier(XmlElement model) {
        return model.get("functionName").equals("classification");
    }

    static Rescaling rescaling(XmlElement model) {
        List<XmlElement> targets = model.within("Targets");
        if (targets.isEmpty()) {
            return Rescaling.NONE;
        }
        XmlElement target = model.child("Targets").child("Target");
        target.forbid("min", "max", "castInteger");
        target.children().forEach(value -> value.forbid("defaultValue", "priorProbability"));
        if (isClassifier(model)) {
            target.forbid("rescaleFactor", "rescaleConstant");
        }
        return new Rescaling(target.number("rescaleFactor", 1), target.number("rescaleConstant", 0));
    }

    /** Whether a later model may use this one's outputs. */
    static boolean isInChain(XmlElement model) {
        XmlElement segment = model.parent();
        XmlElement segmentation = segment == null ? null : segment.parent();
        return segmentation != null
                && segmentation.get("multipleModelMethod", "").equals("modelChain");
    }
}
