package dev.compileml4j.compiler;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.model.monotone.Monotonicity;
import dev.compileml4j.model.monotone.Verdict;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.Model;
import java.util.List;
import java.util.Optional;

/** Writes monotone directions into a model only once its integer trees are proved to follow them. */
final class Constraints {
    private Constraints() {}

    /** Refuses, with a counter-example where there is one, directions that do not verify. */
    static Model declare(Model model, List<Integer> directions, Features features) {
        violation(model, directions, features).ifPresent(message -> {
            throw new CompileException(CompileCode.MONOTONE_BROKEN.of(Sentence.of(Setting.MONOTONE)
                    .then(" does not hold. " + message + " Drop the constraint, or have it enforced in new trees with ")
                    .then(Setting.MODE, CompileMode.DISTILL)));
        });
        return directions.stream().allMatch(direction -> direction == 0) ? model : claiming(model, directions);
    }

    static Optional<String> violation(Model model, List<Integer> directions, Features features) {
        Verdict verdict = Monotonicity.verify(Assembly.draft(claiming(model, directions), features));
        return verdict instanceof Verdict.Holds ? Optional.empty() : Optional.of(verdict.message());
    }

    private static Model claiming(Model model, List<Integer> directions) {
        return new Model(model.microScale(), model.baseMicro(), model.inputPrecision(), model.trees(), directions);
    }
}
