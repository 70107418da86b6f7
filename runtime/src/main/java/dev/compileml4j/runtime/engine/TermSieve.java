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
    static final int WORDS = 4;

    private static final int TERMS = WORDS * Long.SIZE;
    private static final long BUDGET_BYTES = 4 << 20;

    private final CornerTerm[] terms;
    private final long[] everyTerm = new long[WORDS];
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
        for (int t = 0; t < terms.length; t++) {
            everyTerm[t / Long.SIZE] |= 1L << (t % Long.SIZE);
        }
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

    /** The sum of the terms of the row whose bins are in the scratch. */
    long sumMicro(RowScratch scratch) {
        int[] bins = scratch.bins;
        long[] left = sift(bins, scratch.siftedTerms);
        long sum = 0;
        for (int word = 0; word < WORDS; word++) {
            for (long bits = left[word]; bits != 0; bits &= bits - 1) {
                CornerTerm term = terms[word * Long.SIZE + Long.numberOfTrailingZeros(bits)];
                sum += term.micro(bins[term.first()], bins[term.second()]);
            }
        }
        return sum;
    }

    /** Like {@link #sumMicro}, and also adds each term to the contributions of its features. */
    long share(RowScratch scratch, long[] halfMicro) {
        int[] bins = scratch.bins;
        long[] left = sift(bins, scratch.siftedTerms);
        long sum = 0;
        for (int word = 0; word < WORDS; word++) {
            for (long bits = left[word]; bits != 0; bits &= bits - 1) {
                CornerTerm term = terms[word * Long.SIZE + Long.numberOfTrailingZeros(bits)];
                long micro = term.micro(bins[term.first()], bins[term.second()]);
                halfMicro[term.first()] += micro;
                halfMicro[term.second()] += micro;
                sum += micro;
            }
        }
        return sum;
    }

    /** Fills and returns {@code left}, with a bit for each term that no bin rules out. */
    private long[] sift(int[] bins, long[] left) {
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
        left[0] = everyTerm[0] & ~word0;
        left[1] = everyTerm[1] & ~word1;
        left[2] = everyTerm[2] & ~word2;
        left[3] = everyTerm[3] & ~word3;
        return left;
    }
}
