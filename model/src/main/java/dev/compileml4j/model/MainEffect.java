package dev.compileml4j.model;

import dev.compileml4j.stats.binning.Thresholds;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.outcomes.OutcomeTable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What one feature adds by itself. A column has one for its values or category codes, and one for each flag that
 * marks its gaps or a special value. Immutable.
 *
 * <p>Bin {@code b} holds the values above cut {@code b - 1}, up to and including cut {@code b}.
 */
public final class MainEffect {
    private final String column;
    private final double[] cuts;
    private final double[] values;
    private final int direction;
    private final List<OutcomeCounts> evidence;

    /** The cuts ascend, and there is one value for each bin. */
    public MainEffect(String column, double[] cuts, double[] values, int direction) {
        this(column, cuts.clone(), values.clone(), direction, List.of());
    }

    private MainEffect(String column, double[] cuts, double[] values, int direction, List<OutcomeCounts> evidence) {
        if (values.length != cuts.length + 1 || !(evidence.isEmpty() || evidence.size() == values.length)) {
            throw new IllegalArgumentException(
                    "a main effect needs one value for each bin, and evidence for all or none");
        }
        this.column = column;
        this.cuts = cuts;
        this.values = values;
        this.direction = direction;
        this.evidence = evidence;
    }

    public String column() {
        return column;
    }

    public int bins() {
        return values.length;
    }

    public double[] cuts() {
        return cuts.clone();
    }

    /** The highest value in a bin; infinite for the last. */
    public double upTo(int bin) {
        return bin < cuts.length ? cuts[bin] : Double.POSITIVE_INFINITY;
    }

    public int binOf(double featureValue) {
        return Thresholds.binOf(cuts, featureValue);
    }

    public double value(int bin) {
        return values[bin];
    }

    public double valueAt(double featureValue) {
        return values[binOf(featureValue)];
    }

    /** +1 if the whole score may not fall as the feature rises, -1 if it may not rise, and otherwise 0. */
    public int direction() {
        return direction;
    }

    /** The rows in each bin, and their outcomes. Empty until a table has been counted, since an artifact holds none. */
    public List<OutcomeCounts> evidence() {
        return evidence;
    }

    public MainEffect withEvidence(OutcomeTable byBin) {
        return new MainEffect(column, cuts, values, direction, byBin.cells());
    }

    /** The same effect without its evidence, and without the cuts that part equal values, as those of a pair may. */
    public MainEffect withoutIdleCuts() {
        int[] lastBins = IntStream.range(0, bins())
                .filter(bin -> bin == cuts.length || values[bin] != values[bin + 1])
                .toArray();
        double[] upTo = IntStream.of(lastBins).mapToDouble(this::upTo).toArray();
        double[] kept = IntStream.of(lastBins).mapToDouble(this::value).toArray();
        return new MainEffect(column, Arrays.copyOf(upTo, upTo.length - 1), kept, direction);
    }
}
