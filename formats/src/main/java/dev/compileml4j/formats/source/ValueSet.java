package dev.compileml4j.formats.source;

import dev.compileml4j.runtime.spec.InputPrecision;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A set of numbers, as a union of intervals. Every comparison, category set and range of every format becomes one, so
 * nothing past the importers knows a library's operators.
 */
public final class ValueSet {
    public static final ValueSet NONE = new ValueSet(false, new double[0]);
    public static final ValueSet ALL = NONE.complement();

    private final boolean holdsLowest;

    /** Ascending. Membership flips between each cut and the next double above it. */
    private final double[] cuts;

    private ValueSet(boolean holdsLowest, double[] cuts) {
        this.holdsLowest = holdsLowest;
        this.cuts = cuts;
    }

    public static ValueSet atMost(double limit) {
        if (Double.isNaN(limit)) {
            throw ModelRefusal.corrupt("a split compares with NaN");
        }
        return limit == Double.POSITIVE_INFINITY ? ALL : new ValueSet(true, new double[] {limit + 0.0});
    }

    public static ValueSet below(double limit) {
        return limit == Double.NEGATIVE_INFINITY ? NONE : atMost(Math.nextDown(limit));
    }

    public static ValueSet above(double limit) {
        return atMost(limit).complement();
    }

    public static ValueSet atLeast(double limit) {
        return below(limit).complement();
    }

    /** From {@code low} to {@code high}, both included. */
    public static ValueSet between(double low, double high) {
        return atLeast(low).and(atMost(high));
    }

    /** The set with these {@link #cuts}. */
    public static ValueSet flippingAt(boolean holdsLowest, double[] cuts) {
        return new ValueSet(holdsLowest, cuts.clone());
    }

    public static ValueSet of(double... values) {
        return union(values, 0, values.length, false);
    }

    /** The numbers that round down to one of these whole numbers. */
    public static ValueSet codes(double... codes) {
        return union(codes, 0, codes.length, true);
    }

    public static ValueSet union(List<ValueSet> sets) {
        if (sets.size() > 1) {
            int middle = sets.size() / 2;
            return union(sets.subList(0, middle)).or(union(sets.subList(middle, sets.size())));
        }
        return sets.isEmpty() ? NONE : sets.get(0);
    }

    // By halves, so that a large set is not copied once for each member.
    private static ValueSet union(double[] values, int from, int to, boolean wholeUnits) {
        if (to - from > 1) {
            int middle = (from + to) >>> 1;
            return union(values, from, middle, wholeUnits).or(union(values, middle, to, wholeUnits));
        }
        return from == to ? NONE : between(values[from], wholeUnits ? Math.nextDown(values[from] + 1) : values[from]);
    }

    /** Whether the set holds a value, which must not be NaN. */
    public boolean contains(double value) {
        int found = Arrays.binarySearch(cuts, value + 0.0);
        int cutsBelow = found >= 0 ? found : ~found;
        return holdsLowest == (cutsBelow % 2 == 0);
    }

    public boolean isEmpty() {
        return !holdsLowest && cuts.length == 0;
    }

    public boolean isSameAs(ValueSet other) {
        return holdsLowest == other.holdsLowest && Arrays.equals(cuts, other.cuts);
    }

    public ValueSet complement() {
        return new ValueSet(!holdsLowest, cuts);
    }

    public ValueSet or(ValueSet other) {
        return complement().and(other.complement()).complement();
    }

    public ValueSet and(ValueSet other) {
        double[] merged = new double[cuts.length + other.cuts.length];
        int count = 0;
        boolean inThis = holdsLowest;
        boolean inOther = other.holdsLowest;
        for (int i = 0, j = 0; i < cuts.length || j < other.cuts.length; ) {
            double cut = Math.min(cutOrEnd(i), other.cutOrEnd(j));
            boolean before = inThis && inOther;
            if (cutOrEnd(i) == cut) {
                inThis = !inThis;
                i++;
            }
            if (other.cutOrEnd(j) == cut) {
                inOther = !inOther;
                j++;
            }
            if (before != (inThis && inOther)) {
                merged[count++] = cut;
            }
        }
        return new ValueSet(holdsLowest && other.holdsLowest, Arrays.copyOf(merged, count));
    }

