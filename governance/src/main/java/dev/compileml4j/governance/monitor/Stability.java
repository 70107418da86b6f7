package dev.compileml4j.governance.monitor;

import dev.compileml4j.stats.inference.Significance;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The population stability index (PSI) of one quantity, with the bins that it was computed on.
 *
 * @param psi the sum of the bins' terms; by convention under 0.1 is stable and over 0.25 a large shift
 * @param chancePsi the PSI that two samples of these sizes from one population exceed about one time in twenty
 */
public record Stability(double psi, double chancePsi, List<Bin> bins) {
    /** Stands for a count of 0, whose logarithm would make the index infinite. */
    private static final double HALF_A_ROW = 0.5;

    private static final double FALSE_ALARM_RATE = 0.05;

    public Stability {
        bins = List.copyOf(bins);
    }

    /** Over the bins, the sum of (c − r) · ln(c / r) for the current share c and the reference share r. */
    static Stability of(List<String> labels, long[] reference, long[] current) {
        double referenceRows = (double) LongStream.of(reference).sum();
        double currentRows = (double) LongStream.of(current).sum();
        List<Bin> bins = new ArrayList<>();
        double psi = 0;
        int used = 0;
        for (int bin = 0; bin < labels.size(); bin++) {
            double term = 0;
            if (reference[bin] + current[bin] > 0) {
                double before = Math.max((double) reference[bin], HALF_A_ROW) / referenceRows;
                double after = Math.max((double) current[bin], HALF_A_ROW) / currentRows;
                term = (after - before) * StrictMath.log(after / before);
                used++;
            }
            psi += term;
            bins.add(new Bin(labels.get(bin), reference[bin], current[bin], term));
        }
        // With no shift, PSI / (1/n + 1/m) is about chi-squared (Yurdakul, 2018).
        double chiSquared = used < 2 ? 0 : Significance.chiSquaredLimit(used - 1, FALSE_ALARM_RATE);
        return new Stability(psi, chiSquared * (1 / referenceRows + 1 / currentRows), bins);
    }

    /** The rows of each population in one bin, and its term of the PSI. */
    public record Bin(String label, long referenceRows, long currentRows, double psi) {}
}
