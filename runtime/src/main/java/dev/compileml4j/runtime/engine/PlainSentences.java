package dev.compileml4j.runtime.engine;

import java.util.Arrays;

/**
 * The sentences of the commonest kind of reason: one column, with a few cuts. They lie in flat arrays, so that looking one
 * up takes the same few steps whatever the reason, and the processor has nothing to mispredict.
 */
final class PlainSentences {
    private static final int CUTS = 3;
    private static final int RANGES = CUTS + 1;

    // By reason.
    private final int[] feature;
    private final double[] valueUnderAFlag;
    private final double[] cuts;
    private final int[] words;

    PlainSentences(NoticeTables tables, double[] baseline) {
        int reasons = tables.parts.length;
        feature = new int[reasons];
        valueUnderAFlag = new double[reasons];
        cuts = new double[reasons * CUTS];
        words = new int[reasons * RANGES];
        Arrays.fill(cuts, Double.POSITIVE_INFINITY);
        Arrays.fill(words, NoticeTables.NONE);
        Arrays.fill(feature, NoticeTables.NONE);
        for (int reason = 0; reason < reasons; reason++) {
            NoticeTables.Part[] parts = tables.parts[reason];
            if (parts.length == 1 && parts[0].cuts.length <= CUTS) {
                NoticeTables.Part part = parts[0];
                feature[reason] = part.reads[0];
                valueUnderAFlag[reason] = part.reads.length > 1 ? baseline[part.reads[0]] : Double.NaN;
                System.arraycopy(part.cuts, 0, cuts, reason * CUTS, part.cuts.length);
                for (int range = 0; range <= part.cuts.length; range++) {
                    words[reason * RANGES + range] = part.wordsOfRange(range);
                }
            }
        }
    }

    /** {@link NoticeTables#NONE} for a silent value, and wherever the reason or the value is not so plain. */
    int wordsFor(int reason, double[][] columns, int index) {
        if (feature[reason] == NoticeTables.NONE) {
            return NoticeTables.NONE;
        }
        double value = columns[feature[reason]][index];
        if (Double.isNaN(value) || value == valueUnderAFlag[reason]) {
            return NoticeTables.NONE;
        }
        int at = reason * CUTS;
        int range = (value > cuts[at] ? 1 : 0) + (value > cuts[at + 1] ? 1 : 0) + (value > cuts[at + 2] ? 1 : 0);
        return words[reason * RANGES + range];
    }
}
