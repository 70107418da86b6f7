package dev.compileml4j.stats.ranking;

/** How large a Gini can be by luck alone. */
public final class ChanceGini {
    private ChanceGini() {}

    /** Two Mann-Whitney standard errors of the Gini of a score that is unrelated to so many outcomes. */
    public static double bound(double bad, double good) {
        return 2 * Math.sqrt((bad + good + 1) / (3 * bad * good));
    }
}
