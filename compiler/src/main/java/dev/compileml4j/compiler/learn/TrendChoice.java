package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.sample.Folds;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Gives each number the simplest shape that the held-out folds do not clearly reject: monotone, then one turn, then free.
 * The folds decide together whether it turns. Each fit finds the direction from its own training rows, so the out-of-fold
 * scores owe that to no held-out outcome.
 */
final class TrendChoice {
    private final List<AdditiveFit> fits;
    private final Folds folds;
    private final FoldPool pool;
    private final List<double[]> heldOutPd;
    private final double wholeLoss;

    private TrendChoice(List<AdditiveFit> fits, Folds folds, FoldPool pool) {
        this.fits = fits;
        this.folds = folds;
        this.pool = pool;
        heldOutPd = pool.map(
                Folds.HELD_OUT,
                fold -> HeldOutGain.probabilities(fits.get(fold).residuals().heldOutLogOdds()));
        wholeLoss = pool.map(fits, AdditiveFit::heldOutLoss).stream().reduce(0.0, Double::sum);
    }

    /** Changes the tables, but not the residuals, so that every column is judged against the same free model. */
    static void apply(List<AdditiveFit> fits, Folds folds, FoldPool pool) {
        TrendChoice choice = new TrendChoice(fits, folds, pool);
        List<ColumnTable> mains = fits.get(Folds.NONE).mains();
        pool.each(
                IntStream.range(0, mains.size())
                        .filter(column -> mains.get(column).plan().direction().isEmpty())
                        .boxed()
                        .toList(),
                choice::choose);
    }

    private void choose(int column) {
        List<FreeEffect> effects = pool.map(
                fits, fit -> new FreeEffect(fit, (NumberTable) fit.mains().get(column)));

        if (!rejects(effects, effect -> List.of(effect.ofMain(effect.monotone())))) {
            boolean inPairsToo = effects.stream().noneMatch(FreeEffect::isPaired)
                    || !rejects(effects, effect -> effect.ofWhole(effect.monotone()));
            effects.forEach(effect -> effect.follow(effect.monotone(), inPairsToo));
        } else if (!rejects(effects, effect -> List.of(effect.ofMain(effect.withOneTurn())))) {
            pool.each(effects, effect -> effect.follow(effect.withOneTurn(), false));
        } else {
            effects.forEach(FreeEffect::allowJagged);
        }
    }

    private boolean rejects(List<FreeEffect> effects, Function<FreeEffect, List<FreeEffect.Correction>> simpler) {
        List<HeldOutGain> byFold = pool.map(Folds.HELD_OUT, fold -> {
            FreeEffect effect = effects.get(fold);
            double[] change = effect.changeOfRows(simpler.apply(effect), folds.start(fold), folds.end(fold));
            return HeldOutGain.of(folds, fold, heldOutPd.get(fold), change);
        });
        return byFold.stream().reduce(HeldOutGain.NONE, HeldOutGain::plus).isClear(wholeLoss);
    }
}
