package dev.compileml4j.formats.lightgbm;

import dev.compileml4j.formats.read.CategoryLabels;
import dev.compileml4j.formats.read.NumberList;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceFeature.Kind;
import dev.compileml4j.formats.source.SourceModel.Naming;
import dev.compileml4j.runtime.json.JsonField;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The inputs of a LightGBM model, with the labels that its Python package saves in the last line. */
final class LightGbmFeatures {
    private final List<String> names;

    /** For each feature its range in brackets, its category codes between colons, or "none" if it was constant. */
    private final List<String> infos;

    LightGbmFeatures(LightGbmSection header) {
        names = header.words("feature_names");
        infos = header.words("feature_infos");
        if (names.size() != header.integer("max_feature_idx") + 1 || infos.size() != names.size()) {
            throw ModelRefusal.corrupt("feature_names, feature_infos and max_feature_idx disagree");
        }
    }

    Naming naming() {
        return IntStream.range(0, names.size()).allMatch(i -> names.get(i).equals("Column_" + i))
                ? Naming.POSITIONAL
                : Naming.UNDERSCORES;
    }

    /**
     * The file lists labels for each pandas category column, but not which columns those were. They are the categorical
     * features unless a column was ordered, or plain codes were declared categorical too.
     */
    List<SourceFeature> list(String declaredCategorical, List<JsonField> labelLists) {
        NavigableSet<Integer> categorical = categorical(declaredCategorical);
        if (!labelLists.isEmpty() && labelLists.size() != categorical.size()) {
            throw unplaceable();
        }
        List<SourceFeature> features = new ArrayList<>();
        int nextList = 0;
        for (int i = 0; i < names.size(); i++) {
            SourceFeature feature = SourceFeature.number(names.get(i), false);
            if (categorical.contains(i)) {
                feature = labelLists.isEmpty()
                        ? feature.withCategories(Kind.CODE, List.of())
                        : CategoryLabels.attach(feature, labelLists.get(nextList++));
                requireLabelForEachCode(feature, i);
            }
            features.add(feature);
        }
        return features;
    }

    private NavigableSet<Integer> categorical(String declared) {
        NavigableSet<Integer> indices = new TreeSet<>();
        IntStream.range(0, names.size()).filter(this::hasCodes).forEach(indices::add);
        if (!declared.startsWith("name:")) {
            LightGbmSection.numbers("categorical_feature", declared).integers().forEach(indices::add);
        }
        return indices.subSet(0, true, names.size(), false);
    }

    private boolean hasCodes(int feature) {
        return !infos.get(feature).startsWith("[") && !infos.get(feature).equals("none");
    }

    private void requireLabelForEachCode(SourceFeature feature, int index) {
        if (feature.isLabelled() && hasCodes(index)) {
            NumberList codes =
                    LightGbmSection.numbers("feature_infos", infos.get(index).replace(':', ' '));
            if (codes.stream().anyMatch(code -> code >= feature.labels().size())) {
                throw unplaceable();
            }
        }
    }

    private static RuntimeException unplaceable() {
        return ModelRefusal.unsupported(
                "the file does not say which features its pandas_categorical labels belong to: it"
                        + " has ordered categories, or both category columns and plain codes");
    }
}
