package dev.compileml4j.stats.inference;

import java.util.List;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.HypergeometricDistribution;

/**
 * How well some bins tell a group from the rest, whatever their order and however small the group.
 *
 * <p>With p and q as a bin's share of the group and of the rest, the measure is D = Σ (p − q)² / (p + q) / 2. That is the
 * square of Cramér's V once both sides weigh the same.
 *
 * @param observed the root of D: 0 if both sides fill the bins alike, and 1 if no bin holds both
 * @param strength the root of (D − E) / (1 − E), where E is the mean of D over all shuffles of the rows; at least 0
 * @param chance about how often a shuffle would give so large a D
 */
public record Separation(double observed, double strength, double chance) {
    /** With this many rows of each side expected in a bin, its term is as good as a square of a normal. */
    private static final int MANY_ROWS = 100;

    private static final int DEVIATIONS_SUMMED = 10;
    private static final double NEGLIGIBLE = 1e-12;

    /** The weight of each side in one bin, and the sum of the squared weights of both. */
    public record Cell(double group, double rest, double squaredWeight) {}

    private record Moments(double mean, double variance) {}

    /** Neither side may be empty. Weighted rows count as their effective number. */
    public static Separation of(List<Cell> bins, WeightSum group, WeightSum rest) {
        WeightSum all = group.plus(rest);
        List<Cell> filled =
                bins.stream().filter(bin -> bin.group + bin.rest > 0).toList();
        double measure = 0;
        double mean = 0;
        double variance = 0;
        for (Cell bin : filled) {
            double p = bin.group / group.weight();
            double q = bin.rest / rest.weight();
            measure += term(p, q);
            // A bin of heavy rows is as noisy as one of a smaller sample.
            double lightness = all.squaredWeight() / all.weight() / (bin.squaredWeight / (bin.group + bin.rest));
            double inGroup = lightness * group.effectiveRows();
            double inRest = lightness * rest.effectiveRows();
            Moments shuffled = shuffled(inGroup, inRest, p * inGroup + q * inRest);
            mean += shuffled.mean;
            variance += shuffled.variance;
        }
        double observed = Math.sqrt(Math.min(1, measure));
        if (filled.size() < 2 || measure <= mean || variance < NEGLIGIBLE * mean * mean || mean < Double.MIN_NORMAL) {
            return new Separation(observed, 0, 1);
        }
        // The bins' counts have a fixed sum, so their terms are not quite independent.
        variance *= filled.size() / (filled.size() - 1.0);
        // A few heavy rows give a longer tail than their effective number would. Kish's design effect errs on the safe
        // side.
        variance *= all.rows() / all.effectiveRows();
        double chance =
                GammaDistribution.of(mean * mean / variance, variance / mean).survivalProbability(measure);
        return new Separation(observed, mean >= 1 ? 0 : Math.sqrt(Math.min(1, (measure - mean) / (1 - mean))), chance);
    }

    private static double term(double p, double q) {
        return (p - q) * (p - q) / (p + q) / 2;
    }

    /** Of one bin's term, when its rows are drawn at random from both sides. */
    private static Moments shuffled(double inGroup, double inRest, double inBin) {
        double rows = inGroup + inRest;
        double fewer = Math.min(inGroup, inRest);
        double expected = fewer * inBin / rows;
        if (expected >= MANY_ROWS) {
            double mean = Math.max(0, 1 - inBin / rows) * (1 / inGroup + 1 / inRest) / 4;
            return new Moments(mean, 2 * mean * mean);
        }
        // Past this size the larger side adds no noise, and the counts must fit an int.
        double shrink = Math.min(1, 1e9 / rows);
        int small = (int) Math.max(1, Math.round(fewer * shrink));
        int large = (int) Math.max(1, Math.round((rows - fewer) * shrink));
        int drawn = (int) Math.min(small + large, Math.max(1, Math.round(inBin * shrink)));
        HypergeometricDistribution counts = HypergeometricDistribution.of(small + large, small, drawn);
        int most =
                (int) Math.min(counts.getSupportUpperBound(), expected + DEVIATIONS_SUMMED * (Math.sqrt(expected) + 1));
        double mean = 0;
        double square = 0;
        for (int count = counts.getSupportLowerBound(); count <= most; count++) {
            double term = term(count / (double) small, (drawn - count) / (double) large);
            double chance = counts.probability(count);
            mean += chance * term;
            square += chance * term * term;
        }
        return new Moments(mean, Math.max(0, square - mean * mean));
    }
}
