package dev.compileml4j.compiler.fit;

import dev.compileml4j.model.monotone.Monotonicity;
import dev.compileml4j.model.monotone.Verdict;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.Model;
import java.util.List;
import java.util.Optional;

/** Monotone directions, by feature, that are written into a model only once its integer trees are proved to follow them. */
public final class MonotoneClaim {
    private final Model declaring;
    private final Verdict verdict;

    public MonotoneClaim(Model model, List<Integer> directions, Features features) {
        boolean free = directions.stream().allMatch(direction -> direction == 0);
        declaring = free
                ? model
                : new Model(model.microScale(), model.baseMicro(), model.inputPrecision(), model.trees(), directions);
        verdict = Monotonicity.verify(FittedModel.draft(declaring, features));
    }

    /** Why the claim does not stand, with a counter-example where there is one. */
    public Optional<String> violation() {
        return verdict instanceof Verdict.Holds ? Optional.empty() : Optional.of(verdict.message());
    }

    /** The model with the directions declared. There must be no violation. */
    public Model proved() {
        violation().ifPresent(message -> {
            throw new IllegalStateException(message);
        });
        return declaring;
    }
}
