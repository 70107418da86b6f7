package dev.compileml4j.governance.monitor;

import dev.compileml4j.stats.binning.BinTally;
import dev.compileml4j.stats.inference.Homogeneity;
import dev.compileml4j.stats.inference.Significance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;

/**
 * The population stability index (PSI) of one quantity, with the bins that it was computed on.
 *
 * @param psi the sum of the bins' terms; by convention under 0.1 is stable and over 0.25 a large shift
 * @param chancePsi the PSI that two samples of these sizes from one population exceed about one time in twenty
 * @param chance the p-value of so large a difference
 */
public record Stability(double psi, double chancePsi, double chance, List<Bin> bins) {
    /** Stands for a count of 0, whose logarithm would make the index infinite. */
    private static final double HALF_A_ROW = 0.5;

    private static final double FALSE_ALARM_RATE = 0.05;

    /** The labels of one bin differ by this much in one of so many samples. Only what is past that counts. */
    private static final double NOISE_OF_LABELS = 0.001;

    /** The limits are asked for very often, and are slow to find. */
    private static final Map<Integer, Double> CHI_SQUARED = new ConcurrentHashMap<>();

    public Stability {
        bins = List.copyOf(bins);
    }

    /** The rows of each population in one bin, their shares by weight, and its term of the PSI. */
    public record Bin(
            String label,
            long referenceRows,
            long currentRows,
            double referenceShare,
            double currentShare,
            double psi) {}

    /** One population's rows by bin. Chance is judged as if it had so many rows of equal weight. */
    record Sample(BinTally tally, double effectiveRows) {
        double[] counts() {
            return Arrays.stream(tally.shares())
                    .map(share -> share * effectiveRows)
                    .toArray();
        }

        Sample gathered(int bins, IntUnaryOperator newBin) {
            return new Sample(tally.gathered(bins, newBin), effectiveRows);
        }
    }

    /** Over the bins, the sum of (c − r) · ln(c / r) for the current share c and the reference share r. */
    static Stability of(List<String> labels, Sample reference, Sample current) {
        double[] before = reference.tally().shares();
        double[] after = current.tally().shares();
        List<Bin> bins = new ArrayList<>();
        double psi = 0;
        int used = 0;
        for (int bin = 0; bin < labels.size(); bin++) {
            double term = term(before[bin], reference, after[bin], current);
            used += before[bin] + after[bin] > 0 ? 1 : 0;
            psi += term;
            bins.add(new Bin(
                    labels.get(bin),
                    reference.tally().rows(bin),
                    current.tally().rows(bin),
                    before[bin],
                    after[bin],
                    term));
        }
        // With no shift, PSI / (1/n + 1/m) is about chi-squared (Yurdakul, 2018).
        double chiSquared = used < 2
                ? 0
                : CHI_SQUARED.computeIfAbsent(
                        used - 1, freedom -> Significance.chiSquaredLimit(freedom, FALSE_ALARM_RATE));
        double chance =
                Homogeneity.ofFewCells(reference.counts(), current.counts()).chance();
        return new Stability(psi, chiSquared * unit(reference, current), chance, bins);
    }

    private static double term(double referenceShare, Sample reference, double currentShare, Sample current) {
        if (referenceShare + currentShare == 0) {
            return 0;
        }
        double before = referenceShare > 0 ? referenceShare : HALF_A_ROW / reference.effectiveRows();
        double after = currentShare > 0 ? currentShare : HALF_A_ROW / current.effectiveRows();
        return (after - before) * StrictMath.log(after / before);
    }

    private static double unit(Sample reference, Sample current) {
        return 1 / reference.effectiveRows() + 1 / current.effectiveRows();
    }

    /**
     * With the shift among the labels that one bin pools added to its term. Their own PSI would be mostly noise, so this
     * takes Pearson's statistic, which is the PSI of a small shift, less what chance explains.
     *
     * @param cells the places in the two samples of what that bin pools
     */
    Stability withShiftInside(int pool, int[] cells, Sample reference, Sample current) {
        double[] before = pick(reference.counts(), cells);
        double[] after = pick(current.counts(), cells);
        Homogeneity inside = Homogeneity.ofSparseCells(before, after);
        if (inside.mean() == 0) {
            return this;
        }
        Bin bin = bins.get(pool);
        double labelByLabel = 0;
        for (int cell = 0; cell < cells.length; cell++) {
            labelByLabel += term(
                    before[cell] / reference.effectiveRows(),
                    reference,
                    after[cell] / current.effectiveRows(),
                    current);
        }
        double beyondChance = inside.excessOver(NOISE_OF_LABELS) * unit(reference, current);
        double added = Math.max(0, Math.min(beyondChance, labelByLabel - bin.psi()));
        List<Bin> all = new ArrayList<>(bins);
        all.set(
                pool,
                new Bin(
                        bin.label(),
                        bin.referenceRows(),
                        bin.currentRows(),
                        bin.referenceShare(),
                        bin.currentShare(),
                        bin.psi() + added));
        return new Stability(psi + added, chancePsi, Math.min(1, 2 * Math.min(chance, inside.chance())), all);
    }

    private static double[] pick(double[] counts, int[] cells) {
        return Arrays.stream(cells).mapToDouble(cell -> counts[cell]).toArray();
    }

    /** Only the bins that pass. */
    Stability showing(Predicate<Bin> shown) {
        return new Stability(psi, chancePsi, chance, bins.stream().filter(shown).toList());
    }
}
