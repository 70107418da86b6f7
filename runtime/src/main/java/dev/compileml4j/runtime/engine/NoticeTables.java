package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.NoticePart;
import dev.compileml4j.runtime.spec.NoticeRule;
import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A policy's reasons, prepared for {@link Notices}. Immutable. */
public final class NoticeTables {
    /** What one line of a notice says. */
    public record Words(String code, String message, Optional<String> column) {}

    static final int NONE = -1;
    static final int LAST_RESORT = 0;

    /** By reason. */
    final Part[][] parts;

    /** Every sentence, and first the last resort. */
    final Words[] words;

    final long referFrom;
    final int fifth;
    final int ranks;

    final Divisor point;

    NoticeTables(PolicyRules policy, DisplayRounding rounding) {
        List<Words> said = new ArrayList<>(List.of(
                new Words(policy.lastResort().code(), policy.lastResort().message(), Optional.empty())));
        parts = new Part[policy.reasons().size()][];
        for (int index = 0; index < parts.length; index++) {
            NoticeRule reason = policy.reasons().get(index);
            List<Part> own = new ArrayList<>();
            for (NoticePart part : reason.parts()) {
                own.add(new Part(part, said.size()));
                part.sentences()
                        .forEach(sentence -> said.add(new Words(
                                reason.code(),
                                sentence.message(),
                                Optional.of(part.input().column()))));
            }
            parts[index] = own.toArray(Part[]::new);
        }
        words = said.toArray(Words[]::new);
        referFrom = policy.referFrom();
        fifth = policy.fifth().orElse(NONE);
        ranks = policy.ranks();
        point = rounding.unit;
    }

    /** A {@link NoticePart} in arrays. */
    static final class Part {
        final int[] features;
        final long referenceHalfMicro;

        /** The column's own feature and then its flags, which pick the sentence. */
        final int[] reads;

        private final int ownFeature;
        private final int missingFlag;
        private final int[] specialFlags;
        private final int[] special;
        private final int missing;
        final double[] cuts;
        private final Binner binner;
        private final int[] ranges;
        private final int firstWords;

        private Part(NoticePart part, int firstWords) {
            this.firstWords = firstWords;
            Input input = part.input();
            features = ints(part.features());
            referenceHalfMicro = part.referenceHalfMicro();
            reads = ints(input.features());
            ownFeature = input.feature();
            missingFlag = input.missingFlag().orElse(NONE);
            specialFlags = input.specialValues().stream()
                    .mapToInt(value -> value.flag().orElse(NONE))
                    .toArray();
            special = ints(part.special());
            missing = part.missing();
            cuts = part.cuts().stream().mapToDouble(Double::doubleValue).toArray();
            binner = new Binner(cuts, NONE, false);
            ranges = ints(part.ranges());
        }

        private static int[] ints(List<Integer> values) {
            return values.stream().mapToInt(Integer::intValue).toArray();
        }

        long sizeHalfMicro(long[] halfMicro) {
            long size = -referenceHalfMicro;
            for (int feature : features) {
                size += halfMicro[feature];
            }
            return size;
        }

        /** The position among all the words, or {@link #NONE} if this part is silent on the row's value. */
        int wordsFor(double[] row) {
            return wordsOf(sentence(row));
        }

        int wordsOfRange(int range) {
            return wordsOf(ranges[range]);
        }

        private int wordsOf(int sentence) {
            return sentence == NoticePart.SILENT ? NONE : firstWords + sentence;
        }

        private int sentence(double[] row) {
            for (int code = 0; code < specialFlags.length; code++) {
                if (isSet(specialFlags[code], row)) {
                    return special[code];
                }
            }
            double value = row[ownFeature];
            return Double.isNaN(value) || isSet(missingFlag, row) ? missing : ranges[binner.bin(value)];
        }

        private static boolean isSet(int flag, double[] row) {
            return flag != NONE && row[flag] == 1;
        }
    }
}
