package dev.compileml4j.governance.validate;

import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Tree;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Derives scores and contributions by their definitions, walking every tree. It shares no table or code with the runtime. */
final class EnsembleRescorer {
    private final Model model;
    private final double[] baseline;

    /** Resetting any other feature changes no score. */
    private final int[] used;

    EnsembleRescorer(ArtifactContent content) {
        model = content.model();
        baseline = content.features().baseline().stream()
                .mapToDouble(this::rounded)
                .toArray();
        used = model.trees().stream()
                .flatMapToInt(tree -> IntStream.range(0, tree.nodeCount()).map(tree::feature))
                .filter(feature -> feature >= 0 && feature < baseline.length)
                .distinct()
                .sorted()
                .toArray();
    }

    /** The most splits that deriving one row can meet. */
    double stepsPerRow() {
        return (used.length * (used.length + 1.0) / 2 + 1)
                * Math.max(1.0, (double) model.trees().size() * model.depth());
    }

    long baselineMicro() {
        return score(baseline);
    }

    long rawMicro(double[] features) {
        return score(imputed(features));
    }

    long[] contributionsHalfMicro(double[] features) {
        double[] row = imputed(features);
        int[] moved = Arrays.stream(used).filter(j -> row[j] != baseline[j]).toArray();
        long full = score(row);
        long[] alone = new long[row.length];
        long[] halfMicro = new long[row.length];
        for (int j : moved) {
            alone[j] = scoreWithout(row, j, j);
            halfMicro[j] = 2 * (full - alone[j]);
        }
        for (int i : moved) {
            for (int j : moved) {
                if (i < j) {
                    long interaction = full - alone[i] - alone[j] + scoreWithout(row, i, j);
                    halfMicro[i] -= interaction;
                    halfMicro[j] -= interaction;
                }
            }
        }
        return halfMicro;
    }

    private long scoreWithout(double[] row, int first, int second) {
        double[] reset = row.clone();
        reset[first] = baseline[first];
        reset[second] = baseline[second];
        return score(reset);
    }

    private long score(double[] row) {
        long sum = model.baseMicro();
        for (Tree tree : model.trees()) {
            int node = 0;
            while (!tree.isLeaf(node)) {
                node = row[tree.feature(node)] <= tree.threshold(node) ? tree.left(node) : tree.right(node);
            }
            sum += tree.valueMicro(node);
        }
        return sum;
    }

    private double[] imputed(double[] features) {
        return IntStream.range(0, features.length)
                .mapToDouble(j -> Double.isNaN(features[j]) ? baseline[j] : rounded(features[j]))
                .toArray();
    }

    private double rounded(double value) {
        return model.inputPrecision() == InputPrecision.FLOAT32 ? (float) value : value;
    }
}
