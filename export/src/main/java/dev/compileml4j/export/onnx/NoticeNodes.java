package dev.compileml4j.export.onnx;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.NoticePart;
import dev.compileml4j.runtime.spec.NoticeRule;
import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A policy's notice, as "The notice" in {@code docs/policy.md} defines it. Each result has a column for each rank. */
final class NoticeNodes {
    // Places in the tables of codes and messages. Every sentence follows.
    private static final int NOTHING = 0;
    private static final int LAST_RESORT = 1;

    /** Below every size. */
    private static final long UNRANKED = Long.MIN_VALUE;

    private static final int PRINCIPAL = PolicyRules.PRINCIPAL_REASONS;

    private final GraphWriter graph;
    private final PolicyRules policy;
    private final List<String> allCodes = new ArrayList<>();
    private final List<String> allMessages = new ArrayList<>();
    final Tensor codes;
    final Tensor messages;
    final Tensor impacts;

    /** Sentences, as places in the tables, with their sizes in half micros. */
    private record Said(Tensor sentences, Tensor sizes) {}

    NoticeNodes(ArtifactContent content, Tensor features, Tensor states, Tensor halfMicro, Tensor latentInt) {
        this.graph = features.graph();
        this.policy = content.policy().orElseThrow();
        allCodes.addAll(List.of("", policy.lastResort().code()));
        allMessages.addAll(List.of("", policy.lastResort().message()));
        Tensor zeros = latentInt.times(0);
        // Silent reasons follow the real ones, so that there are always enough to rank.
        Tensor silent = zeros.plus(new long[PRINCIPAL]);
        Said reasons = new Said(silent, silent);
        if (!policy.reasons().isEmpty()) {
            Said real = reasons(parts(content.features().inputs(), features, states, halfMicro));
            reasons =
                    new Said(graph.beside(List.of(real.sentences, silent)), graph.beside(List.of(real.sizes, silent)));
        }
        Said notice = chosen(reasons);
        Tensor sentences =
                notice.sentences.onlyIf(latentInt.below(policy.referFrom()).not(), NOTHING);
        this.codes = graph.texts(allCodes).at(sentences);
        this.messages = graph.texts(allMessages).at(sentences);
        this.impacts =
                notice.sizes.onlyIf(sentences.above(LAST_RESORT), 0).overRounded(graph.integers(2 * content.ratio()));
    }

    /** What each column's part of a reason says of the record's value. */
    private Said parts(List<Input> inputs, Tensor features, Tensor states, Tensor halfMicro) {
        List<NoticePart> parts = policy.parts();
        Map<String, Integer> inputOfColumn = new HashMap<>();
        inputs.forEach(input -> inputOfColumn.put(input.column(), inputOfColumn.size()));
        List<Long> ofRange = new ArrayList<>();
        List<Long> ofState = new ArrayList<>();
        LongStream.Builder firstStates = LongStream.builder();
        for (NoticeRule reason : policy.reasons()) {
            for (NoticePart part : reason.parts()) {
                long first = allMessages.size();
                Function<Integer, Long> place = sentence -> sentence == NoticePart.SILENT ? NOTHING : first + sentence;
                part.sentences().forEach(sentence -> {
                    allCodes.add(reason.code());
                    allMessages.add(sentence.message());
                });
                part.ranges().stream().map(place).forEach(ofRange::add);
                firstStates.add(ofState.size());
                Stream.concat(Stream.of(NoticePart.SILENT, part.missing()), part.special().stream())
                        .map(place)
                        .forEach(ofState::add);
            }
        }
        Tensor ranges = new BinSearch(parts.stream()
                        .map(part -> part.cuts().stream()
                                .mapToDouble(Double::doubleValue)
                                .toArray())
                        .toList())
                .binsOf(features.columns(
                        parts.stream().mapToLong(part -> part.input().feature()).toArray()));
        Tensor state = states.columns(parts.stream()
                .mapToLong(part ->
                        Objects.requireNonNull(inputOfColumn.get(part.input().column())))
                .toArray());
        return new Said(
                state.is(InputNodes.PLAIN)
                        .choose(
                                table(ofRange).at(ranges),
                                table(ofState).at(state.plus(firstStates.build().toArray()))),
                halfMicro
                        .sums(parts.stream().map(NoticePart::features).toList())
                        .plus(parts.stream()
                                .mapToLong(part -> -part.referenceHalfMicro())
                                .toArray()));
    }

    private Tensor table(List<Long> places) {
        return graph.integers(places.stream().mapToLong(Long::longValue).toArray());
    }

    /** A reason has the size of all its parts, and the sentence of the largest that is not silent. */
    private Said reasons(Said parts) {
        List<List<Integer>> groups = new ArrayList<>();
        int next = 0;
        for (NoticeRule reason : policy.reasons()) {
            groups.add(
                    IntStream.range(next, next + reason.parts().size()).boxed().toList());
            next += reason.parts().size();
        }
        // A reason with fewer parts than the widest repeats its last, which changes nothing.
        int widest = groups.stream().mapToInt(List::size).reduce(1, Math::max);
        Tensor byReason = graph.integerMatrix(
                groups.size(),
                groups.stream()
                        .flatMapToLong(own ->
                                LongStream.range(0, widest).map(at -> own.get((int) Math.min(at, own.size() - 1L))))
                        .toArray());
        Tensor leading = graph.topK(rankable(parts).columns(byReason), 1).indices();
        Tensor sentences =
                graph.node("Squeeze", List.of(parts.sentences.columns(byReason).picking(leading), graph.integers(2)));
        return new Said(sentences, parts.sizes.sums(groups));
    }

    private static Tensor rankable(Said said) {
        return said.sizes.onlyIf(said.sentences.above(NOTHING), UNRANKED);
    }

    private Said chosen(Said reasons) {
        GraphWriter.Ranked ranked = graph.topK(rankable(reasons), PRINCIPAL);
        // The first is given whatever its size. The others, only if the applicant is worse than the reference.
        long[] bars = new long[PRINCIPAL];
        bars[0] = UNRANKED;
        long[] otherwise = new long[PRINCIPAL];
        otherwise[0] = LAST_RESORT;
        Tensor given = ranked.values().above(graph.integers(bars));
        Tensor sentences = given.choose(reasons.sentences.picking(ranked.indices()), graph.integers(otherwise));
        if (policy.fifth().isEmpty()) {
            return new Said(sentences, ranked.values());
        }
        int fifth = policy.fifth().getAsInt();
        Tensor size = reasons.sizes.columns(fifth);
        // With a size above 0, it is left out of the principal reasons only where there are four that are larger.
        Tensor added = size.above(0)
                .and(ranked.indices().is(fifth).asInteger().total(PRINCIPAL).is(0));
        return new Said(
                graph.beside(List.of(sentences, reasons.sentences.columns(fifth).onlyIf(added, NOTHING))),
                graph.beside(List.of(ranked.values(), size)));
    }
}
