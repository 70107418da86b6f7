package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.NoticePart;
import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A policy's reasons, prepared for {@link Notices}. Immutable. */
public final class NoticeTables {
    /** What one line of a notice says. */
    public record Words(String code, String message, Optional<String> column) {}

    static final int NONE = -1;

    /** By reason. */
    final Part[][] parts;

    final int fifth;
    final int ranks;
    final Words lastResort;
    final Divisor point;

    NoticeTables(PolicyRules policy, DisplayRounding rounding) {
        parts = policy.reasons().stream()
                .map(reason -> reason.parts().stream()
                        .map(part -> new Part(reason.code(), part))
                        .toArray(Part[]::new))
                .toArray(Part[][]::new);
        fifth = policy.fifth().orElse(NONE);
        ranks = policy.ranks();
        lastResort = new Words(policy.lastResort().code(), policy.lastResort().message(), Optional.empty());
        point = rounding.unit;
    }

    /** A {@link NoticePart} in arrays. */
    static final class Part {
        private final int[] features;
        private final long referenceHalfMicro;
        private final int ownFeature;
        private final int missingFlag;
        private final int[] specialFlags;
        private final int[] special;
        private final int missing;
        private final Binner binner;
        private final int[] ranges;
        private final Words[] words;

        private Part(String code, NoticePart part) {
            Input input = part.input();
            features = ints(part.features());
            referenceHalfMicro = part.referenceHalfMicro();
            ownFeature = input.feature();
            missingFlag = input.missingFlag().orElse(NONE);
            specialFlags = input.specialValues().stream()
                    .mapToInt(value -> value.flag().orElse(NONE))
                    .toArray();
            special = ints(part.special());
            missing = part.missing();
            binner = new Binner(
                    part.cuts().stream().mapToDouble(Double::doubleValue).toArray(), false);
            ranges = ints(part.ranges());
            words = part.sentences().stream()
                    .map(sentence -> new Words(code, sentence.message(), Optional.of(input.column())))
                    .toArray(Words[]::new);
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

        /** Null if this part is silent on the row's value. */
        @Nullable
        Words wordsFor(double[] row) {
            int sentence = sentence(row);
            return sentence == NoticePart.SILENT ? null : words[sentence];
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
