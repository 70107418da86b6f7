package dev.compileml4j.model.notice;

import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ColumnWording.Part;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.NoticePart;
import dev.compileml4j.runtime.spec.NoticeRule;
import dev.compileml4j.runtime.spec.NoticeSentence;
import dev.compileml4j.runtime.spec.PolicyRules;
import dev.compileml4j.runtime.spec.ReasonText;
import dev.compileml4j.stats.binning.Thresholds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The adverse reasons that an artifact can give in words that are not the user's: those of its notices, or without a
 * policy the specification's.
 *
 * @param lastResort whether the policy's last resort can be reached, and is generated
 */
public record WordingGaps(List<Gap> gaps, boolean lastResort) {
    /**
     * What one column lacks.
     *
     * @param features those whose values lack a sentence
     * @param keys the keys of a reason dictionary that would mend it, such as {@code low} or {@code special -9}
     * @param twoSided whether it has a sentence that cannot be used, since both of its sides are adverse
     */
    public record Gap(String column, Set<Integer> features, List<String> keys, boolean twoSided) {
        public Gap {
            features = Set.copyOf(features);
            keys = List.copyOf(keys);
        }

        /** Such as {@code "income" (low, missing)}. */
        public String describe() {
            return JsonWriter.compact(Json.of(column)) + " (" + String.join(", ", keys) + ")";
        }
    }

    private record Lack(String column, int feature, String key) {}

    public WordingGaps {
        gaps = List.copyOf(gaps);
    }

    public static WordingGaps of(ArtifactContent content) {
        Optional<List<AdverseLines>> columns = AdverseLines.of(content);
        if (columns.isEmpty()) {
            return content.policy().isPresent()
                    ? ofAllSentences(content.policy().get())
                    : withoutTables(content);
        }
        return content.policy().isPresent()
                ? ofPolicy(content, content.policy().get(), columns.get())
                : fromBaseline(content, columns.get());
    }

    private static WordingGaps ofPolicy(ArtifactContent content, PolicyRules policy, List<AdverseLines> columns) {
        Map<Share, NoticePart> parts = byShare(policy.reasons(), columns);
        Map<Share, Long> references = new LinkedHashMap<>();
        parts.forEach((share, part) -> references.put(share, part.referenceHalfMicro()));
        Reach reach = Reach.under(content, columns, references, policy.referFrom());
        return new WordingGaps(
                gaps(lacks(parts, reach), List.of()),
                reach.lastResort() && policy.lastResort().generated());
    }

    /** A column whose baseline is its worst value is never adverse, but any policy would cite it, so it needs words too. */
    private static WordingGaps fromBaseline(ArtifactContent content, List<AdverseLines> columns) {
        Map<String, ColumnWording> wording = OwnWording.of(content);
        Map<Share, Long> references = new LinkedHashMap<>();
        Share.of(content, columns, wording).forEach(share -> references.put(share, 0L));
        NoticeDraft draft = NoticeDraft.of(content.features(), wording, references, Reach.fromBaseline());
        List<Lack> lacks = lacks(byShare(draft.reasons(), columns), Reach.fromBaseline());
        Set<String> lacking = lacks.stream().map(Lack::column).collect(Collectors.toSet());
        Stream<Lack> unworded = columns.stream()
                .filter(column -> !column.scoredFeatures().isEmpty())
                .map(AdverseLines::input)
                .filter(input -> !lacking.contains(input.column())
                        && !wording.getOrDefault(input.column(), ColumnWording.NONE)
                                .hasReason())
                .map(input -> new Lack(input.column(), input.feature(), Part.NEGATIVE.spelling()));
        return new WordingGaps(gaps(Stream.concat(lacks.stream(), unworded).toList(), draft.twoSided()), false);
    }

    private static Map<Share, NoticePart> byShare(List<NoticeRule> reasons, List<AdverseLines> columns) {
        Map<String, AdverseLines> byName = columns.stream()
                .collect(Collectors.toMap(column -> column.input().column(), column -> column));
        Map<Share, NoticePart> parts = new LinkedHashMap<>();
        for (NoticeRule reason : reasons) {
            reason.parts()
                    .forEach(part -> parts.put(
                            new Share(
                                    reason.code(),
                                    Objects.requireNonNull(
                                            byName.get(part.input().column())),
                                    part.features()),
                            part));
        }
        return parts;
    }

