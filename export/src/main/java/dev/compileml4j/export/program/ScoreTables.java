package dev.compileml4j.export.program;

import static dev.compileml4j.export.program.Constant.Kind.AMOUNT;
import static dev.compileml4j.export.program.Constant.Kind.INDEX;
import static dev.compileml4j.export.program.Constant.Kind.REAL;
import static dev.compileml4j.export.program.Constant.Kind.TEXT;
import static dev.compileml4j.export.program.Constant.NO_ROW;

import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.ReasonText;
import dev.compileml4j.runtime.spec.Tree;
import dev.compileml4j.runtime.tables.Corner;
import dev.compileml4j.runtime.tables.FeatureTable;
import dev.compileml4j.runtime.tables.ModelTables;
import dev.compileml4j.runtime.tables.PairTable;
import java.util.List;

/** The tables with which a generated program turns features into a decision. All grow linearly with the trees. */
final class ScoreTables {
    private final ArtifactContent content;
    private final ModelTables model;
    private final List<String> names;
    /** Where each feature's bins start in the one table of bins, and where the last one's end. */
    private final int[] firstBin;

    ScoreTables(ArtifactContent content, ModelTables model) {
        this.content = content;
        this.model = model;
        this.names = content.features().names();
        this.firstBin = new int[names.size() + 1];
        for (int j = 0; j < names.size(); j++) {
            firstBin[j + 1] = firstBin[j] + model.features().get(j).binCount();
        }
    }

    ConstantTable features() {
        ConstantTable table = new ConstantTable(
                "feature",
                "The numeric features, in scoring order.",
                TEXT.named("name"),
                REAL.named("baseline"),
                INDEX.named("first_bin"),
                INDEX.named("last_bin"));
        for (int j = 0; j < names.size(); j++) {
            table.add(names.get(j), content.features().baseline().get(j), firstBin[j], firstBin[j + 1] - 1);
        }
        return table;
    }

    ConstantTable bins() {
        ConstantTable table = new ConstantTable(
                "bin",
                "Main effects. A value falls in the first bin of its feature whose top is not below it.",
                REAL.named("top"),
                AMOUNT.named("micro"));
        for (int j = 0; j < names.size(); j++) {
            double[] thresholds = model.features().get(j).thresholds();
            long[] effects = model.features().get(j).effectsMicro();
            table.heading(names.get(j));
            for (int bin = 0; bin < effects.length; bin++) {
                double top = bin < thresholds.length ? thresholds[bin] : Double.POSITIVE_INFINITY;
                table.add(top, effects[bin]);
            }
        }
        return table;
    }

    /** Corners, because a pair's grid can be the square of their number. */
    ConstantTable pairs() {
        ConstantTable table = new ConstantTable(
                "pair",
                "Interactions. A row counts when features a and b both lie in its ranges of bins.",
                INDEX.named("a"),
                INDEX.named("a_from"),
                INDEX.named("a_to"),
                INDEX.named("b"),
                INDEX.named("b_from"),
                INDEX.named("b_to"),
                AMOUNT.named("micro"));
        for (PairTable pair : model.pairs()) {
            table.heading(names.get(pair.first()) + " with " + names.get(pair.second()));
            for (Corner corner : pair.corners()) {
                Range a = across(pair.first(), corner.firstCut());
                Range b = across(pair.second(), corner.secondCut());
                table.add(pair.first(), a.from, a.to, pair.second(), b.from, b.to, corner.weightMicro());
            }
        }
        return table;
    }

    private record Range(int from, int to) {}

    /** The bins on the far side of a cut from the baseline. */
    private Range across(int feature, int cut) {
        FeatureTable table = model.features().get(feature);
        return table.baselineBin() <= cut
                ? new Range(firstBin[feature] + cut + 1, firstBin[feature + 1] - 1)
                : new Range(firstBin[feature], firstBin[feature] + cut);
    }

    ConstantTable roots() {
        ConstantTable table = new ConstantTable(
                "tree", "The trees deeper than 2, which are walked and not merged.", INDEX.named("root"));
        int root = 0;
        for (Tree tree : model.deepTrees()) {
            table.add(root);
            root += tree.nodeCount();
        }
        return table;
    }

    ConstantTable nodes() {
        ConstantTable table = new ConstantTable(
                "node",
                "The nodes of those trees. A value up to the threshold goes left. A leaf has no feature.",
                REAL.named("threshold"),
                INDEX.named("feature"),
                INDEX.named("left"),
                INDEX.named("right"),
                AMOUNT.named("micro"));
        for (Tree tree : model.deepTrees()) {
            int root = table.size();
            for (int node = 0; node < tree.nodeCount(); node++) {
                if (tree.isLeaf(node)) {
                    table.add(0, NO_ROW, NO_ROW, NO_ROW, tree.valueMicro(node));
                } else {
                    int left = root + tree.left(node);
                    table.add(tree.threshold(node), tree.feature(node), left, root + tree.right(node), 0);
                }
            }
        }
        return table;
    }

    ConstantTable bands() {
        ConstantTable table = new ConstantTable(
                "band", "The bands, each from its lowest latent_int.", AMOUNT.named("from_int"), TEXT.named("label"));
        for (int band = 0; band < content.bands().labels().size(); band++) {
            // An edge outside the scale acts like one at its end, and this way fits COBOL's 18 digits.
            long edge = Math.min(Math.max(content.bands().edgesInt().get(band), 0), content.scale() + 1);
            table.add(band == 0 ? 0 : edge, content.bands().labels().get(band));
        }
        return table;
    }

    ConstantTable calibration() {
        ConstantTable table = new ConstantTable(
                "segment",
                "The calibration. Over its width, a segment rises in a straight line. The first holds below all others.",
                AMOUNT.named("from_micro"),
                AMOUNT.named("from_ppm"),
                AMOUNT.named("rise_ppm"),
                AMOUNT.named("width_micro"));
        Calibration knots = content.calibrationOrIdentity();
        List<Long> micro = knots.fMicro();
        List<Long> ppm = knots.pdPpm();
        table.add(0, ppm.get(0), 0, 1);
        for (int k = 0; k < micro.size(); k++) {
            if (k == micro.size() - 1 || knots.mode() == Calibration.Mode.STEP) {
                table.add(micro.get(k), ppm.get(k), 0, 1);
            } else {
                table.add(micro.get(k), ppm.get(k), ppm.get(k + 1) - ppm.get(k), micro.get(k + 1) - micro.get(k));
            }
        }
        return table;
    }

    ConstantTable reasons() {
        ConstantTable table = new ConstantTable(
                "reason",
                "The reason codes of each feature. A suppressed feature is not shown, and has none.",
                AMOUNT.named("shown"),
                TEXT.named("adverse"),
                TEXT.named("favorable"));
        for (ReasonText text : content.reasonTexts()) {
            table.add(
                    text.suppressed() ? 0 : 1,
                    text.suppressed() ? "" : text.adverseCode(),
                    text.suppressed() ? "" : text.favorableCode());
        }
        return table;
    }
}
