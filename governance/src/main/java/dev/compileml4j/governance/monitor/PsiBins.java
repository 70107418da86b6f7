package dev.compileml4j.governance.monitor;

import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.stats.binning.Thresholds;
import dev.compileml4j.stats.binning.ValueCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/**
 * The bins of one feature's PSI, chosen on the reference population: its deciles or, for categories and features with
 * few values, the values themselves. Then comes a bin for all other values, and one for missing ones.
 */
final class PsiBins {
    private static final int QUANTILES = 10;
    /** Among many categories, rarer ones are pooled: each would add noise to the index. */
    private static final double RARE_SHARE = 0.01;

    private final List<String> categories;
    private final DoubleFunction<String> wording;
    private final boolean byValue;
    private final double[] points;
    private final long[] reference;
    private final long[] current;

    /** The categories are the labels of the feature's codes; a number has none. The wording names any one value. */
    PsiBins(ValueCounts counts, List<String> categories, DoubleFunction<String> wording) {
        this.categories = categories;
        this.wording = wording;
        this.byValue = !counts.isRounded() && (counts.size() <= QUANTILES || !categories.isEmpty());
        this.points = byValue ? commonValues(counts) : counts.quantiles(QUANTILES);
        this.reference = new long[points.length + 2];
        this.current = new long[points.length + 2];
        for (int index = 0; index < counts.size(); index++) {
            reference[binOf(counts.value(index))] += counts.count(index);
        }
        reference[binOf(Double.NaN)] = counts.missing();
    }

    private static double[] commonValues(ValueCounts counts) {
        double fewest = counts.size() <= QUANTILES ? 0 : RARE_SHARE * counts.present();
        return IntStream.range(0, counts.size())
                .filter(index -> counts.count(index) >= fewest)
                .mapToDouble(counts::value)
                .toArray();
    }

    private int binOf(double value) {
        if (Double.isNaN(value)) {
            return points.length + 1;
        }
        int bin = Thresholds.binOf(points, value);
        return byValue && bin < points.length && points[bin] != value ? points.length : bin;
    }

    void addCurrent(double value) {
        current[binOf(value)]++;
    }

    /** Without the bins that neither population has. */
    Stability stability() {
        List<String> labels = new ArrayList<>();
        for (int bin = 0; bin <= points.length; bin++) {
            labels.add(byValue ? valueLabel(bin) : rangeLabel(bin));
        }
        labels.add("(missing)");
        Stability all = Stability.of(labels, reference, current);
        List<Stability.Bin> used = all.bins().stream()
                .filter(bin -> bin.referenceRows() + bin.currentRows() > 0)
                .toList();
        return new Stability(all.psi(), all.chancePsi(), used);
    }

    private String valueLabel(int bin) {
        if (bin < points.length) {
            return wording.apply(points[bin]);
        }
        return categories.contains(FeatureWords.OTHER) ? "(remaining labels)" : "(other)";
    }

    private String rangeLabel(int bin) {
        if (bin == 0) {
            return "≤ " + wording.apply(points[0]);
        }
        return "> " + wording.apply(points[bin - 1])
                + (bin == points.length ? "" : " and ≤ " + wording.apply(points[bin]));
    }
}
