package dev.compileml4j.model.monotone;

import dev.compileml4j.model.AdditiveModel;
import dev.compileml4j.model.MainEffect;
import dev.compileml4j.model.PairEffect;
import dev.compileml4j.model.Quadrant;
import dev.compileml4j.model.trees.DecisionTree;
import dev.compileml4j.model.trees.TreeEnsemble;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.Model;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Proves a model's declared directions on its integers. Each tree is checked alone, at any depth, over the rows that can
 * reach each node. Where one goes the wrong way, the step of the whole additive model at that threshold decides.
 * Only rows that some record gives count, so no flag is set beside a value.
 */
public final class Monotonicity {
    private final ArtifactContent content;
    private final List<Integer> directions;

    /** With the input precision folded in, so that thresholds which no float separates are equal. */
    private final TreeEnsemble ensemble;

    private final FlagStates flags;
    private final Map<Cut, Suspect> suspects = new LinkedHashMap<>();

    private record Cut(int feature, double threshold) {}

    /** A tree that goes the wrong way at a cut, and rows for which it does. */
    private record Suspect(int tree, RowBox rows) {}

    /** A split on a constrained feature, with the rows that reach it and lie at its threshold, or next above it. */
    private record Crossing(DecisionTree.Split split, Cut cut, RowBox at, RowBox above) {}

    private Monotonicity(ArtifactContent content) {
        this.content = content;
        directions = content.model().monotoneConstraints();
        flags = new FlagStates(content.features());
        ensemble = TreeEnsemble.of(content.model());
    }

    /** An artifact that declares no directions holds. */
    public static Verdict verify(ArtifactContent content) {
        Model model = content.model();
        if (model.monotoneConstraints().stream().allMatch(direction -> direction == 0)) {
            return new Verdict.Holds("No direction is declared.");
        }
        Monotonicity check = new Monotonicity(content);
        IntStream.range(0, model.trees().size()).forEach(check::checkAlone);
        return check.suspects.isEmpty()
                ? new Verdict.Holds("Every tree follows the declared directions.")
                : check.checkTogether();
    }

    private void forEachCrossing(DecisionTree tree, Consumer<Crossing> visitor) {
        RowBox.EVERYTHING.descend(tree, (box, node) -> {
            if (node instanceof DecisionTree.Split split && directions.get(split.feature()) != 0) {
                int feature = split.feature();
                double at = split.threshold();
                double above = Math.nextUp(at);
                if (box.range(feature).contains(at) && box.range(feature).high() > at) {
                    flags.whileVarying(feature, box)
                            .ifPresent(rows -> visitor.accept(new Crossing(
                                    split,
                                    new Cut(feature, at),
                                    rows.with(feature, at, at),
                                    rows.with(feature, above, above))));
                }
            }
        });
    }

    private void checkAlone(int tree) {
        forEachCrossing(ensemble.trees().get(tree), crossing -> {
            Cut cut = crossing.cut;
            double above = Math.nextUp(cut.threshold);
            crossing.at.leaves(crossing.split.left(), (lowerRows, lower) -> {
                RowBox crossed = lowerRows.with(cut.feature, above, above);
                crossed.leaves(crossing.split.right(), (rows, higher) -> {
                    if (directions.get(cut.feature) * (higher - lower) < 0) {
                        suspects.putIfAbsent(cut, new Suspect(tree, rows));
                    }
                });
            });
        });
    }

    private Verdict checkTogether() {
        Map<Cut, ScoreStep> steps = stepsAtSuspects(AdditiveModel.of(content));
        double[] baseline = content.features().baseline().stream()
                .mapToDouble(Double::doubleValue)
                .toArray();
        Verdict verdict =
                new Verdict.Holds("The trees together follow the declared directions, though some alone do not.");
        for (Map.Entry<Cut, Suspect> entry : suspects.entrySet()) {
            ScoreStep step = Objects.requireNonNull(steps.get(entry.getKey()));
            double[] row = entry.getValue().rows.nearest(baseline);
            flags.settle(row, entry.getKey().feature);
            if (step.lower(row, flags) < 0) {
                return violated(entry.getKey(), row, baseline);
            }
            if (!step.isSeparable() && verdict instanceof Verdict.Holds) {
                verdict = unproven(entry.getKey().feature, entry.getValue().tree);
            }
        }
        return verdict;
    }

    /** A step is that of the main effect, plus the quadrants and the deep trees' leaves that begin or end at its cut. */
    private Map<Cut, ScoreStep> stepsAtSuspects(AdditiveModel additive) {
        Map<Cut, ScoreStep> steps = new HashMap<>();
        for (Cut cut : suspects.keySet()) {
            MainEffect main = additive.mains().get(cut.feature);
            ScoreStep step = new ScoreStep(cut.feature, main.direction());
            step.add(RowBox.EVERYTHING, main.valueAt(Math.nextUp(cut.threshold)) - main.valueAt(cut.threshold));
            steps.put(cut, step);
        }
        for (PairEffect pair : additive.pairs()) {
            for (Quadrant one : pair.quadrants()) {
                addQuadrant(steps, pair.first(), pair.second(), one);
                Quadrant swapped = new Quadrant(/* first= */ one.second(), /* second= */ one.first(), one.value());
                addQuadrant(steps, pair.second(), pair.first(), swapped);
            }
        }
        for (DecisionTree tree : additive.deepTrees()) {
            forEachCrossing(tree, crossing -> {
                ScoreStep step = steps.get(crossing.cut);
                if (step != null) {
                    crossing.at.leaves(crossing.split.left(), (rows, value) -> step.add(rows, -value));
                    crossing.above.leaves(crossing.split.right(), step::add);
                }
            });
        }
        return steps;
    }

    /** Adds a quadrant to the step at its first feature's cut, if that is a suspect. */
    private static void addQuadrant(Map<Cut, ScoreStep> steps, int first, int second, Quadrant one) {
        ScoreStep step = steps.get(new Cut(first, one.first().cut()));
        if (step != null) {
            RowBox.EVERYTHING
                    .side(second, one.second().cut(), one.second().above())
                    .ifPresent(rows -> step.add(rows, one.first().above() ? one.value() : -one.value()));
        }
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
        long lowerMicro = (long) ensemble.predict(lower);
        long higherMicro = (long) ensemble.predict(higher);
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
