package dev.compileml4j.governance.report;

import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.model.card.Bin;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.NoticePart;
import dev.compileml4j.runtime.spec.NoticeRule;
import dev.compileml4j.runtime.spec.NoticeSentence;
import dev.compileml4j.runtime.spec.PolicyRules;
import dev.compileml4j.stats.binning.Thresholds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One sentence of a policy. Where a column has the same words for several subjects, such as both sides, they are one
 * sentence, since no notice tells them apart.
 *
 * @param values those that pick it, in words
 */
record StoredSentence(SentenceCounts.Said said, List<String> subjects, List<String> values, boolean generated) {
    /** In the policy's order, with the last resort at the end. */
    static List<StoredSentence> of(PolicyRules policy, FeatureWords words) {
        Map<SentenceCounts.Said, StoredSentence> byWords = new LinkedHashMap<>();
        for (NoticeRule reason : policy.reasons()) {
            for (NoticePart part : reason.parts()) {
                for (int position = 0; position < part.sentences().size(); position++) {
                    NoticeSentence sentence = part.sentences().get(position);
                    SentenceCounts.Said said = new SentenceCounts.Said(
                            reason.code(), Optional.of(part.input().column()), sentence.message());
                    StoredSentence stored = new StoredSentence(
                            said, List.of(sentence.subject()), values(part, position, words), sentence.generated());
                    byWords.merge(said, stored, StoredSentence::with);
                }
            }
        }
        PolicyRules.LastResort last = policy.lastResort();
        StoredSentence lastResort = new StoredSentence(
                new SentenceCounts.Said(last.code(), Optional.empty(), last.message()),
                List.of("last resort"),
                List.of("if no reason can be given"),
                last.generated());
        return Stream.concat(byWords.values().stream(), Stream.of(lastResort)).toList();
    }

    private StoredSentence with(StoredSentence same) {
        return new StoredSentence(
                said,
                Stream.concat(subjects.stream(), same.subjects.stream())
                        .distinct()
                        .toList(),
                Stream.concat(values.stream(), same.values.stream()).distinct().toList(),
                generated || same.generated);
    }

    private static List<String> values(NoticePart part, int position, FeatureWords words) {
        int feature = part.input().feature();
        List<String> values = new ArrayList<>();
        if (part.input() instanceof Input.Category) {
            double[] cuts =
                    part.cuts().stream().mapToDouble(Double::doubleValue).toArray();
            IntStream.range(0, words.levels(feature).size())
                    .filter(code -> part.ranges().get(Thresholds.binOf(cuts, code)) == position)
                    .mapToObj(code -> words.levels(feature).get(code))
                    .forEach(label -> values.add(label.equals(FeatureWords.OTHER) ? label : "“" + label + "”"));
        } else {
            IntStream.range(0, part.ranges().size())
                    .filter(range -> part.ranges().get(range) == position)
                    .forEach(range -> values.add(range(part.cuts(), range, words.unit(feature))));
        }
        for (int code = 0; code < part.special().size(); code++) {
            Input.SpecialValue special = part.input().specialValues().get(code);
            if (part.special().get(code) == position && special.flag().isPresent()) {
                values.add("exactly " + ShortestDouble.brief(special.value()));
            }
        }
        if (part.missing() == position) {
            values.add("missing");
        }
        return List.copyOf(values);
    }

    /** In the scorecard's words. */
    private static String range(List<Double> cuts, int range, String unit) {
        Bin.Range bounds = new Bin.Range(
                range == 0 ? Double.NEGATIVE_INFINITY : cuts.get(range - 1),
                range == cuts.size() ? Double.POSITIVE_INFINITY : cuts.get(range),
                unit);
        return new Bin(Bin.MatchRule.NUMBER, Optional.of(bounds), List.of(), List.of(), false, false).describe();
    }
}
