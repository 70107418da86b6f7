package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.tables.FeatureTable;
import java.util.Arrays;
import java.util.Optional;

/**
 * One feature's thresholds in 32 bits, so that a column can be compared with all of them in vector instructions.
 *
 * <p>A value's <em>key</em> is its first 31 bits, arranged so that keys have the order of their values and their
 * differences fit an int. A value is <em>short</em> if its other bits are zero, as they are in every whole number up to
 * a million. Each threshold has a bar, and a key above the bar adds the threshold's step to a <em>tally</em>, which holds
 * the effect followed by the bin.
 */
final class CoarseSteps {
    static final int DROPPED_BITS = 33;
    static final int BIN_BITS = 6;
    /** After the first, the bars and steps are padded to a multiple of this. */
    static final int GROUP = 4;

    /** With more, comparing with them all costs more than a search. */
    private static final int MOST_THRESHOLDS = (1 << BIN_BITS) - 1;

    private static final int LARGEST_KEY = (1 << 30) - 1;

    /** A short value is above a threshold exactly when its key is above the bar. */
    final int[] shortBars;
    /** Any value whose key is above the bar is above the threshold. One whose key is the bar may be, too. */
    final int[] safeBars;

    final int[] steps;
    final int lowestTally;
    final int baselineTally;

    private CoarseSteps(FeatureTable table) {
        double[] thresholds = table.thresholds();
        long[] effects = table.effectsMicro();
        steps = new int[1 + (thresholds.length + GROUP - 2) / GROUP * GROUP];
        shortBars = new int[steps.length];
        safeBars = new int[steps.length];
        Arrays.fill(shortBars, LARGEST_KEY);
        Arrays.fill(safeBars, LARGEST_KEY);
        for (int cut = 0; cut < thresholds.length; cut++) {
            long bits = Double.doubleToRawLongBits(thresholds[cut]);
            safeBars[cut] = key((int) (bits >> DROPPED_BITS));
            // Dropping bits moves a negative number up, so the short value with this key is above the threshold.
            shortBars[cut] = safeBars[cut] - (bits < 0 && !isShort(bits) ? 1 : 0);
            steps[cut] = tally(effects, cut + 1) - tally(effects, cut);
        }
        lowestTally = tally(effects, 0);
        baselineTally = tally(effects, table.baselineBin());
    }

    /** Empty if the feature's bins or its effects do not fit a tally. */
    static Optional<CoarseSteps> of(FeatureTable table) {
        boolean fits = table.binCount() - 1 <= MOST_THRESHOLDS
                && Arrays.stream(table.effectsMicro()).allMatch(micro -> Math.abs(micro) < 1 << (31 - BIN_BITS));
        return fits ? Optional.of(new CoarseSteps(table)) : Optional.empty();
    }

    private static int tally(long[] effectsMicro, int bin) {
        return ((int) effectsMicro[bin] << BIN_BITS) + bin;
    }

    /** From a double's first 31 bits, with the sign extended. A negative number's other bits are turned over. */
    static int key(int leadingBits) {
        return leadingBits ^ ((leadingBits >> 31) & LARGEST_KEY);
    }

    static boolean isShort(long bits) {
        return (bits & ((1L << DROPPED_BITS) - 1)) == 0;
    }
}
