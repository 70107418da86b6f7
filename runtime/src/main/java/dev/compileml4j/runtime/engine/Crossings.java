package dev.compileml4j.runtime.engine;

import java.util.List;

/** Tests whether a row lies across each of some thresholds from the baseline. NaN lies across none. */
final class Crossings {
    /** A cut is {@code up} if the baseline is at most its threshold, so that the values above it are across. */
    record Cut(int feature, double threshold, boolean up) {}

    // A value is across if value * direction > bar.
    final int[] features;
    private final double[] directions;
    private final double[] bars;

    Crossings(List<Cut> cuts) {
        features = cuts.stream().mapToInt(Cut::feature).toArray();
        directions = cuts.stream().mapToDouble(cut -> cut.up ? 1 : -1).toArray();
        bars = cuts.stream()
                .mapToDouble(cut -> cut.up ? cut.threshold : Math.nextDown(-cut.threshold))
                .toArray();
    }

    /** 1 if the row is across this cut, and otherwise 0. */
    long across(double[] row, int cut) {
        return row[features[cut]] * directions[cut] > bars[cut] ? 1L : 0L;
    }

    /** The length of the array that {@link #mark} fills. */
    int words() {
        return (bars.length + Long.SIZE - 1) / Long.SIZE;
    }

    /** Fills and returns {@code marks}, with a bit for each cut that the row is across. */
    long[] mark(double[] row, long[] marks) {
        for (int word = 0; word < marks.length; word++) {
            marks[word] = mark(row, word * Long.SIZE, Math.min((word + 1) * Long.SIZE, bars.length));
        }
        return marks;
    }

    /** It goes forwards, so that the processor fetches a wide row ahead of the loop. */
    private long mark(double[] row, int from, int to) {
        long bits = 0;
        for (int cut = from; cut < to; cut++) {
            bits = 2 * bits + across(row, cut);
        }
        return Long.reverse(bits) >>> (Long.SIZE - (to - from));
    }
}
