package dev.compileml4j.governance.monitor;

import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.governance.monitor.Stability.Sample;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.stats.binning.BinTally;
import dev.compileml4j.stats.binning.LabelBuckets;
import dev.compileml4j.stats.binning.StabilityBins;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The bins of one feature's PSI. A number's are its cells. A category has a cell for each label or bucket of labels, and
 * the rare ones share a bin.
 *
 * @param buckets empty for a number
 * @param labels of each cell
 */
record PsiBins(StabilityBins cells, Optional<LabelBuckets> buckets, List<String> labels) {
    private static final String MISSING = "(missing)";
    private static final String REST = "(other)";

    /** Among many categories, rarer ones are pooled: each would add noise to the index. */
    private static final double RARE_SHARE = 0.01;

    static PsiBins of(FeatureWords words, int feature, StabilityBins cells, Optional<LabelBuckets> buckets) {
        return of(cells, buckets, words.isFlag(feature) ? ShortestDouble::brief : value -> words.of(feature, value));
    }

    /** The wording names any one value. */
    static PsiBins of(StabilityBins cells, Optional<LabelBuckets> buckets, DoubleFunction<String> wording) {
        double[] points = cells.points();
        List<String> labels = new ArrayList<>();
        for (int cell = 0; cell <= points.length; cell++) {
            if (!cells.byValue()) {
                labels.add(rangeLabel(points, cell, wording));
            } else if (cell == points.length) {
                labels.add(buckets.isPresent() ? FeatureWords.OTHER : REST);
            } else {
                boolean bucket = buckets.isPresent()
                        && points[cell] >= buckets.get().category().codes();
                labels.add(bucket ? FeatureWords.OTHER : wording.apply(points[cell]));
            }
        }
        labels.add(MISSING);
        return new PsiBins(cells, buckets, List.copyOf(labels));
    }

    private static String rangeLabel(double[] cuts, int bin, DoubleFunction<String> wording) {
        if (bin == 0) {
            return "≤ " + wording.apply(cuts[0]);
        }
        return "> " + wording.apply(cuts[bin - 1]) + (bin == cuts.length ? "" : " and ≤ " + wording.apply(cuts[bin]));
    }

    /** Without the bins that neither population has. */
    Stability stability(Sample reference, Sample current) {
        Stability all = buckets.isEmpty() ? Stability.of(labels, reference, current) : ofLabels(reference, current);
        return all.showing(bin -> bin.referenceRows() + bin.currentRows() > 0);
    }

    private Stability ofLabels(Sample counted, Sample current) {
        // Without buckets, the unnamed labels of a record of training are one cell with those of the current rows.
        int other = IntStream.range(0, cells.otherBin())
                .filter(cell -> buckets.orElseThrow().isOther(cells.points()[cell]))
                .findFirst()
                .orElse(cells.otherBin());
        IntUnaryOperator joined = cell -> cell == cells.otherBin() ? other : cell;
        Sample before = counted.gathered(cells.size(), joined);
        Sample after = current.gathered(cells.size(), joined);

        int[] common = commonCells(before.tally());
        int pool = common.length;
        IntUnaryOperator binOf = cell -> {
            int own = Arrays.binarySearch(common, cell);
            return own >= 0 ? own : cell == cells.missingBin() ? pool + 1 : pool;
        };
        int[] pooled = IntStream.range(0, cells.size())
                .filter(cell -> binOf.applyAsInt(cell) == pool)
                .filter(cell -> before.tally().rows(cell) + after.tally().rows(cell) > 0)
                .toArray();
        List<String> names =
                new ArrayList<>(Arrays.stream(common).mapToObj(labels::get).toList());
        names.add(poolLabel(pooled, other != cells.otherBin()));
        names.add(MISSING);
        return Stability.of(names, before.gathered(names.size(), binOf), after.gathered(names.size(), binOf))
                .withShiftInside(pool, pooled, before, after);
    }

    /** The stored labels that have a bin to themselves. */
    private int[] commonCells(BinTally reference) {
        int[] met = IntStream.range(0, cells.otherBin())
                .filter(cell -> reference.rows(cell) > 0 && !isUnnamed(cell))
                .toArray();
        double[] shares = reference.shares();
        double least = met.length <= StabilityBins.QUANTILES ? 0 : RARE_SHARE * (1 - shares[cells.missingBin()]);
        return Arrays.stream(met)
                .filter(cell -> shares[cell] >= least * (1 - 1e-9))
                .toArray();
    }

    private boolean isUnnamed(int cell) {
        return labels.get(cell).equals(FeatureWords.OTHER);
    }

    private String poolLabel(int[] pooled, boolean hasOther) {
        if (!hasOther) {
            return REST;
        }
        return Arrays.stream(pooled).allMatch(this::isUnnamed) ? FeatureWords.OTHER : "(remaining labels)";
    }
}
