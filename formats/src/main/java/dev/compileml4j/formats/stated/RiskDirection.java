package dev.compileml4j.formats.stated;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.source.Link;
import dev.compileml4j.formats.source.ModelClasses;
import dev.compileml4j.formats.source.ModelCode;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.runtime.contract.LabelRule;
import java.util.Optional;
import java.util.Set;

/** Sees to it that a classifier's prediction is the probability of the bad outcome, and not of the good one. */
public final class RiskDirection {
    private static final Set<String> BAD_WORDS = Set.of("bad", "default");

    /** XGBoost and LightGBM save no classes, and know them by these numbers. */
    private static final ModelClasses UNNAMED = new ModelClasses("1", "0");

    private RiskDirection() {}

    /**
     * The model that an artifact may be made of. Where nothing says that the class that it predicts is the bad one, this
     * asks.
     *
     * @param badValue the bad outcome in the table, which answers the question if the model has that class
     */
    public static SourceModel settled(SourceModel model, Optional<String> badValue) {
        if (model.facts().stated().badClass().isPresent()
                || model.facts().classes().isEmpty()) {
            return model;
        }
        ModelClasses classes = model.facts().classes().get();
        // A model of the class 1 may have been trained on a flag that was made from the table's outcome.
        boolean flag = same(classes.predicted(), "1") || same(classes.predicted(), "true");
        Optional<String> answer =
                badValue.filter(label -> !flag && (isPredicted(classes, label) || isOther(classes, label)));
        if (answer.isPresent()) {
            SourceModel answered =
                    model.withFacts(model.facts().stating(model.facts().stated().withBadClass(answer.get())));
            return predicting(answered, answer.get());
        }
        if (isBad(classes.predicted())) {
            return model;
        }
        throw new ModelFileException(ModelCode.BAD_CLASS_UNKNOWN.of(
                Sentence.of("the model gives the probability of the class " + Records.quote(classes.predicted())
                                + ", and a score must rise with risk. Say which class is the bad outcome, "
                                + choices(classes) + ", with ")
                        .then(Setting.BAD_CLASS)));
    }

    /** Which class the probability is of, where that could be a surprise. */
    public static Optional<String> note(SourceModel model) {
        return model.facts()
                .classes()
                .map(ModelClasses::predicted)
                .filter(label -> !isBad(label))
                .map(label -> "The prediction is the probability of the class " + ModelRefusal.quote(label) + ".")
                .filter(note -> model.facts().stated().badClass().isEmpty());
    }

    static SourceModel predicting(SourceModel model, String label) {
        boolean logOdds = model.link().marginIsLogOdds();
        if (!logOdds && (model.facts().classes().isEmpty() || model.link() != Link.IDENTITY)) {
            throw StatedModel.misfit(Setting.BAD_CLASS, "applies to a classifier, and this model is a regressor");
        }
        ModelClasses classes = model.facts().classes().orElse(UNNAMED);
        if (isPredicted(classes, label)) {
            return model;
        }
        if (!isOther(classes, label)) {
            throw StatedModel.misfit(
                    Setting.BAD_CLASS, "names " + Records.quote(label) + ", but must be " + choices(classes));
        }
        return model.subtractedFrom(logOdds ? 0 : 1)
                .withFacts(model.facts().withClasses(new ModelClasses(label, classes.predicted())));
    }

    private static String choices(ModelClasses classes) {
        return Records.quote(classes.predicted()) + " or " + Records.quote(classes.other());
    }

    private static boolean isBad(String label) {
        return LabelRule.truth(label).orElse(false) || BAD_WORDS.contains(LabelRule.STANDARD.key(label));
    }

    private static boolean isPredicted(ModelClasses classes, String label) {
        return same(classes.predicted(), label) && !classes.other().equals(label);
    }

    private static boolean isOther(ModelClasses classes, String label) {
        return same(classes.other(), label);
    }

    private static boolean same(String first, String second) {
        Optional<Boolean> truth = LabelRule.truth(first);
        return LabelRule.STANDARD.key(first).equals(LabelRule.STANDARD.key(second))
                || (truth.isPresent() && truth.equals(LabelRule.truth(second)));
    }
}
