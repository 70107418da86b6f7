package dev.compileml4j.formats.pmml;

import java.util.List;
import java.util.Set;

/** What every kind of PMML model has: a MiningSchema, an Output and Targets. */
final class ModelParts {
    private ModelParts() {}

    /** Refuses a model whose schema or outputs would change what its trees see or give. */
    static void check(Element model) {
        model.oneOf("functionName", "regression", "classification");
        model.oneOf("isScorable", "true", "1");
        Element parent = model.parent();
        if (parent != null && !parent.is("PMML")) {
            for (Element field : model.child("MiningSchema").children()) {
                field.forbid("missingValueReplacement", "invalidValueReplacement");
                field.oneOf("outliers", "asIs");
                field.oneOf("invalidValueTreatment", "returnInvalid", "asIs");
            }
        }
        for (Element output : model.within("Output")) {
            output.oneOf("feature", "predictedValue", "probability", "predictedDisplayValue", "entityId");
            output.allowChildren(Set.of());
        }
    }

    static Rescaling rescaling(Element model) {
        List<Element> targets = model.within("Targets");
        if (targets.isEmpty()) {
            return Rescaling.NONE;
        }
        Element target = model.child("Targets").child("Target");
        target.forbid("min", "max", "castInteger");
        target.children().forEach(value -> value.forbid("defaultValue", "priorProbability"));
        if (model.get("functionName").equals("classification")) {
            target.forbid("rescaleFactor", "rescaleConstant");
        }
        return new Rescaling(target.number("rescaleFactor", 1), target.number("rescaleConstant", 0));
    }

    /** Whether a later model may use this one's outputs. */
    static boolean isInChain(Element model) {
        Element segment = model.parent();
        Element segmentation = segment == null ? null : segment.parent();
        return segmentation != null
                && segmentation.get("multipleModelMethod", "").equals("modelChain");
    }
}
