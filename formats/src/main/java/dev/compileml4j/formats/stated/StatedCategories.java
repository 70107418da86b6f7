package dev.compileml4j.formats.stated;

import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.read.CategoryLabels;
import dev.compileml4j.formats.source.NamedCodes;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.ValueSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Gives the user's labels to the features that a model's file knows only by code. */
final class StatedCategories {
    private StatedCategories() {}

    static SourceModel attach(SourceModel model, Map<String, List<String>> stated) {
        List<SourceFeature> features = new ArrayList<>(model.features());
        Set<String> labelled = new HashSet<>();
        new TreeMap<>(stated).forEach((name, labels) -> {
            int index = indexOf(model, name, labels.isEmpty() ? Setting.CATEGORY_CODES : Setting.CATEGORY_LABELS);
            if (!labels.isEmpty()) {
                requireOneForEachCode(name, labels, NamedCodes.of(model, index));
                features.set(index, CategoryLabels.attachWritten(features.get(index), labels));
                labelled.add(name);
            }
        });
        if (labelled.isEmpty()) {
            return model;
        }
        // pandas turns a label outside a column's categories into a gap.
        return model.withFeatures(features, model.monotone(), UnaryOperator.identity(), UnaryOperator.identity())
                .treatingAsMissing(feature ->
                        labelled.contains(feature.name()) ? ValueSet.of(SourceFeature.UNSEEN) : ValueSet.NONE);
    }

    private static int indexOf(SourceModel model, String name, Setting option) {
        List<String> coded = model.features().stream()
                .filter(feature -> feature.kind() == SourceFeature.Kind.CODE)
                .map(SourceFeature::name)
                .toList();
        if (!coded.contains(name)) {
            throw StatedModel.misfit(
                    option,
                    "names " + Records.quote(name)
                            + ", but is for categorical features whose labels the file lacks. The model has "
                            + (coded.isEmpty() ? "none" : Records.quote(coded)));
        }
        return model.features().stream().map(SourceFeature::name).toList().indexOf(name);
    }

    private static void requireOneForEachCode(String name, List<String> labels, NamedCodes codes) {
        if (labels.stream().anyMatch(String::isBlank) || Set.copyOf(labels).size() < labels.size()) {
            throw StatedModel.misfit(
                    Setting.CATEGORY_LABELS, "gives " + Records.quote(name) + " an empty label, or one label twice");
        }
        if (labels.size() <= codes.highest()) {
            throw StatedModel.misfit(
                    Setting.CATEGORY_LABELS,
                    "gives " + Records.quote(name) + " too few labels: the trees use the code " + codes.highest()
                            + ", so it had at least " + (codes.highest() + 1) + ". List them all");
        }
    }
}
