package dev.compileml4j.formats.stated;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.OneHotGroup;
import dev.compileml4j.formats.source.Link;
import dev.compileml4j.formats.source.ModelCode;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.ValueSet;

/** A saved model as the user says that it is used. */
public final class StatedModel {
    private StatedModel() {}

    public static SourceModel of(SourceModel saved, ModelReading reading) {
        SourceModel model = saved.withFacts(saved.facts().stating(reading));
        if (reading.link().isPresent()) {
            model = model.withLink(Link.of(reading.link().get()));
        }
        double missing = reading.missingValue().orElse(Double.NaN);
        if (!Double.isNaN(missing)) {
            model = model.treatingAsMissing(feature -> asStored(feature, missing));
        }
        // After the missing value, which the library compares with the codes.
        model = StatedCategories.attach(model, reading.categoryLabels());
        // After the missing value, since in a sparse matrix the zeros of one-hot columns are missing too.
        for (OneHotGroup group : reading.oneHot()) {
            model = new OneHotMerger(model, group).merged();
        }
        return reading.badClass().isPresent()
                ? RiskDirection.predicting(model, reading.badClass().get())
                : model;
    }

    private static ValueSet asStored(SourceFeature feature, double missing) {
        return feature.isLabelled() ? ValueSet.NONE : ValueSet.of(feature.float32() ? (float) missing : missing);
    }

    /** The refusal of an option that does not fit this model. */
    public static ModelFileException misfit(Setting option, String predicate) {
        return new ModelFileException(
                ModelCode.READING_DOES_NOT_FIT.of(Sentence.of(option).then(" " + predicate)));
    }
}
