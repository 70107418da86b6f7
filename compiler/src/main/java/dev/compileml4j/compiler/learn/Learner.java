package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.AdditiveModel;
import dev.compileml4j.model.Lowering;
import dev.compileml4j.model.MainEffect;
import dev.compileml4j.model.provenance.Yardsticks;
import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.stats.binning.BinnedColumn;
import dev.compileml4j.stats.logistic.Residuals;
import dev.compileml4j.stats.logistic.WoeLogistic;
import dev.compileml4j.stats.outcomes.OutcomeTable;
import dev.compileml4j.stats.ranking.Discrimination;
import dev.compileml4j.stats.sample.Dataset;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.sample.Folds;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Trains a model. Six fits advance in step on shared bins: five each leave out a fold, and decide when to stop and how good
 * the model is; the sixth trains on every row, and is the model.
 */
public final class Learner {
    private static final int MAIN_ROUNDS = 300;
    private static final int PAIR_ROUNDS = 80;
    private static final int DEEP_ROUNDS = 300;
    private static final int TEACHER_DEPTH = 5;

    private final Dataset data;
    private final LearnOptions options;
    private final TreeOptions trees;
    private final FoldPool pool;
    private final EarlyStopping stopping;
    private final Folds folds;
    private final List<BinnedColumn> columns;

    private Learner(Dataset data, LearnOptions options, FoldPool pool) {
        this.data = data;
        this.options = options;
        this.pool = pool;
        trees = options.trees();
        stopping = new EarlyStopping(pool, trees.progress());
        folds = new Folds(data, trees.seed());
        columns = pool.map(data.columns(), column -> BinnedColumn.of(column, folds, trees.binning()));
    }

    /** The same data and options give the same bits, whatever the threads, JDK or locale. */
    public static LearnedModel learn(Dataset data, LearnOptions options) {
        try (FoldPool pool = new FoldPool(options.trees().threads())) {
            return new Learner(data, options, pool).learn();
        }
    }

    private LearnedModel learn() {
        List<AdditiveFit> fits = fitTables();
        NeutralOther neutral = new NeutralOther(folds, trees);
        int maxTrees = trees.maxTrees() - neutral.reservedTrees(columns);
        List<AdditiveModel> models = trees.depth() <= 2 ? simplify(fits, maxTrees) : simplifyAndDeepen(fits, maxTrees);
        double[] outOfFold = outOfFold(fits, models.stream().map(this::lowered).toList());
        Optional<Yardsticks> yardsticks = options.compare()
                ? Optional.of(new Yardsticks(
                        gini(outOfFold),
                        gini(outOfFold(fits, teachers(fits))),
                        gini(WoeLogistic.outOfFoldLogOdds(columns, folds, pool))))
                : Optional.empty();
        AdditiveFit last = fits.get(Folds.NONE);
        AdditiveModel model = neutral.applyTo(withEvidence(models.get(Folds.NONE), last.features()), last.features());
        FeatureLayout layout = new FeatureLayout(data, folds, last, lowered(model));
        return new LearnedModel(layout.features(), model.keeping(layout.kept()), trees.depth(), outOfFold, yardsticks);
    }

    private List<AdditiveFit> fitTables() {
        List<Supplier<ColumnTable>> makers = IntStream.range(0, columns.size())
                .mapToObj(index -> ColumnTable.maker(data.columns().get(index), columns.get(index), options))
                .toList();
        List<AdditiveFit> fits = pool.map(
                Folds.ALL,
                fold -> new AdditiveFit(makers.stream().map(Supplier::get).toList(), new Residuals(folds, fold)));
        stopping.boost("main effects", fits, 0, MAIN_ROUNDS);
        pool.each(fits, AdditiveFit::finishMainEffects);
        if (trees.depth() > 1) {
            pool.each(fits, fit -> fit.addPairs(PairSearch.run(fit)));
            stopping.boost("pairs", fits, 0, PAIR_ROUNDS);
            pool.each(fits, AdditiveFit::finishPairs);
        }
        return fits;
    }

    private List<AdditiveModel> simplify(List<AdditiveFit> fits, int maxTrees) {
        return pool.map(fits, fit -> Simplifier.simplify(fit, trees.depth(), maxTrees));
    }

    /** Keeps up to half of the trees for deep ones, and grows at least one, since the user asked for that depth. */
    private List<AdditiveModel> simplifyAndDeepen(List<AdditiveFit> fits, int maxTrees) {
        int deepTrees = Math.min(DEEP_ROUNDS, (maxTrees + 1) / 2);
        List<AdditiveModel> shallow = simplify(fits, maxTrees - deepTrees);
        List<DeepFit> deep = pool.map(Folds.ALL, fold -> {
            AdditiveFit fit = fits.get(fold);
            return new DeepFit(
                    lowered(shallow.get(fold)), fit.residuals(), fit.features(), trees.depth(), trees.seed());
        });
        stopping.boost("deep trees", deep, 1, deepTrees);
        return Folds.ALL.stream()
                .map(fold -> shallow.get(fold).withDeepTrees(deep.get(fold).trees()))
                .toList();
    }

    private List<TreeEnsemble> teachers(List<AdditiveFit> fits) {
        List<DeepFit> teachers = pool.map(fits.subList(0, Folds.COUNT), fit -> {
            TreeEnsemble start = new TreeEnsemble(fit.residuals().prior(), List.of());
            return new DeepFit(start, fit.residuals(), fit.features().unconstrained(), TEACHER_DEPTH, trees.seed());
        });
        stopping.boost("teacher", teachers, 0, DEEP_ROUNDS);
        return Folds.HELD_OUT.stream()
                .map(fold -> new TreeEnsemble(
                        fits.get(fold).residuals().prior(), teachers.get(fold).trees()))
                .toList();
    }

    /** Counts the rows that have any weight, in the bins that their features fall in once gaps are imputed. */
    private AdditiveModel withEvidence(AdditiveModel model, FeatureAxes features) {

        return model.withMains(pool.map(features.all(), axis -> {
            MainEffect effect = model.mains().get(features.indexOf(axis));
            OutcomeTable byBin = new OutcomeTable(effect.bins());
            IntStream.range(0, folds.rows())
                    .filter(row -> folds.weights()[row] > 0)
                    .forEach(row ->
                            byBin.add(effect.binOf(axis.valueOfRow(row)), folds.target()[row], folds.weights()[row]));
            return effect.withEvidence(byBin);
        }));
    }

    private TreeEnsemble lowered(AdditiveModel model) {
        return Lowering.toTrees(model, trees.depth());
    }

    private double[] outOfFold(List<AdditiveFit> fits, List<TreeEnsemble> byFold) {
        return folds.restore(pool.map(
                Folds.HELD_OUT,
                fold -> fits.get(fold).features().predict(byFold.get(fold), folds.start(fold), folds.end(fold))));
    }

    private double gini(double[] logOdds) {
        return Discrimination.of(logOdds, data.target(), data.weights()).gini();
    }
}
