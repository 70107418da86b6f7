package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.AdditiveModel;
import dev.compileml4j.model.Lowering;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.stats.binning.FoldedData;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Dataset;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.sample.Folds;
import java.util.List;
import java.util.Set;

/**
 * Trains a model. Six fits advance in step on shared bins: five each leave out a fold, and decide when to stop, which
 * effects may turn and how good the model is; the sixth trains on every row, and is the model.
 */
public final class Learner {
    private static final int MAIN_ROUNDS = 150;
    private static final int PAIR_ROUNDS = 80;
    private static final int DEEP_ROUNDS = 300;

    private final Dataset data;
    private final ModelDesign design;
    private final TreeOptions trees;
    private final FoldPool pool;
    private final EarlyStopping stopping;
    private final Folds folds;
    private final SizeLimits limits;

    /** In the order of their names, so that the order of the table's columns changes nothing. */
    private final List<ColumnPlan> plans;

    /** Bins the columns. The data's folds must have been dealt by the options' seed. */
    public Learner(FoldedData folded, LearnOptions options, FoldPool pool) {
        data = folded.data();
        this.pool = pool;
        design = options.design();
        trees = options.trees();
        stopping = new EarlyStopping(pool, trees.progress());
        folds = folded.folds();
        limits = SizeLimits.of(design, folds);
        plans = pool.mapColumns(
                data.columns().stream().sorted(Column.BY_NAME).toList(),
                folds.rows(),
                column -> ColumnPlan.of(column, folded, options));
    }

    /** The same data and options give the same bits, whatever the threads, JDK or locale. */
    public static LearnedModel learn(Dataset data, LearnOptions options) {
        try (FoldPool pool = new FoldPool(options.trees().threads())) {
            return new Learner(new FoldedData(data, options.trees().seed()), options, pool).learn();
        }
    }

    public LearnedModel learn() {
        List<AdditiveFit> fits = pool.map(Folds.ALL, this::start);
        fitFreely(fits);
        fitSoundShapes(fits);

        NeutralOther neutral = new NeutralOther(folds, trees);
        int maxTrees = trees.maxTrees()
                - neutral.reservedTrees(plans.stream().map(ColumnPlan::bins).toList());
        int deepTrees = trees.depth() <= 2 ? 0 : Math.min(DEEP_ROUNDS, (maxTrees + 1) / 2);
        List<AdditiveModel> shallow = pool.map(
                fits,
                fit -> new GapRules(folds, fit)
                        .applyTo(Simplifier.simplify(fit, trees.depth(), maxTrees - deepTrees, limits.scorecard())));
        List<AdditiveModel> models =
                deepTrees == 0 ? shallow : new DeepStage(fits, folds, stopping, trees).deepen(shallow, deepTrees);

        double[] outOfFold = folds.restore(pool.map(
                Folds.HELD_OUT,
                fold -> fits.get(fold)
                        .features()
                        .predict(lowered(models.get(fold)), folds.start(fold), folds.end(fold))));
        AdditiveFit last = fits.get(Folds.NONE);
        AdditiveModel model = neutral.applyTo(models.get(Folds.NONE), last);
        FeatureLayout layout = new FeatureLayout(data, folds, last, lowered(model));
        return new LearnedModel(layout.features(), layout.arrange(model), trees.depth(), outOfFold);
    }

    private AdditiveFit start(int fold) {
        AdditiveFit fit = emptyFit(fold);
        if (limits.scorecard()) {
            Set<String> chosen = ColumnChoice.of(emptyFit(fold));
            fit.choose(fit.mains().stream()
                    .filter(main -> chosen.contains(main.plan().name()))
                    .toList());
        }
        return fit;
    }

    private AdditiveFit emptyFit(int fold) {
        return new AdditiveFit(
                plans.stream().map(plan -> ColumnTable.of(plan, limits)).toList(), folds, fold, pool);
    }

    /** Under the modeller's own constraints alone, to see what the outcomes ask for. */
    private void fitFreely(List<AdditiveFit> fits) {
        stopping.boost("main effects", fits, 0, MAIN_ROUNDS);
        pool.each(fits, AdditiveFit::finishMainEffects);
        if (trees.depth() > 1) {
            // One search at a time keeps every thread busy, and holds a byte a row for each of its features.
            fits.forEach(fit -> fit.boostWith(PairSearch.run(fit, design, pool), List.of()));
            stopping.boost("pairs", fits, 0, PAIR_ROUNDS);
            pool.each(fits, AdditiveFit::rewind);
        }
    }

    /** Takes out the turns and the small cells that the outcomes do not justify, and refits the rest around that. */
    private void fitSoundShapes(List<AdditiveFit> fits) {
        TrendChoice.apply(fits, folds, pool);
        pool.each(
                fits,
                fit -> fit.boostWith(
                        GridTrimming.of(fit, limits, design),
                        fit.mains().stream()
                                .filter(main -> main instanceof NumberTable || fit.isPaired(main))
                                .toList()));
        stopping.boost("sound shapes", fits, 0, PAIR_ROUNDS);
        pool.each(fits, AdditiveFit::rewind);
    }

    private TreeEnsemble lowered(AdditiveModel model) {
        return Lowering.toTrees(model, trees.depth());
    }
}
