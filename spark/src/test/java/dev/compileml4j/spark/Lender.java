package dev.compileml4j.spark;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * An artifact with every kind of input, whose raw score spells out what it read: 1 for a debt above 0.1, 10 for a
 * missing one, 100 for -9, 1,000 for the home "Rent", and 10,000 for region 10.
 */
final class Lender {
    private Lender() {}

    static Artifact artifact(MissingPolicy policy) {
        List<Input> inputs = List.of(
                new Input.Numeric("debt", 0, OptionalInt.of(1), List.of(new Input.SpecialValue(-9, OptionalInt.of(2)))),
                new Input.TextCategory("home", 3, OptionalInt.empty(), List.of("Own", "Rent")),
                new Input.NumericCategory("region", 4, OptionalInt.empty(), List.of(30.0, 10.0)));
        List<String> names = List.of("debt", "debt_missing", "debt_is_-9", "home", "region_code");
        List<Tree> trees = List.of(stump(0, 1), stump(1, 10), stump(2, 100), stump(3, 1_000), stump(4, 10_000));
        return new ArtifactContent(
                        1_000,
                        new Model(1_000_000, 0, InputPrecision.FLOAT64, trees, List.of()),
                        Optional.empty(),
                        new Bands(List.of(0L, 5L, 1_000L), List.of("A", "B")),
                        new Features(names, List.of(0.0, 0.0, 0.0, 0.0, 0.0), policy, Map.of(), inputs),
                        Map.of(),
                        1,
                        Json.Obj.EMPTY)
                .seal();
    }

    private static Tree stump(int feature, long micro) {
        return new Tree(
                new int[] {feature, Tree.LEAF, Tree.LEAF},
                new double[] {0.1, 0, 0},
                new int[] {1, -1, -1},
                new int[] {2, -1, -1},
                new long[] {0, 0, micro});
    }
}
