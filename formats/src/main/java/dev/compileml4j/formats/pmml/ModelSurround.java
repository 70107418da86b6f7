package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.ModelRefusal;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.dmg.pmml.InvalidValueTreatmentMethod;
import org.dmg.pmml.MiningField;
import org.dmg.pmml.MiningFunction;
import org.dmg.pmml.MissingValueTreatmentMethod;
import org.dmg.pmml.Model;
import org.dmg.pmml.OutlierTreatmentMethod;
import org.dmg.pmml.OutputField;
import org.dmg.pmml.ResultFeature;
import org.dmg.pmml.Target;
import org.dmg.pmml.TargetValue;
import org.dmg.pmml.scorecard.Scorecard;

/** What every kind of PMML model has around its core: a MiningSchema, Targets and an Output. */
record ModelSurround(Model model, ModelContext context) {
    private static final Set<ResultFeature> FURTHER_RESULTS =
            Set.of(ResultFeature.TRANSFORMED_VALUE, ResultFeature.DECISION);

    void checkTask() {
        MiningFunction function = Markup.required(model, model.getMiningFunction(), "functionName");
        if (function != MiningFunction.CLASSIFICATION && function != MiningFunction.REGRESSION) {
            throw Markup.unsupported(model, "functionName", function);
        }
        if (!model.isScorable()) {
            throw Markup.unsupported(model, "isScorable", false);
        }
    }

    /** Only the outermost model may treat an input's values. */
    void checkInnerSchema() {
        for (MiningField field :
                Markup.required(model, model.getMiningSchema(), "MiningSchema").getMiningFields()) {
            Markup.forbid(field, field.getMissingValueReplacement(), "missingValueReplacement");
            Markup.forbid(field, field.getInvalidValueReplacement(), "invalidValueReplacement");
            if (field.getOutlierTreatment() != OutlierTreatmentMethod.AS_IS) {
                throw Markup.unsupported(field, "outliers", field.getOutlierTreatment());
            }
            if (field.getInvalidValueTreatment() == InvalidValueTreatmentMethod.AS_MISSING) {
                throw Markup.unsupported(field, "invalidValueTreatment", field.getInvalidValueTreatment());
            }
            if (field.getMissingValueTreatment() == MissingValueTreatmentMethod.RETURN_INVALID) {
                throw Markup.unsupported(field, "missingValueTreatment", field.getMissingValueTreatment());
            }
        }
    }

    /** The classes that the Targets or the Output name. */
    void learnClasses() {
        context.classes()
                .learn(targets().stream()
                        .flatMap(target -> target.getTargetValues().stream())
                        .map(TargetValue::getValue));
        List<Object> named = outputs().stream()
                .filter(output -> output.getResultFeature() == ResultFeature.PROBABILITY)
                .flatMap(output -> Stream.ofNullable(output.getValue()))
                .toList();
        if (named.size() > 1) {
            context.classes().learn(named.stream());
        }
    }

    /** The prediction once the Targets have had their say. */
    ModelSum rescaled(ModelSum prediction) {
        List<Target> targets = targets();
        if (targets.isEmpty()) {
            return prediction;
        }
        if (targets.size() > 1) {
            throw ModelRefusal.wrongCount(targets.size(), "targets");
        }
        Target target = targets.get(0);
        Markup.forbid(target, target.getMin(), "min");
        Markup.forbid(target, target.getMax(), "max");
        Markup.forbid(target, target.getCastInteger(), "castInteger");
        if (target.getTargetValues().stream()
                .anyMatch(value -> value.getDefaultValue() != null || value.getPriorProbability() != null)) {
            context.builder()
                    .note("The file gives a default to a row that the model cannot score. It is no prediction for"
                            + " that row, and is not used.");
        }
        double factor = Markup.number(target, target.getRescaleFactor(), "rescaleFactor");
        double constant = Markup.number(target, target.getRescaleConstant(), "rescaleConstant");
        if (factor == 1 && constant == 0) {
            return prediction;
        }
        if (ModelContext.isClassifier(model)) {
            throw Markup.unsupported(target, "rescales a class");
        }
        return prediction.times(target, factor).plus(constant);
    }

    /** Gives the later models of a chain this one's outputs. */
    void publish(ModelSum prediction, FieldScope chain) {
        if (!ModelContext.isClassifier(model)) {
            outputs().forEach(output -> new ChainOutputs(chain).publish(output, prediction));
        }
    }

    /**
     * A score or a probability stands whatever is worked out from it. But a regressor's own value may be only a step,
     * such as log-odds before an Output turns them into the probability.
     */
    void checkFurtherResults() {
        List<OutputField> further = outputs().stream()
                .filter(output -> FURTHER_RESULTS.contains(output.getResultFeature()) && output.isFinalResult())
                .toList();
        if (further.isEmpty()) {
            return;
        }
        if (!(model instanceof Scorecard) && !ModelContext.isClassifier(model)) {
            throw Markup.unsupported(further.get(0), "feature", further.get(0).getResultFeature());
        }
        context.builder()
                .note("The file works out further results from its prediction, such as "
                        + ModelRefusal.quote(String.valueOf(further.get(0).getName())) + ". They are not imported.");
    }

    private List<Target> targets() {
        return model.getTargets() == null ? List.of() : model.getTargets().getTargets();
    }

    private List<OutputField> outputs() {
        return model.getOutput() == null ? List.of() : model.getOutput().getOutputFields();
    }
}