    private static List<Lack> lacks(Map<Share, NoticePart> parts, Reach reach) {
        List<Lack> lacks = new ArrayList<>();
        parts.forEach((share, part) -> {
            IntPredicate reachable = reach.lines(share);
            forEachValue(share.column(), part, (line, position) -> {
                if (position != NoticePart.SILENT
                        && part.sentences().get(position).generated()
                        && reachable.test(line)) {
                    lacks.add(new Lack(
                            part.input().column(),
                            share.column().featureOn(line),
                            key(part.sentences().get(position))));
                }
            });
        });
        return lacks;
    }

    /** Gives the line and the position of the sentence, for each range, label, special code and the gap. */
    private static void forEachValue(AdverseLines column, NoticePart part, BiConsumer<Integer, Integer> visit) {
        Characteristic table = column.table();
        double[] cuts = part.cuts().stream().mapToDouble(Double::doubleValue).toArray();
        if (part.input() instanceof Input.Category category) {
            for (int code = 0; code < category.codes(); code++) {
                visit.accept(table.lineOf(code), part.ranges().get(Thresholds.binOf(cuts, code)));
            }
        }
        int ranges = table.ranges();
        for (int line = 0; line < ranges; line++) {
            double upTo = table.lines().get(line).bin().range().orElseThrow().upTo();
            visit.accept(line, part.ranges().get(Thresholds.binOf(cuts, upTo)));
        }
        for (int code = 0; code < part.special().size(); code++) {
            visit.accept(ranges + code, part.special().get(code));
        }
        column.missingLine().ifPresent(line -> visit.accept(line, part.missing()));
    }

    private static String key(NoticeSentence sentence) {
        if (List.of(Subject.NUMBER.spelling(), Subject.TURNING.spelling()).contains(sentence.subject())) {
            return Part.BOTH.spelling();
        }
        return sentence.subject().equals(Subject.LABEL.spelling()) ? Part.NEGATIVE.spelling() : sentence.subject();
    }

    /** Without tables nothing can be ruled out. */
    private static WordingGaps ofAllSentences(PolicyRules policy) {
        List<Lack> lacks = policy.parts().stream()
                .flatMap(part -> part.sentences().stream()
                        .filter(NoticeSentence::generated)
                        .map(sentence ->
                                new Lack(part.input().column(), part.input().feature(), key(sentence))))
                .toList();
        return new WordingGaps(gaps(lacks, List.of()), policy.lastResort().generated());
    }

    /** Deep trees have no tables to tell the sides from, so each feature needs some adverse sentence. */
    private static WordingGaps withoutTables(ArtifactContent content) {
        Map<String, ColumnWording> wording = OwnWording.of(content);
        List<ReasonText> texts = content.reasonTexts();
        List<Lack> lacks = new ArrayList<>();
        for (Input input : content.features().inputs()) {
            ColumnWording words = wording.getOrDefault(input.column(), ColumnWording.NONE);
            boolean bothSides =
                    words.part(Part.LOW).isPresent() && words.part(Part.HIGH).isPresent();
            boolean copiedFromASide = texts.get(input.feature())
                    .adverseMessage()
                    .equals(words.part(Part.LOW).or(() -> words.part(Part.HIGH)).orElse(""));
            if (words.part(Part.NEGATIVE).or(() -> words.part(Part.BOTH)).isEmpty() && !bothSides && !copiedFromASide) {
                lacks.add(new Lack(input.column(), input.feature(), Part.NEGATIVE.spelling()));
            }
            if (words.part(Part.MISSING).isEmpty()) {
                input.missingFlag()
                        .ifPresent(flag -> lacks.add(new Lack(input.column(), flag, Part.MISSING.spelling())));
            }
            input.specialValues().stream()
                    .filter(code -> !words.special().containsKey(code.value()))
                    .forEach(code -> code.flag()
                            .ifPresent(flag -> lacks.add(
                                    new Lack(input.column(), flag, "special " + ShortestDouble.brief(code.value())))));
        }
        lacks.removeIf(lack -> texts.get(lack.feature()).suppressed());
        return new WordingGaps(gaps(lacks, List.of()), false);
    }

    private static List<Gap> gaps(List<Lack> lacks, List<String> twoSided) {
        return lacks.stream()
                .collect(Collectors.groupingBy(Lack::column, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(column -> new Gap(
                        column.getKey(),
                        column.getValue().stream().map(Lack::feature).collect(Collectors.toSet()),
                        column.getValue().stream().map(Lack::key).distinct().toList(),
                        twoSided.contains(column.getKey())))
                .toList();
    }
}
