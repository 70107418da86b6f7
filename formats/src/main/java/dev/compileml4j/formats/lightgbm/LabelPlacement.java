package dev.compileml4j.formats.lightgbm;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.source.LabelDoubt;
import dev.compileml4j.formats.source.ModelCode;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.stated.StatedModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds the features that a file's lists of labels belong to. There is a list for each pandas category column, in the
 * order of the columns, but without their names. An ordered column became a number, and a categorical feature may have
 * held plain codes and have no list.
 */
final class LabelPlacement {
    private final List<TrainedValues> features;

    /** Each list as the labels of a feature that has no name yet. */
    private final List<SourceFeature> lists;

    private final Map<String, LabelDoubt> doubts = new HashMap<>();

    LabelPlacement(List<TrainedValues> features, List<SourceFeature> lists) {
        this.features = features;
        this.lists = lists;
    }

    /** The feature of each list, as the user names them. */
    List<Integer> stated(List<String> names) {
        List<Integer> places =
                names.stream().map(this::named).distinct().sorted().toList();
        if (places.size() != lists.size()) {
            throw misfit("must name a feature for each of the file's lists of labels, and there are " + lists.size());
        }
        IntStream.range(0, lists.size())
                .filter(list -> !fits(list, places.get(list)))
                .findFirst()
                .ifPresent(list -> {
                    throw misfit("names " + quote(places.get(list)) + ", whose values in training are no codes of "
                            + labels(list));
                });
        return places;
    }

    /** The feature of each list, where the file leaves no real doubt. */
    List<Integer> inferred() {
        List<Integer> categorical = IntStream.range(0, features.size())
                .filter(feature -> features.get(feature).categorical())
                .boxed()
                .toList();
        if (categorical.size() == lists.size()
                && IntStream.range(0, lists.size()).allMatch(list -> fits(list, categorical.get(list)))) {
            IntStream.range(0, lists.size()).forEach(list -> weighRival(list, categorical.get(list)));
            return categorical;
        }
        List<Integer> earliest = packed(true);
        if (earliest.size() != lists.size() || !earliest.equals(packed(false))) {
            throw question("it has ordered categories, or both category columns and plain codes");
        }
        return earliest;
    }

    /** The doubts about what {@link #inferred} gave, by feature. */
    Map<String, LabelDoubt> doubts() {
        return doubts;
    }

    /** Text on the wrong feature shows at once, as the right one then refuses it. Numbers may not. */
    private void weighRival(int list, int place) {
        SourceFeature labelled = lists.get(list);
        int count = labelled.labels().size();
        List<String> codes = IntStream.range(0, count).mapToObj(String::valueOf).toList();
        Optional<TrainedValues> rival = features.stream()
                .filter(feature -> !feature.categorical() && feature.hasAllCodes(count))
                .findFirst();
        if (labelled.kind() != SourceFeature.Kind.NUMBER_LABEL
                || labelled.labels().equals(codes)
                || rival.isEmpty()) {
            return;
        }
        String rivalry = Records.quote(rival.get().name()) + " could have been an ordered category of " + labels(list)
                + ", and " + quote(place) + " plain codes";
        if (!features.get(place).hasAllCodes(count) || labelled.labels().containsAll(codes)) {
            throw question(rivalry);
        }
        Sentence complaint = Sentence.of("is no label of the model, but is one of its codes, and " + rivalry
                        + ". Name the pandas category columns with ")
                .then(Setting.PANDAS_CATEGORIES);
        doubts.put(features.get(place).name(), new LabelDoubt(codes::contains, complaint));
    }

    /** Each list on the first, or the last, feature that it fits. If the two agree, there is no other way. */
    private List<Integer> packed(boolean early) {
        List<Integer> places = new ArrayList<>();
        for (int step = 0; step < features.size() && places.size() < lists.size(); step++) {
            int feature = early ? step : features.size() - 1 - step;
            if (fits(early ? places.size() : lists.size() - 1 - places.size(), feature)) {
                places.add(early ? places.size() : 0, feature);
            }
        }
        return places;
    }

    private boolean fits(int list, int feature) {
        return features.get(feature).couldBeCodes(lists.get(list).labels().size());
    }

    private int named(String name) {
        return IntStream.range(0, features.size())
                .filter(feature -> features.get(feature).name().equals(name.replace(' ', '_')))
                .findFirst()
                .orElseThrow(() -> misfit("names " + Records.quote(name) + ", which is no feature of the model"));
    }

    private String quote(int feature) {
        return Records.quote(features.get(feature).name());
    }

    private String labels(int list) {
        return "the labels " + Records.quote(lists.get(list).labels());
    }

    private static ModelFileException question(String cause) {
        return new ModelFileException(ModelCode.MODEL_UNSUPPORTED.of(
                Sentence.of("the file does not say which features its pandas_categorical labels belong to: " + cause
                                + ". Name every feature that was a pandas category column with ")
                        .then(Setting.PANDAS_CATEGORIES)));
    }

    private static ModelFileException misfit(String predicate) {
        return StatedModel.misfit(Setting.PANDAS_CATEGORIES, predicate);
    }
}
