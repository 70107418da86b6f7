package dev.compileml4j.compiler.learn;

/**
 * Weighs rival steps, such as every cut of one column, by their likelihood. Boosting takes the weighted average rather
 * than the best one: a sharp change in risk still gets one cut, and a gradual one is spread over its neighbours, much as
 * averaging many bootstrap fits would do.
 * The equations are in {@code docs/learner.md}.
 */
final class Blend {
    private static final double RATE = 0.3;

    /** A likelihood would have 0.5. Less spreads the weight over more rivals, which smooths. */
    private static final double TEMPER = 0.3;

    /** Candidates this far below the best in log-likelihood get no weight. */
    private static final double NEGLIGIBLE = 12;

    private final double[] weights;
    private final double evidence;

    /** From each candidate's log-likelihood ratio against taking no step, plus the log of its prior chance. */
    Blend(double[] logRatios) {
        double best = Double.NEGATIVE_INFINITY;
        for (double logRatio : logRatios) {
            best = Math.max(best, logRatio);
        }
        weights = new double[logRatios.length];
        double sum = 0;
        for (int index = 0; index < weights.length; index++) {
            double below = best - logRatios[index];
            weights[index] = below < NEGLIGIBLE ? StrictMath.exp(-below) : 0;
            sum += weights[index];
        }
        for (int index = 0; index < weights.length; index++) {
            weights[index] /= sum;
        }
        evidence = weights.length == 0 ? best : best + StrictMath.log(sum);
    }

    static double logRatio(double gain, double dispersion) {
        return TEMPER * gain / dispersion;
    }

    double weight(int candidate) {
        return weights[candidate];
    }

    /** The log of the candidates' mean likelihood ratio, which charges for having many to choose from. */
    double evidence() {
        return evidence;
    }

    /** The learning rate: full where the evidence is clear, and a crawl where it looks like noise. */
    static double rate(double evidence) {
        return RATE / (1 + StrictMath.exp(-evidence));
    }
}
