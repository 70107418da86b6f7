package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.learn.TreeOptions;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Trains trees on a teacher, and then sees to the records that the table has too few of for them to learn. */
public final class Distillation {
    private static final int FEWEST_GAPS_TO_LEARN = 30;

    /** What a trained model lacks: the columns in which a gap must be refused, and the amounts to add. */
    private record Unlearned(List<String> required, Consumer<RouteOffsets> offsets) {}

    private Distillation() {}

    /** From the source model, which can be tried on any record. */
    public static FittedModel ofSource(CompileInputs inputs, TreeOptions trees, String account) {
        String cause =
                "The source declines such a gap or has its own route for it, and the table has none to learn from."
                        + " To score them, compile on rows that have gaps, or state the column's treatment in a recipe, such as"
                        + " \"missing: worst\".";
        return fit(inputs, trees, account, cause, trained -> {
            UnlearnedRoutes routes = new UnlearnedRoutes(inputs, trained, trees.binning());
            return new Unlearned(routes.required(), routes::addTo);
        });
    }

    /**
     * From a column of predictions.
     *
     * @param fillsGaps whether the user stated that a gap takes the baseline
     */
    public static FittedModel ofColumn(CompileInputs inputs, TreeOptions trees, String account, boolean fillsGaps) {
        String cause =
                "The table has no such gap, so nothing shows how the teacher scores one. To score them, compile on"
                        + " rows that have gaps, state a column's treatment in a recipe, or state the missing policy"
                        + " \"baseline\".";
        return fit(inputs, trees, account, cause, trained -> {
            TeacherGaps gaps = new TeacherGaps(inputs, trained, trees.binning());
            return new Unlearned(fillsGaps ? List.of() : gaps.required(), gaps::addTo);
        });
    }

    /** Whether the learner may have left this many gaps at the baseline for want of rows. */
    static boolean wasNotLearned(Input input, double gaps) {
        return gaps < FEWEST_GAPS_TO_LEARN || input.missingFlag().isEmpty();
    }

    /** The amounts are trees too. If they do not fit, the learner runs again with fewer, but keeps at least half. */
    private static FittedModel fit(
            CompileInputs inputs,
            TreeOptions trees,
            String account,
            String cause,
            Function<FittedModel, Unlearned> finder) {
        TreeTraining training = new TreeTraining(inputs);
        Optional<FittedModel> withoutOffsets = Optional.empty();
        int budget = trees.maxTrees();
        while (2 * budget >= trees.maxTrees()) {
            FittedModel trained = training.fit(trees.sized(budget, trees.depth()), true, account);
            Unlearned unlearned = finder.apply(trained);
            RouteOffsets offsets = new RouteOffsets(trained, inputs, trees.binning());
            unlearned.offsets().accept(offsets);
            FittedModel completed = offsets.applied();
            int excess = completed.model().trees().size() - trees.maxTrees();
            if (excess <= 0) {
                return requiring(completed, unlearned.required(), cause);
            }
            withoutOffsets = withoutOffsets.or(() -> Optional.of(requiring(trained, unlearned.required(), cause)));
            budget = Math.min(budget, trained.model().trees().size()) - excess;
        }
        inputs.warn(CompileCode.DEPARTS_FROM_SOURCE.of(Sentence.of(Setting.TREES)
                .then(" leaves no room for the gaps and labels that the table has too few of, so such a record may"
                        + " get another score than the teacher's. Allow more trees.")));
        return withoutOffsets.orElseThrow();
    }

    private static FittedModel requiring(FittedModel fitted, List<String> columns, String cause) {
        if (columns.isEmpty()) {
            return fitted;
        }
        Features features = fitted.features();
        return fitted.withFeatures(features.withGapRules(features.missingPolicy(), Set.copyOf(columns)))
                .withAccount(
                        fitted.account() + "\nThese inputs are required, so a record with a gap in one is refused: "
                                + Records.quote(columns) + ".\n" + cause);
    }
}
