package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.AdditiveModel;
import dev.compileml4j.model.Lowering;
import dev.compileml4j.model.MainEffect;
import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.stats.sample.Folds;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Adds deep trees to each fit's model. They keep the learned directions, unless the held-out folds clearly ask for more freedom. */
record DeepStage(List<AdditiveFit> fits, Folds folds, EarlyStopping stopping, TreeOptions trees) {
    private record Attempt(List<AdditiveModel> models, List<double[]> heldOutLogOdds) {}

    /** Grows at least one tree, since the user asked for that depth. */
    List<AdditiveModel> deepen(List<AdditiveModel> shallow, int mostTrees) {
        Attempt directed = attempt(shallow, fit -> fit.features(), mostTrees);
        if (fits.get(Folds.NONE).mains().stream().noneMatch(DeepStage::learnedItsDirection)) {
            return directed.models;
        }
        Attempt free = attempt(shallow, DeepStage::withStatedDirections, mostTrees);
        HeldOutGain gain = HeldOutGain.NONE;
        double wholeLoss = 0;
        for (int fold : Folds.HELD_OUT) {
            double[] logOdds = free.heldOutLogOdds.get(fold);
            double[] change = directed.heldOutLogOdds.get(fold).clone();
            Arrays.setAll(change, row -> change[row] - logOdds[row]);
            gain = gain.plus(HeldOutGain.of(folds, fold, HeldOutGain.probabilities(logOdds), change));
            wholeLoss += fits.get(fold).heldOutLoss();
        }
        return gain.isClear(wholeLoss) ? free.models : directed.models;
    }

    private static boolean learnedItsDirection(ColumnTable table) {
        return table.plan().direction().isEmpty() && table.axis().direction() != 0;
    }

    private static FeatureAxes withStatedDirections(AdditiveFit fit) {
        return fit.features().map(axis -> learnedItsDirection(fit.tableOf(axis)) ? axis.withDirection(0) : axis);
    }

    private Attempt attempt(
            List<AdditiveModel> shallow, Function<AdditiveFit, FeatureAxes> featuresOfFit, int mostTrees) {
        List<FeatureAxes> features = fits.stream().map(featuresOfFit).toList();
        List<DeepFit> deep = stopping.pool().map(Folds.ALL, fold -> {
            AdditiveFit fit = fits.get(fold);
            TreeEnsemble start = Lowering.toTrees(shallow.get(fold), trees.depth());
            // No deep tree may undo fixed points or a rule for gaps.
            Predicate<CellAxis> maySplit = axis -> fit.tableOf(axis).plan().isLeftToTheLearner();
            return new DeepFit(start, fit.residuals(), features.get(fold), maySplit, trees.depth(), trees.seed());
        });
        stopping.boost("deep trees", deep, 1, mostTrees);
        List<AdditiveModel> models = Folds.ALL.stream()
                .map(fold -> {
                    List<MainEffect> mains = shallow.get(fold).mains();
                    return shallow.get(fold)
                            .withMains(IntStream.range(0, mains.size())
                                    .mapToObj(feature -> mains.get(feature)
                                            .withDirection(features.get(fold)
                                                    .all()
                                                    .get(feature)
                                                    .direction()))
                                    .toList())
                            .withDeepTrees(deep.get(fold).trees());
                })
                .toList();
        return new Attempt(
                models,
                stopping.pool()
                        .map(
                                Folds.HELD_OUT,
                                fold -> features.get(fold)
                                        .predict(
                                                Lowering.toTrees(models.get(fold), trees.depth()),
                                                folds.start(fold),
                                                folds.end(fold))));
    }
}
