package dev.compileml4j.model.monotone;

import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.Tree;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Verifies the declared directions of §3.1 on the integer trees. Each tree is checked alone, at any depth, over the
 * rows that can reach each node. Where one goes the wrong way, the whole ensemble is examined at that threshold.
 */
public final class Monotonicity {
    private final ArtifactContent content;
    private final List<Integer> directions;

    /** With the input precision folded in, so that thresholds which no float separates are equal. */
    private final List<Tree> trees;

    private final Map<Cut, Suspect> suspects = new LinkedHashMap<>();

    private record Cut(int feature, double threshold) {}

    /** A tree that goes the wrong way at a cut, and rows for which it does. */
    private record Suspect(int tree, Box rows) {}

    private interface CrossingVisitor {
        /** The boxes hold the rows that reach the node and lie at its threshold, or next above it. */
        void visit(int tree, int node, Cut cut, Box at, Box above);
    }

    private Monotonicity(ArtifactContent content) {
        this.content = content;
        directions = content.model().monotoneConstraints();
        trees = content.model().trees().stream()
                .map(tree -> tree.folded(content.model().inputPrecision()))
                .toList();
    }

    /** An artifact that declares no directions holds. */
    public static Verdict verify(ArtifactContent content) {
        if (content.model().monotoneConstraints().stream().allMatch(direction -> direction == 0)) {
            return new Verdict.Holds("No direction is declared.");
        }
        Monotonicity check = new Monotonicity(content);
        check.forEachCrossing(check::checkAlone);
        return check.suspects.isEmpty()
                ? new Verdict.Holds("Every tree follows the declared directions.")
                : check.checkTogether();
    }

    private void forEachCrossing(CrossingVisitor visitor) {
        for (int i = 0; i < trees.size(); i++) {
            int index = i;
            Tree tree = trees.get(index);
            Box.EVERYTHING.descend(tree, 0, (box, node) -> {
                if (tree.isLeaf(node) || directions.get(tree.feature(node)) == 0) {
                    return;
                }
                int feature = tree.feature(node);
                double at = tree.threshold(node) + 0.0;
                double above = Math.nextUp(at);
                if (box.range(feature).contains(at) && box.range(feature).high() > at) {
                    Cut cut = new Cut(feature, at);
                    visitor.visit(index, node, cut, box.with(feature, at, at), box.with(feature, above, above));
                }
            });
        }
    }

    private void checkAlone(int index, int node, Cut cut, Box at, Box above) {
        Tree tree = trees.get(index);
        Box.Range next = above.range(cut.feature);
        at.leaves(
                tree,
                tree.left(node),
                (lowerRows, lower) -> lowerRows
                        .with(cut.feature, next.low(), next.high())
                        .leaves(tree, tree.right(node), (rows, higher) -> {
                            if (directions.get(cut.feature) * (tree.valueMicro(higher) - tree.valueMicro(lower)) < 0) {
                                suspects.putIfAbsent(cut, new Suspect(index, rows));
                            }
                        }));
    }

    private Verdict checkTogether() {
        Map<Cut, Step> steps = new HashMap<>();
        forEachCrossing((index, node, cut, at, above) -> {
            if (suspects.containsKey(cut)) {
                Tree tree = trees.get(index);
                Step step = steps.computeIfAbsent(cut, unused -> new Step(cut.feature));
                step.add(tree, tree.left(node), at, -directions.get(cut.feature));
                step.add(tree, tree.right(node), above, directions.get(cut.feature));
            }
        });
        double[] baseline = content.features().baseline().stream()
                .mapToDouble(Double::doubleValue)
                .toArray();
        Verdict verdict =
                new Verdict.Holds("The trees together follow the declared directions, though some alone do not.");
        for (Map.Entry<Cut, Suspect> entry : suspects.entrySet()) {
            Step step = Objects.requireNonNull(steps.get(entry.getKey()));
            double[] row = entry.getValue().rows.nearest(baseline);
            if (step.lower(row) < 0) {
                return violated(entry.getKey(), row, baseline);
            }
            if (!step.isSeparable() && verdict instanceof Verdict.Holds) {
                verdict = unproven(entry.getKey().feature, entry.getValue().tree);
            }
        }
        return verdict;
    }

    private Verdict unproven(int feature, int tree) {
        return new Verdict.Unproven(
                name(feature),
                tree,
                declaration(feature) + ", but tree " + tree + " goes the other way, and in trees this deep it could not"
                        + " be proved that the others always make up for it.");
    }

    private Verdict violated(Cut cut, double[] row, double[] baseline) {
        String moved = IntStream.range(0, row.length)
                .filter(i -> i != cut.feature && row[i] != baseline[i])
                .mapToObj(i -> name(i) + " = " + text(row[i]) + ", ")
                .collect(Collectors.joining());
        double[] lower = row.clone();
        double[] higher = row.clone();
        lower[cut.feature] = asCompared(cut.threshold);
        higher[cut.feature] = asCompared(Math.nextUp(cut.threshold));
        Decider decider = Decider.of(content.seal());
        long lowerMicro = decider.score(lower).rawMicro();
        long higherMicro = decider.score(higher).rawMicro();
        String message = declaration(cut.feature) + ", but raw_micro is " + lowerMicro + " at "
                + text(lower[cut.feature]) + " and " + higherMicro + " at " + text(higher[cut.feature]) + ", with "
                + moved + (moved.isEmpty() ? "" : "and ") + "every other feature at its baseline.";
        return new Verdict.Violated(name(cut.feature), boxed(lower), boxed(higher), lowerMicro, higherMicro, message);
    }

    private double asCompared(double value) {
        return content.model().inputPrecision() == InputPrecision.FLOAT32 ? (float) value : value;
    }

    private String declaration(int feature) {
        return "The score is declared never to " + (directions.get(feature) > 0 ? "fall" : "rise") + " as "
                + name(feature) + " rises";
    }

    private String name(int feature) {
        return content.features().names().get(feature);
    }

    private static String text(double value) {
        return Double.isFinite(value) ? JsonWriter.canonical(Json.of(value)) : String.valueOf(value);
    }

    private static List<Double> boxed(double[] row) {
        return Arrays.stream(row).boxed().toList();
    }
}
