package dev.compileml4j.stats.grades;

import java.util.stream.DoubleStream;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * Section 2.5.5.3: how unevenly a portfolio fills its grades.
 *
 * @param variation the coefficient of variation of the grades' shares
 */
public record Concentration(int grades, double variation) {
    /** Of each grade's customers, weight or exposure. Empty grades count. */
    public static Concentration of(double[] amounts) {
        double total = DoubleStream.of(amounts).sum();
        double squares = DoubleStream.of(amounts)
                .map(amount -> amount / total - 1.0 / amounts.length)
                .map(off -> off * off)
                .sum();
        return new Concentration(amounts.length, Math.sqrt(amounts.length * squares));
    }

    /** From 0 for equal grades to 1 when one has everything. */
    public double herfindahl() {
        return 1 + StrictMath.log((variation * variation + 1) / grades) / StrictMath.log(grades);
    }

    /** Small when the portfolio is more concentrated than at development. */
    public double pValueAgainst(double developmentVariation) {
        double squared = variation * variation;
        double z = Math.sqrt(grades - 1.0) * (variation - developmentVariation) / Math.sqrt(squared * (0.5 + squared));
        return Double.isFinite(z) ? NormalDistribution.of(0, 1).survivalProbability(z) : Double.NaN;
    }
}
