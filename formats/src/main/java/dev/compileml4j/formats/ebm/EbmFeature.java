package dev.compileml4j.formats.ebm;

import dev.compileml4j.formats.read.CategoryLabels;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One feature of an EBM, with its bins for main effects and, where they are coarser, for pairs and larger terms. */
final class EbmFeature {
    private final int index;
    private final SourceFeature source;
    private final List<EbmAxis> levels;

    EbmFeature(JsonField feature, int index) {
        this.index = index;
        SourceFeature number = SourceFeature.number(feature.get("name").text(), false);
        String type = feature.get("type").text();
        switch (type) {
            case "continuous" -> {
                levels = feature.get("cuts").items().stream().map(this::ranges).toList();
                source = number;
            }
            case "nominal", "ordinal" -> {
                Map<String, Integer> codes = new LinkedHashMap<>();
                List<JsonField> listed = feature.get("categories").items();
                listed.forEach(level -> level.items()
                        .forEach(bin -> labels(bin).forEach(label -> codes.putIfAbsent(label, codes.size()))));
                ModelLimit.CATEGORIES.check(codes.size());
                levels = listed.stream().map(level -> groups(level, codes)).toList();
                source = CategoryLabels.attachWritten(number, asTruths(List.copyOf(codes.keySet())));
            }
            default ->
                throw ModelRefusal.unsupported("the feature " + ModelRefusal.quote(number.name()) + " has the type "
                        + ModelRefusal.quote(type));
        }
    }

    SourceFeature source() {
        return source;
    }

    boolean hasBins() {
        return !levels.isEmpty();
    }

    /** A term of more features than there are levels takes the last level. */
    EbmAxis axis(int termFeatures) {
        return levels.get(Math.min(termFeatures, levels.size()) - 1);
    }

    /** A value that equals a cut belongs to the bin above it. */
    private EbmAxis ranges(JsonField cuts) {
        ModelLimit.CATEGORIES.check(cuts.items().size());
        List<ValueSet> bins = new ArrayList<>();
        double low = Double.NEGATIVE_INFINITY;
        for (JsonField item : cuts.items()) {
            double cut = item.anyNumber();
            if (!(cut >= low)) {
                throw cuts.expected("in rising order");
            }
            bins.add(ValueSet.below(cut));
            low = cut;
        }
        bins.add(ValueSet.ALL);
        return new EbmAxis(index, bins, bins.size() + 2, true);
    }

    private EbmAxis groups(JsonField level, Map<String, Integer> codes) {
        List<ValueSet> bins = new ArrayList<>();
        BitSet listed = new BitSet();
        for (JsonField bin : level.items()) {
            List<Integer> members = labels(bin).stream().map(codes::get).toList();
            for (int code : members) {
                if (listed.get(code)) {
                    throw level.expected("a list in which each category stands once");
                }
                listed.set(code);
            }
            bins.add(ValueSet.codes(
                    members.stream().mapToDouble(Integer::doubleValue).toArray()));
        }
        // A label that only another level lists is unseen in this one.
        bins.add(ValueSet.codes(listed.stream().asDoubleStream().toArray()).complement());
        return new EbmAxis(index, bins, bins.size() + 1, false);
    }

    /** Newer versions save a nominal column of true and false as the labels 0 and 1, and take either spelling. */
    private static List<String> asTruths(List<String> labels) {
        List<String> words = labels.stream()
                .map(label -> label.matches("0(\\.0)?") ? "False" : label.matches("1(\\.0)?") ? "True" : label)
                .toList();
        return words.size() == 2 && words.containsAll(List.of("False", "True")) ? words : labels;
    }

    /** A bin is one label, or a list of those that share it. */
    private static List<String> labels(JsonField bin) {
        return bin.value() instanceof Json.Array
                ? bin.items().stream().map(JsonField::text).toList()
                : List.of(bin.text());
    }
}
