package dev.compileml4j.stats.sample;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Tells copies of a record from different records that happen to be equal. Those are common where the columns have few
 * values, and they disagree on the outcome about as often as any two records do. Copies are equal against long odds, and
 * never disagree. A <em>pattern</em> is the rows that are equal in every column, and is known by the first of them.
 */
public final class Copies {
    /** A table of fewer patterns is a list of segments, whatever their sizes. */
    private static final int FEWEST_PATTERNS = 30;

    /** Sizes with a common factor are by design, not by copying, in a small table whose cells have few sizes. */
    private static final int FEWEST_SIZES = 5;

    private static final int MANY_PATTERNS = 200;

    /** Patterns are judged together with those whose odds have the same power of ten, down to this one. */
    private static final int LONGEST_ODDS = -9;

    /** A good model's equal records still disagree over half as often as random ones. */
    private static final double MOST_DISAGREEMENT = 0.25;

    /** A pattern this many times the size of the fifth largest is a segment, such as the applicants with no file. */
    private static final int OUTSIZED = 10;

    private static final int OUTSIZED_RANK = 5;

    private final double[] bad;
    private final double[] counts;
    private final int[] pattern;
    private final double[] size;
    private final double[] badSize;
    private final int[] patterns;

    /** How often the whole table is repeated. */
    private final long repeats;

    private final BitSet copied = new BitSet();

    /** Each array has one entry a row; the counts are the records that it stands for. */
    public Copies(EqualRows equal, double[] bad, double[] counts) {
        this.bad = bad;
        this.counts = counts;
        pattern = equal.firstOfRow();
        size = new double[bad.length];
        badSize = new double[bad.length];
        for (int row = 0; row < bad.length; row++) {
            size[pattern[row]] += counts[row];
            badSize[pattern[row]] += counts[row] * bad[row];
        }
        patterns = IntStream.range(0, bad.length)
                .filter(row -> pattern[row] == row)
                .toArray();
        repeats = repeatsOfTable();
        if (patterns.length >= FEWEST_PATTERNS) {
            findCopied(equal);
        }
    }

    /** The independent cases that the row stands for. */
    double cases(int row) {
        return counts[row] / (copied.get(pattern[row]) ? size[pattern[row]] : (double) repeats);
    }

    boolean isCopied(int row) {
        return repeats > 1 || copied.get(pattern[row]);
    }

    /**
     * By row, the first of its copies. In a repeated table, the equal rows of one outcome are taken in turn.
     *
     * @param onlyCertain whether to leave those rows alone, as when customers already tell them apart
     */
    int[] originals(boolean onlyCertain) {
        int[] original = new int[bad.length];
        int[][] latest = new int[2][repeats > 1 ? bad.length : 0];
        int[][] seen = new int[2][latest[0].length];
        for (int row = 0; row < original.length; row++) {
            int first = pattern[row];
            int outcome = (int) bad[row];
            if (copied.get(first) || size[first] == (double) repeats) {
                original[row] = first;
            } else if (repeats == 1 || onlyCertain) {
                original[row] = row;
            } else {
                latest[outcome][first] = seen[outcome][first]++ % repeats == 0 ? row : latest[outcome][first];
                original[row] = latest[outcome][first];
            }
        }
        return original;
    }

    /** The common factor of all patterns' good and bad rows, which chance would not give. Counts may just be round. */
    private long repeatsOfTable() {
        if (patterns.length < FEWEST_PATTERNS || Arrays.stream(counts).anyMatch(count -> count != 1)) {
            return 1;
        }
        BigInteger factor = BigInteger.ZERO;
        for (int at = 0; at < patterns.length && !factor.equals(BigInteger.ONE); at++) {
            factor = factor.gcd(BigInteger.valueOf((long) size[patterns[at]]))
                    .gcd(BigInteger.valueOf((long) badSize[patterns[at]]));
        }
        boolean sampled = patterns.length >= MANY_PATTERNS
                || Arrays.stream(patterns)
                                .mapToDouble(first -> size[first])
                                .distinct()
                                .count()
                        >= FEWEST_SIZES;
        return sampled ? factor.longValue() : 1;
    }

    private void findCopied(EqualRows equal) {
        int[] repeated =
                Arrays.stream(patterns).filter(first -> records(first) > 1).toArray();
        double[] records = Arrays.stream(counts).map(count -> count / repeats).toArray();
        double[] logChances = equal.logChances(
                repeated,
                records,
                Arrays.stream(repeated).mapToDouble(this::records).toArray());
        double all = Arrays.stream(records).reduce(0, Double::sum);
        double badRate = Arrays.stream(badSize).reduce(0, Double::sum) / repeats / all;
        Map<Integer, Tier> tiers = new TreeMap<>();
        for (int at = 0; at < repeated.length; at++) {
            double expectedTwins = all * StrictMath.exp(logChances[at]);
            int power = (int) Math.max(LONGEST_ODDS, Math.floor(StrictMath.log10(expectedTwins)));
            if (power < 0) {
                tiers.computeIfAbsent(power, unused -> new Tier()).add(repeated[at], expectedTwins, badRate);
            }
        }
        tiers.values().stream().filter(Tier::isCopied).forEach(tier -> tier.agreeing.forEach(copied::set));
        double[] sizes = copied.stream().mapToDouble(this::records).sorted().toArray();
        double usual = sizes.length < OUTSIZED_RANK ? 1 : sizes[sizes.length - OUTSIZED_RANK];
        Arrays.stream(repeated)
                .filter(first -> records(first) > OUTSIZED * usual)
                .forEach(copied::clear);
    }

    private double records(int first) {
        return size[first] / repeats;
    }

    /** The repeated patterns that were about equally unlikely to repeat. */
    private final class Tier {
        private final List<Integer> agreeing = new ArrayList<>();
        private int members;
        private double expectedTwins;
        private double expectedToDisagree;

        void add(int first, double twins, double badRate) {
            members++;
            expectedTwins += twins;
            expectedToDisagree +=
                    1 - StrictMath.pow(badRate, records(first)) - StrictMath.pow(1 - badRate, records(first));
            if (badSize[first] == 0 || badSize[first] == size[first]) {
                agreeing.add(first);
            }
        }

        /** Related columns make coincidences far commoner than independent ones would, so the outcomes must agree too. */
        boolean isCopied() {
            double byChance = patterns.length * (expectedTwins / members) / 2;
            return members > 3 * (byChance + Math.sqrt(byChance))
                    && members - agreeing.size() <= MOST_DISAGREEMENT * expectedToDisagree;
        }
    }
}
