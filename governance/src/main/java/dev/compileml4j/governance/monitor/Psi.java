package dev.compileml4j.governance.monitor;

import dev.compileml4j.stats.inference.Significance;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** The population stability index: over the bins, the sum of (c − r) · ln(c / r) for the two shares c and r. */
final class Psi {
    /** Stands for a count of 0, whose logarithm would make the index infinite. */
    private static final double HALF_A_ROW = 0.5;

    private static final double FALSE_ALARM_RATE = 0.05;

    private Psi() {}

    static Stability of(List<String> labels, long[] reference, long[] current) {
        double referenceRows = (double) LongStream.of(reference).sum();
        double currentRows = (double) LongStream.of(current).sum();
        List<Stability.Bin> bins = new ArrayList<>();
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
            bins.add(new Stability.Bin(labels.get(bin), reference[bin], current[bin], term));
        }
        // With no shift, PSI / (1/n + 1/m) is about chi-squared (Yurdakul, 2018).
        double chiSquared = used < 2 ? 0 : Significance.chiSquaredLimit(used - 1, FALSE_ALARM_RATE);
        return new Stability(psi, chiSquared * (1 / referenceRows + 1 / currentRows), bins);
    }
}
