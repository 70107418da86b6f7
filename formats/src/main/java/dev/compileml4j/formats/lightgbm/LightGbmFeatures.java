package dev.compileml4j.formats.lightgbm;

import dev.compileml4j.formats.read.CategoryLabels;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceFeature.Kind;
import dev.compileml4j.formats.source.SourceModel.Naming;
import dev.compileml4j.runtime.json.JsonField;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The inputs of a LightGBM model, with the labels that its Python package saves in the last line. */
final class LightGbmFeatures {
    private final List<String> names;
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

    /** The stated features are those that the user says were pandas category columns, and may be none. */
    List<SourceFeature> list(
            String declaredCategorical, List<JsonField> labelLists, List<String> stated, ModelBuilder builder) {
        Set<Integer> declared = declaredCategorical.matches("[\\d, ]*+")
                ? LightGbmSection.numbers("categorical_feature", declaredCategorical)
                        .integers()
                        .boxed()
                        .collect(Collectors.toSet())
                : Set.of();
        List<TrainedValues> values = new ArrayList<>();
        List<SourceFeature> features = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            values.add(TrainedValues.of(names.get(i), infos.get(i), declared.contains(i)));
            SourceFeature number = SourceFeature.number(names.get(i), false);
            features.add(values.get(i).categorical() ? number.withCategories(Kind.CODE, List.of()) : number);
        }
        if (labelLists.isEmpty() && stated.isEmpty()) {
            return features;
        }
        List<SourceFeature> lists = labelLists.stream()
                .map(list -> CategoryLabels.attach(SourceFeature.number(list.path(), false), list))
                .toList();
        LabelPlacement placement = new LabelPlacement(values, lists);
        List<Integer> places = stated.isEmpty() ? placement.inferred() : placement.stated(stated);
        placement.doubts().forEach(builder::doubtLabels);
        for (int list = 0; list < lists.size(); list++) {
            SourceFeature labels = lists.get(list);
            int place = places.get(list);
            features.set(place, features.get(place).withCategories(labels.kind(), labels.labels()));
        }
        return features;
    }

    /** Whether the trees take this feature as a number, as they do the codes of an ordered category. */
    boolean isRange(String name) {
        return infos.get(names.indexOf(name)).startsWith("[");
    }
}
