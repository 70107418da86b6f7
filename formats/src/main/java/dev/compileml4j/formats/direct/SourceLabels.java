package dev.compileml4j.formats.direct;

import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.Split;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.runtime.contract.LabelRule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A model's labels beside an artifact's rule for matching them, which ignores letter case and padding. */
public final class SourceLabels {
    private SourceLabels() {}

    /** Two labels of one feature that an artifact would read as one. */
    public record LabelClash(String feature, String first, String second) {}

    /** By key under the standard rule, the code of the first label that has it. An empty label is a gap, and left out. */
    public static Map<String, Integer> codeOfKey(SourceFeature feature) {
        Map<String, Integer> codes = new LinkedHashMap<>();
        for (int code = 0; code < feature.labels().size(); code++) {
            codes.putIfAbsent(LabelRule.STANDARD.key(feature.labels().get(code)), code);
        }
        codes.remove("");
        return codes;
    }

    /** The first two such labels that the model tells apart, if there are any. */
    public static Optional<LabelClash> clash(SourceModel source) {
        List<Map<Integer, Integer>> twins =
                source.features().stream().map(SourceLabels::earlierTwins).toList();
        if (twins.stream().allMatch(Map::isEmpty)) {
            return Optional.empty();
        }
        Stream<Split> validity = IntStream.range(0, twins.size())
                .mapToObj(feature ->
                        new Split(feature, source.features().get(feature).accepted(), false));
        // A formula cannot be looked into, so it is taken to tell all labels apart.
        Stream<Split> byFormula = IntStream.range(0, source.formulas().isEmpty() ? 0 : twins.size())
                .boxed()
                .flatMap(feature ->
                        twins.get(feature).keySet().stream().map(code -> new Split(feature, ValueSet.of(code), false)));
        return Stream.concat(Stream.concat(validity, byFormula), source.splits())
                .flatMap(split -> {
                    SourceFeature feature = source.features().get(split.feature());
                    return twins.get(split.feature()).entrySet().stream()
                            .filter(twin -> split.goesLeft(twin.getKey()) != split.goesLeft(twin.getValue()))
                            .map(twin -> new LabelClash(
                                    feature.name(),
                                    feature.labels().get(twin.getValue()),
                                    feature.labels().get(twin.getKey())));
                })
                .findFirst();
    }

    private static Map<Integer, Integer> earlierTwins(SourceFeature feature) {
        Map<Integer, Integer> twins = new TreeMap<>();
        if (feature.kind() == SourceFeature.Kind.TEXT_LABEL) {
            Map<String, Integer> codes = codeOfKey(feature);
            for (int code = 0; code < feature.labels().size(); code++) {
                int first = codes.getOrDefault(
                        LabelRule.STANDARD.key(feature.labels().get(code)), code);
                if (first != code) {
                    twins.put(code, first);
                }
            }
        }
        return twins;
    }
}
