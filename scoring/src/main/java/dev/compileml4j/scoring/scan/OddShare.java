package dev.compileml4j.scoring.scan;

/**
 * How often a column was odd in one way, beside how often it was in training.
 *
 * @param total the rows in which it could have been
 * @param usual the share in training, or the most that it can have been
 */
record OddShare(long count, long total, double usual) {
    /** Fewer rows than this are likely to be cases that someone is trying out, so they are never taken for a broken feed. */
    private static final int FEWEST_ROWS = 30;

    /** The usual share counts as at least this, since even values that training never met turn up now and then. */
    private static final double LEAST_USUAL = 0.01;

    /** Less than this multiple of training's odds is drift, which is for monitoring to judge. */
    private static final double UNLIKE_ODDS_RATIO = 3;

    /** A share is beyond chance if a sound feed would reach it less often than this. */
    private static final double CHANCE = 1e-6;

    double share() {
        return total == 0 ? 0 : (double) count / total;
    }

    boolean isMost() {
        return 2 * count > total;
    }

    boolean isUnlikeTraining() {
        double expected = Math.max(usual, LEAST_USUAL);
        return share() > expected && share() * (1 - expected) >= UNLIKE_ODDS_RATIO * expected * (1 - share());
    }

    /** By Chernoff's bound on a binomial tail, which never understates the chance. */
    boolean isBeyondChance() {
        double expected = Math.max(usual, LEAST_USUAL);
        double divergence = part(share(), expected) + part(1 - share(), 1 - expected);
        return total >= FEWEST_ROWS && share() > expected && total * divergence > -StrictMath.log(CHANCE);
    }

    private static double part(double seen, double expected) {
        return seen == 0 ? 0 : seen * StrictMath.log(seen / expected);
    }

    boolean showsABrokenFeed() {
        return isMost() && isUnlikeTraining() && isBeyondChance();
    }
}
