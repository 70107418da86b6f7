package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.spec.ReasonText;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Picks the features that are given as reasons: the strongest on each side, with ties to the earlier feature. */
public final class ReasonRanking {
    /** Fills a rank that has no reason. */
    public static final int NONE = -1;

    public static final int ADVERSE = 1;
    public static final int FAVORABLE = -1;

    /** The features that are not suppressed, in order. */
    final int[] eligible;

    private final int ranks;

    public ReasonRanking(List<ReasonText> texts, int topK) {
        eligible = IntStream.range(0, texts.size())
                .filter(j -> !texts.get(j).suppressed())
                .toArray();
        ranks = Math.min(topK, eligible.length);
    }

    /** Among so many candidates, none of which is suppressed. */
    ReasonRanking(int candidates, int topK) {
        eligible = IntStream.range(0, candidates).toArray();
        ranks = Math.min(topK, candidates);
    }

    /** The most reasons that a row can have on one side. */
    public int ranks() {
        return ranks;
    }

    /** Fills {@code top}, of length {@link #ranks}, with one side's features, strongest first. */
    public void rank(long[] halfMicro, int side, int[] top) {
        Arrays.fill(top, NONE);
        int count = 0;
        long weakest = top.length == 0 ? Long.MAX_VALUE : 0;
        for (int feature : eligible) {
            long strength = side * halfMicro[feature];
            if (strength > weakest) {
                int at = count < top.length ? count++ : count - 1;
                for (; at > 0 && side * halfMicro[top[at - 1]] < strength; at--) {
                    top[at] = top[at - 1];
                }
                top[at] = feature;
                weakest = count < top.length ? 0 : side * halfMicro[top[count - 1]];
            }
        }
    }
}
