package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.sample.FoldPool;
import java.util.List;

/** Boosts the fits of all folds round by round, and decides which round they keep. */
record EarlyStopping(FoldPool pool, Progress progress) {
    static final int PATIENCE = 8;

    /** A round must lower the held-out loss by this share to count as progress. */
    private static final double TOLERANCE = 2e-5;

    /**
     * Boosts until the folds' held-out loss stops falling. All fits keep the same round, so no fold's own luck picks its
     * stopping point, and the final fit, which has no held-out rows, knows where to stop.
     */
    void boost(String stage, List<? extends Booster> fits, int minRounds, int maxRounds) {
        double bestLoss = sum(pool.map(fits, Booster::heldOutLoss));
        int bestRound = 0;
        fits.forEach(Booster::keep);
        for (int round = 1; round <= Math.min(maxRounds, bestRound + PATIENCE + bestRound / 8); round++) {
            double loss = sum(pool.map(fits, fit -> {
                fit.boostRound();
                return fit.heldOutLoss();
            }));
            if (round <= minRounds || loss < bestLoss * (1 - TOLERANCE)) {
                bestLoss = loss;
                bestRound = round;
                fits.forEach(Booster::keep);
            }
            progress.update(stage, round - 1, maxRounds);
        }
        progress.update(stage, maxRounds, maxRounds);
    }

    private static double sum(List<Double> losses) {
        return losses.stream().reduce(0.0, Double::sum);
    }
}
