package dev.compileml4j.scoring.scan;

import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** An artifact with every kind of input. Its raw score is 100,000, or 300,000 where debt is above 50. */
final class Lender {
    static final List<String> FEATURES = List.of("debt", "debt_missing", "debt_is_-9", "home", "region_code");

    private Lender() {}

    static Decider decider(MissingPolicy policy) {
        return decider(policy, List.of("Own", "rent, shared", "Rent"));
    }

    static Decider decider(MissingPolicy policy, List<String> homes) {
        return decider(policy, homes, new Input.NumericCategory("region", 4, OptionalInt.empty(), List.of(30.0, 10.0)));
    }

    static Decider decider(MissingPolicy policy, List<String> homes, Input region) {
        List<Input> inputs = List.of(
                new Input.Numeric("debt", 0, OptionalInt.of(1), List.of(new Input.SpecialValue(-9, OptionalInt.of(2)))),
                new Input.TextCategory("home", 3, OptionalInt.empty(), homes),
                region);
        Tree stump = new Tree(
                new int[] {0, Tree.LEAF, Tree.LEAF},
                new double[] {50, 0, 0},
                new int[] {1, -1, -1},
                new int[] {2, -1, -1},
                new long[] {0, 0, 200_000});
        return Decider.of(Artifacts.seal(new ArtifactContent(
                1_000,
                new Model(1_000_000, 100_000, InputPrecision.FLOAT64, List.of(stump), List.of()),
                Optional.empty(),
                new Bands(List.of(0L, 200L, 1_000L), List.of("A", "B")),
                new Features(FEATURES, List.of(20.0, 0.0, 0.0, 0.0, 0.0), policy, Map.of(), inputs),
                Map.of(),
                1,
                Json.Obj.EMPTY)));
    }
}