    private double cutOrEnd(int index) {
        return index < cuts.length ? cuts[index] : Double.POSITIVE_INFINITY;
    }

    /** This set, except that all of {@code region} is in it, or none of it. */
    public ValueSet overriding(ValueSet region, boolean included) {
        return included ? or(region) : and(region.complement());
    }

    /** The doubles that land in this set when they are rounded to float32. */
    public ValueSet beforeFloatRounding() {
        return withCuts(InputPrecision.FLOAT32::fold);
    }

    /** The doubles that a function takes into this set. It must never fall or never rise, and never give NaN. */
    public ValueSet before(DoubleUnaryOperator monotone) {
        ValueSet found = holdsLowest ? ALL : NONE;
        for (double cut : cuts) {
            ValueSet beyond = reaching(monotone, cut).complement();
            found = found.and(beyond.complement()).or(beyond.and(found.complement()));
        }
        return found;
    }

    /** The doubles at which a monotone function is at most a limit, by bisection over all doubles in order. */
    private static ValueSet reaching(DoubleUnaryOperator monotone, double limit) {
        boolean atLowest = monotone.applyAsDouble(Double.NEGATIVE_INFINITY) <= limit;
        long high = Double.doubleToLongBits(Double.POSITIVE_INFINITY);
        long low = -high;
        while (low < high) {
            long middle = (low >> 1) + (high >> 1) + ((low | high) & 1);
            if ((monotone.applyAsDouble(ofRank(middle)) <= limit) == atLowest) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return atLowest ? atMost(ofRank(low)) : above(ofRank(low));
    }

    private static double ofRank(long rank) {
        return Math.copySign(Double.longBitsToDouble(Math.abs(rank)), (double) rank);
    }

    /** The set with each cut moved by a function that never falls. */
    public ValueSet withCuts(DoubleUnaryOperator move) {
        double[] moved = new double[cuts.length];
        int count = 0;
        for (double cut : cuts) {
            double edge = move.applyAsDouble(cut) + 0.0;
            if (count > 0 && moved[count - 1] == edge) {
                count--; // nothing is left between the two cuts
            } else {
                moved[count++] = edge;
            }
        }
        return new ValueSet(holdsLowest, Arrays.copyOf(moved, count));
    }

    /**
     * This set within {@code known}. Any other number is in it if the nearest known one below is, or where there is none,
     * the nearest above.
     */
    public ValueSet filledBeyond(ValueSet known) {
        if (known.cuts.length == 0) {
            return this;
        }
        boolean first = contains(known.holdsLowest ? Double.NEGATIVE_INFINITY : Math.nextUp(known.cuts[0]));
        double[] edges = DoubleStream.concat(Arrays.stream(cuts), Arrays.stream(known.cuts))
                .sorted()
                .filter(cut -> known.contains(Math.nextUp(cut)))
                .toArray();
        DoubleStream.Builder flips = DoubleStream.builder();
        boolean inside = first;
        for (double edge : edges) {
            if (contains(Math.nextUp(edge)) != inside) {
                flips.add(edge);
                inside = !inside;
            }
        }
        return new ValueSet(first, flips.build().toArray());
    }

    /** Ascending. Membership flips between each cut and the next double above it. */
    public double[] cuts() {
        return cuts.clone();
    }

    /** The members whose two neighbours are not in the set, ascending. */
    public DoubleStream isolatedValues() {
        return IntStream.iterate(holdsLowest ? 2 : 1, end -> end < cuts.length, end -> end + 2)
                .filter(end -> Math.nextUp(cuts[end - 1]) == cuts[end])
                .mapToDouble(end -> cuts[end] + 0.0);
    }

    /** Whether the set is nothing but its {@link #isolatedValues}. */
    public boolean isDiscrete() {
        return !holdsLowest && 2 * isolatedValues().count() == cuts.length;
    }

    int cutCount() {
        return cuts.length;
    }

    /** Whether the set is everything up to {@link #threshold}. */
    public boolean isAtMost() {
        return holdsLowest && cuts.length == 1;
    }

    /** The limit of a set that {@link #isAtMost}. */
    public double threshold() {
        return cuts[0];
    }
}
