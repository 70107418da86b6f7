package dev.compileml4j.compiler.learn;

import dev.compileml4j.stats.logistic.GradientHistogram;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns a fit's tables into few trees. Every tree has one price in loss, across all tables: bins that do not earn it are
 * merged, and the price rises until the trees fit the cap.
 */
final class Packer {
    /** In units of chi-square: low, because the tables are already shrunk, and a higher price costs accuracy. */
    private static final double LOWEST_PRICE = 0.03;

    private static final int BISECTIONS = 8;

    private final AdditiveFit fit;
    private final int depth;
    private final List<GradientHistogram> mainWeights;
    private final List<Grid> grids;

    private Packer(AdditiveFit fit, int depth) {
        this.fit = fit;
        this.depth = depth;
        mainWeights = fit.mains().stream().map(fit::histogram).toList();
        grids = fit.pairs().stream()
                .map(pair -> Grid.of(pair, fit.histogram(pair)))
                .toList();
    }

    static BinModel pack(AdditiveFit fit, int depth, int maxTrees) {
        Packer packer = new Packer(fit, depth);
        double price = LOWEST_PRICE * fit.residuals().dispersion();
        double tooLow = price;
        BinModel model = packer.at(price);
        while (model.trees().size() > maxTrees) {
            tooLow = price;
            price *= 4;
            model = packer.at(price);
        }
        for (int step = 0; step < BISECTIONS && tooLow < price; step++) {
            double middle = Math.sqrt(tooLow * price);
            BinModel candidate = packer.at(middle);
            if (candidate.trees().size() > maxTrees) {
                tooLow = middle;
            } else {
                price = middle;
                model = candidate;
            }
        }
        return model;
    }

    private BinModel at(double price) {
        MainTables mains = new MainTables(fit.residuals().prior(), fit.mains(), mainWeights);
        List<BinTree> pairTrees = new ArrayList<>();
        for (Grid grid : grids) {
            pairTrees.addAll(grid.simplified(price).toTrees(mains));
        }
        return mains.toModel(price, depth).plus(pairTrees);
    }
}
