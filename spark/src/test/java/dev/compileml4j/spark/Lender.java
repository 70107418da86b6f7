package dev.compileml4j.spark;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.NumberForm;
import dev.compileml4j.runtime.contract.NumberRange;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Artifacts with every kind of input, whose raw scores spell out what they read. */
final class Lender {
    private Lender() {}

    /**
     * Of encoding 1. It scores 1 for a debt above 0.1, 10 for a missing one, 100 for -9, 1,000 for the home "Rent", and
     * 10,000 for region 10.
     */
    static Artifact artifact(MissingPolicy policy) {
        List<Input> inputs = List.of(
                new Input.Numeric("debt", 0, OptionalInt.of(1), List.of(new Input.SpecialValue(-9, OptionalInt.of(2)))),
                new Input.TextCategory("home", 3, OptionalInt.empty(), List.of("Own", "Rent")),
                new Input.NumericCategory("region", 4, OptionalInt.empty(), List.of(30.0, 10.0)));
        List<String> names = List.of("debt", "debt_missing", "debt_is_-9", "home", "region_code");
        List<Tree> trees = List.of(stump(0, 1), stump(1, 10), stump(2, 100), stump(3, 1_000), stump(4, 10_000));
        return seal(inputs, names, trees, policy);
    }

    /** Of encoding 2. Each side of each threshold, and each code, has a bit of the score to itself. */
    static Artifact trained() {
        Optional<Input.TrainingShares> whole = Optional.of(new Input.TrainingShares(0, 0));
        Optional<Input.TrainingShares> sparse = Optional.of(new Input.TrainingShares(0.1, 0.1));
        OptionalInt none = OptionalInt.empty();
        List<Input> inputs = List.of(
                new Input.Numeric(
                        "debt",
                        0,
                        OptionalInt.of(1),
                        List.of(new Input.SpecialValue(-9, OptionalInt.of(2))),
                        NumberForm.PLAIN,
                        Optional.of(new NumberRange(0, 50)),
                        Optional.of(new Input.TrainingShares(0.1, 0))),
                new Input.Numeric(
                        "rate",
                        3,
                        none,
                        List.of(),
                        new NumberForm("%", NumberForm.Dash.UNKNOWN, false),
                        Optional.of(new NumberRange(0, 30)),
                        whole),
                new Input.TextCategory(
                        "home", 4, none, List.of("Own", "München"), LabelRule.STANDARD, new Unmatched.Other(2), sparse),
                new Input.TextCategory(
                        "owner", 5, none, List.of("false", "true"), LabelRule.BOOLEAN, Unmatched.REFUSED, whole),
                new Input.NumericCategory("region", 6, none, List.of(30.0, 10.0), new Unmatched.Other(2), sparse),
                new Input.TextCategory(
                        "sector",
                        7,
                        none,
                        List.of("7", "1.10", "02"),
                        LabelRule.STANDARD,
                        new Unmatched.Other(3),
                        sparse));
        List<String> names = List.of(
                "debt_value",
                "debt_missing",
                "debt_is_minus_9",
                "rate",
                "home_code",
                "owner_code",
                "region_code",
                "sector_code");
        double[][] thresholds = {{0.1, 22.2}, {0.5}, {0.5}, {12}, {0.5, 1.5}, {0.5}, {0.5, 1.5}, {0.5, 1.5, 2.5}};
        List<Tree> trees = new ArrayList<>();
        for (int feature = 0; feature < thresholds.length; feature++) {
            for (double threshold : thresholds[feature]) {
                trees.add(stump(feature, threshold, 1L << trees.size()));
            }
        }
        return seal(inputs, names, trees, MissingPolicy.BASELINE);
    }

    /** Only {@code debt} is required. It scores 1 for a debt above 0.1, 10 for -9, and 100 for the home "Rent". */
    static Artifact requiringDebt() {
        List<Input> inputs = List.of(
                new Input.Numeric(
                        "debt", 0, OptionalInt.empty(), List.of(new Input.SpecialValue(-9, OptionalInt.of(1)))),
                new Input.TextCategory("home", 2, OptionalInt.empty(), List.of("Own", "Rent")));
        List<Tree> trees = List.of(stump(0, 1), stump(1, 10), stump(2, 100));
        return seal(inputs, List.of("debt", "debt_is_-9", "home"), trees, MissingPolicy.BASELINE, "debt");
    }

    static Artifact constant() {
        return seal(List.of(), List.of(), List.of(), MissingPolicy.BASELINE);
    }

    private static Artifact seal(
            List<Input> inputs, List<String> names, List<Tree> trees, MissingPolicy policy, String... required) {
        return Artifacts.seal(new ArtifactContent(
                1_000,
                new Model(1_000_000, 0, InputPrecision.FLOAT64, trees, List.of()),
                Optional.empty(),
                new Bands(List.of(0L, 5L, 1_000L), List.of("A", "B")),
                new Features(names, Collections.nCopies(names.size(), 0.0), policy, Map.of(), inputs, Set.of(required)),
                Map.of(),
                1,
                Json.Obj.EMPTY));
    }

    private static Tree stump(int feature, long micro) {
        return stump(feature, 0.1, micro);
    }

    private static Tree stump(int feature, double threshold, long micro) {
        return new Tree(
                new int[] {feature, Tree.LEAF, Tree.LEAF},
                new double[] {threshold, 0, 0},
                new int[] {1, -1, -1},
                new int[] {2, -1, -1},
                new long[] {0, 0, micro});
    }
}
