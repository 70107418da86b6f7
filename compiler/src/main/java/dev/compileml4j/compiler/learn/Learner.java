package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.binning.BinnedColumn;
import dev.compileml4j.stats.logistic.Residuals;
import dev.compileml4j.stats.logistic.WoeLogistic;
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
    private final FoldPool pool;
    private final EarlyStopping stopping;
    private final Folds folds;
    private final List<BinnedColumn> columns;

    private Learner(Dataset data, LearnOptions options, FoldPool pool) {
        this.data = data;
        this.options = options;
        this.pool = pool;
        stopping = new EarlyStopping(pool, options.progress());
        folds = new Folds(data, options.seed());
        columns = pool.map(data.columns(), column -> BinnedColumn.of(column, folds, options.binning()));
    }

    /** The same data and options give the same bits, whatever the threads, JDK or locale. */
    public static Learned learn(Dataset data, LearnOptions options) {
        try (FoldPool pool = new FoldPool(options.threads())) {
            return new Learner(data, options, pool).learn();
        }
    }

    private Learned learn() {
        List<AdditiveFit> fits = fitTables();
        NeutralOther neutral = new NeutralOther(folds, options);
        int maxTrees = options.maxTrees() - neutral.reservedTrees(columns);
        List<BinModel> models = options.depth() <= 2 ? pack(fits, maxTrees) : packAndDeepen(fits, maxTrees);
        double[] outOfFold = outOfFold(models);
        Optional<Comparison> comparison = options.compare()
                ? Optional.of(new Comparison(
                        gini(outOfFold),
                        gini(outOfFold(teachers(fits))),
                        gini(WoeLogistic.outOfFoldLogOdds(columns, folds, pool))))
                : Optional.empty();
        List<ColumnTable> effects = fits.get(Folds.NONE).mains();
        return new Encoding(data, folds, effects, neutral.applyTo(models.get(Folds.NONE), effects), options)
                .toLearned(outOfFold, comparison);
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
        if (options.depth() > 1) {
            pool.each(fits, fit -> fit.addPairs(PairSearch.run(fit)));
            stopping.boost("pairs", fits, 0, PAIR_ROUNDS);
            pool.each(fits, AdditiveFit::finishPairs);
        }
        return fits;
    }

    private List<BinModel> pack(List<AdditiveFit> fits, int maxTrees) {
        return pool.map(fits, fit -> Packer.pack(fit, options.depth(), maxTrees));
    }

    /** Keeps up to half of the trees for deep ones, and grows at least one, since the user asked for that depth. */
    private List<BinModel> packAndDeepen(List<AdditiveFit> fits, int maxTrees) {
        int deepTrees = Math.min(DEEP_ROUNDS, (maxTrees + 1) / 2);
        List<BinModel> shallow = pack(fits, maxTrees - deepTrees);
        List<DeepFit> deep = pool.map(Folds.ALL, fold -> {
            AdditiveFit fit = fits.get(fold);
            return new DeepFit(shallow.get(fold), fit.residuals(), fit.axes(), options.depth(), options.seed());
        });
        stopping.boost("deep trees", deep, 1, deepTrees);
        return deep.stream().map(DeepFit::model).toList();
    }

    private List<BinModel> teachers(List<AdditiveFit> fits) {
        List<DeepFit> teachers = pool.map(fits.subList(0, Folds.COUNT), fit -> {
            BinModel start = new BinModel(fit.residuals().prior(), List.of());
            List<CellAxis> axes =
                    fit.axes().stream().map(CellAxis::unconstrained).toList();
            return new DeepFit(start, fit.residuals(), axes, TEACHER_DEPTH, options.seed());
        });
        stopping.boost("teacher", teachers, 0, DEEP_ROUNDS);
        return teachers.stream().map(DeepFit::model).toList();
    }

    private double[] outOfFold(List<BinModel> models) {
        return folds.restore(
                pool.map(Folds.HELD_OUT, fold -> models.get(fold).predict(folds.start(fold), folds.end(fold))));
    }

    private double gini(double[] logOdds) {
        return Discrimination.of(logOdds, data.target(), data.weights()).gini();
    }
}
