package dev.compileml4j.governance.fairness;

import dev.compileml4j.stats.inference.Separation;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * The weight of each group at each value of one input, in bounded memory. Quantities lose binary digits once there are
 * too many different ones, so the bins do not depend on the order of the rows.
 */
final class ValuesByGroup {
    static final int NUMBER_BINS = 20;

    private static final int MOST_QUANTITIES = 256;

    /** Keeps rounding from deciding the bin of a value that lies on a boundary. */
    private static final double NUDGE = 1e-9;

    /** The rows at one value, or in one bin. */
    static final class Weights {
        private double[] byGroup = new double[0];
        private double[] squaredByGroup = new double[0];

        private void add(int group, double weight, double squared) {
            if (group >= byGroup.length) {
                byGroup = Arrays.copyOf(byGroup, group + 1);
                squaredByGroup = Arrays.copyOf(squaredByGroup, group + 1);
            }
            byGroup[group] += weight;
            squaredByGroup[group] += squared;
        }

        private Weights absorb(Weights other) {
            for (int group = other.byGroup.length - 1; group >= 0; group--) {
                add(group, other.byGroup[group], other.squaredByGroup[group]);
            }
            return this;
        }

        private double total() {
            return DoubleStream.of(byGroup).sum();
        }

        /** One group against the others of those that are compared. */
        Separation.Cell split(int group, BitSet compared) {
            double own = 0;
            double rest = 0;
            double squared = 0;
            for (int each = 0; each < byGroup.length; each++) {
                if (compared.get(each)) {
                    own += each == group ? byGroup[each] : 0;
                    rest += each == group ? 0 : byGroup[each];
                    squared += squaredByGroup[each];
                }
            }
            return new Separation.Cell(own, rest, squared);
        }
    }

    private final Map<Double, Weights> labels = new HashMap<>();
    private Map<Long, Weights> quantities = new HashMap<>();
    private int droppedBits;

    /** A category's code, a special code or NaN for a gap: each has a bin of its own. */
    void addLabel(double code, int group, double weight) {
        labels.computeIfAbsent(code + 0.0, unused -> new Weights()).add(group, weight, weight * weight);
    }

    void addQuantity(double value, int group, double weight) {
        // The bits of a positive double are in the order of its value.
        long magnitude = Double.doubleToLongBits(Math.abs(value));
        long key = (value < 0 ? -magnitude : magnitude) >> droppedBits;
        quantities.computeIfAbsent(key, unused -> new Weights()).add(group, weight, weight * weight);
        while (quantities.size() > MOST_QUANTITIES) {
            Map<Long, Weights> coarser = new HashMap<>();
            new TreeMap<>(quantities).forEach((fine, weights) -> coarser.merge(fine >> 1, weights, Weights::absorb));
            quantities = coarser;
            droppedBits++;
        }
    }

    /** The quantities in bins of about equal weight, unless they are few enough for a bin each, and then the labels. */
    List<Weights> bins() {
        Collection<Weights> rising = new TreeMap<>(quantities).values();
        double total = rising.stream().mapToDouble(Weights::total).sum();
        Map<Integer, Weights> ranges = new TreeMap<>();
        double below = 0;
        for (Weights value : rising) {
            double middle = (below + value.total() / 2) / total;
            int bin = rising.size() <= NUMBER_BINS
                    ? ranges.size()
                    : (int) Math.min(NUMBER_BINS - 1, middle * NUMBER_BINS + NUDGE);
            ranges.computeIfAbsent(bin, unused -> new Weights()).absorb(value);
            below += value.total();
        }
        return Stream.concat(ranges.values().stream(), new TreeMap<>(labels).values().stream())
                .toList();
    }
}
