package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.tables.FeatureTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Up to 256 terms, for one row at a time. Most terms are zero for most rows, so each bin of each feature has a bit for
 * every term that it rules out, and only the terms that are left get worked out.
 */
final class TermSieve {
    private static final int WORDS = 4;
    private static final int TERMS = WORDS * Long.SIZE;
    private static final long BUDGET_BYTES = 4 << 20;

    private final CornerTerm[] terms;
    /** None, past the memory budget: every term is then worked out. */
    private final int[] features;

    private final int[] firstWord;
    private final long[] ruledOut;

    private TermSieve(CornerTerm[] terms, List<FeatureTable> tables, long bytesAllowed) {
        int[] tested = Arrays.stream(terms)
                .flatMapToInt(term -> IntStream.of(term.first(), term.second()))
                .distinct()
                .sorted()
                .toArray();
        long bins =
                Arrays.stream(tested).mapToLong(j -> tables.get(j).binCount()).sum();
        this.terms = terms;
        features = bins * WORDS * Long.BYTES <= bytesAllowed ? tested : new int[0];
        firstWord = new int[features.length + 1];
        for (int f = 0; f < features.length; f++) {
            firstWord[f + 1] = firstWord[f] + WORDS * tables.get(features[f]).binCount();
        }
        ruledOut = new long[firstWord[features.length]];
        for (int t = 0; t < terms.length && features.length > 0; t++) {
            ruleOut(t, terms[t].first(), terms[t].firstCut(), terms[t].firstFlip());
            ruleOut(t, terms[t].second(), terms[t].secondCut(), terms[t].secondFlip());
        }
    }

    static TermSieve[] of(CornerTerm[] terms, List<FeatureTable> tables) {
        List<TermSieve> sieves = new ArrayList<>();
        long bytesLeft = BUDGET_BYTES;
        for (int from = 0; from < terms.length; from += TERMS) {
            CornerTerm[] some = Arrays.copyOfRange(terms, from, Math.min(from + TERMS, terms.length));
            TermSieve sieve = new TermSieve(some, tables, bytesLeft);
            bytesLeft -= (long) sieve.ruledOut.length * Long.BYTES;
            sieves.add(sieve);
        }
        return sieves.toArray(TermSieve[]::new);
    }

    /** Marks the term in the bins on the baseline's side of the cut. */
    private void ruleOut(int term, int feature, int cut, int flip) {
        int f = Arrays.binarySearch(features, feature);
        for (int bin = 0, at = firstWord[f]; at < firstWord[f + 1]; bin++, at += WORDS) {
            if (((cut - bin) ^ flip) >= 0) {
                ruledOut[at + term / Long.SIZE] |= 1L << (term % Long.SIZE);
            }
        }
    }

    /** Adds one row's terms to the contributions of their features, and returns their sum. */
    long share(int[] bins, long[] halfMicro) {
        long word0 = 0;
        long word1 = 0;
        long word2 = 0;
        long word3 = 0;
        for (int f = 0; f < features.length; f++) {
            int at = firstWord[f] + WORDS * bins[features[f]];
            word0 |= ruledOut[at];
            word1 |= ruledOut[at + 1];
            word2 |= ruledOut[at + 2];
            word3 |= ruledOut[at + 3];
        }
        return share(0, ~word0, bins, halfMicro)
                + share(1, ~word1, bins, halfMicro)
                + share(2, ~word2, bins, halfMicro)
                + share(3, ~word3, bins, halfMicro);
    }

    private long share(int word, long left, int[] bins, long[] halfMicro) {
        long sum = 0;
        for (long bits = left; bits != 0; bits &= bits - 1) {
            int t = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            if (t >= terms.length) {
                break;
            }
            CornerTerm term = terms[t];
            long micro = term.micro(bins[term.first()], bins[term.second()]);
            halfMicro[term.first()] += micro;
            halfMicro[term.second()] += micro;
            sum += micro;
        }
        return sum;
    }
}
