package dev.compileml4j.export.program;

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
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Artifacts of encoding 2. Every code and every flag has points of its own, so that any misreading shows. */
public final class ContractArtifact {
    /** Most are decimals that a float does not hold. */
    static final List<Double> THRESHOLDS = List.of(-7.3, -0.1, 1e-41, 0.1, 0.19, 0.5, 3.3, 22.2, 22.25, 60.7, 1.1e20);

    private static final Optional<Input.TrainingShares> UNPOOLED = Optional.of(new Input.TrainingShares(0.1, 0));
    private static final Optional<Input.TrainingShares> POOLED = Optional.of(new Input.TrainingShares(0.1, 0.2));
    private static final OptionalInt NO_FLAG = OptionalInt.empty();

    private ContractArtifact() {}

    /** Has each type of input, and each thing that an unknown label can become. */
    public static Artifact of(MissingPolicy policy) {
        Unmatched unpooled = policy == MissingPolicy.REJECT ? Unmatched.REFUSED : new Unmatched.Other(1);
        List<Input> inputs = List.of(
                new Input.Numeric(
                        "rate",
                        0,
                        OptionalInt.of(1),
                        List.of(
                                new Input.SpecialValue(99.9, OptionalInt.of(2)),
                                new Input.SpecialValue(-9, NO_FLAG),
                                new Input.SpecialValue(0, NO_FLAG)),
                        new NumberForm("%", NumberForm.Dash.UNKNOWN, false),
                        Optional.of(new NumberRange(-8.1, 70.3)),
                        UNPOOLED),
                new Input.TextCategory(
                        "city",
                        3,
                        OptionalInt.of(4),
                        List.of(
                                "M\u00fcnchen",
                                "S\u00e3o Paulo",
                                "\u039f\u03b4\u03cc\u03c2",
                                "\u30ac\u30b9",
                                "\u0419\u043e",
                                "Hu\u1ebf",
                                "\uD83D\uDE00",
                                "\uff21",
                                "NA",
                                "a\tb",
                                "a b",
                                "a"),
                        LabelRule.STANDARD,
                        new Unmatched.Other(2),
                        POOLED),
                new Input.TextCategory(
                        "home",
                        5,
                        NO_FLAG,
                        List.of("own", "own house", "rent"),
                        LabelRule.STANDARD,
                        unpooled,
                        UNPOOLED),
                new Input.TextCategory(
                        "sector",
                        6,
                        NO_FLAG,
                        List.of("01", "1.10", "2", "-3", "2.5", "X"),
                        LabelRule.STANDARD,
                        unpooled,
                        UNPOOLED),
                new Input.TextCategory(
                        "owner",
                        7,
                        OptionalInt.of(8),
                        List.of("t", "f"),
                        LabelRule.BOOLEAN,
                        Unmatched.REFUSED,
                        UNPOOLED),
                new Input.NumericCategory("term", 9, NO_FLAG, List.of(36.0, 0.0, 0.1, -12.0), unpooled, UNPOOLED),
                new Input.Numeric(
                        "phone",
                        10,
                        NO_FLAG,
                        List.of(),
                        new NumberForm("", NumberForm.Dash.UNKNOWN, true),
                        Optional.of(new NumberRange(0, 1)),
                        UNPOOLED),
                new Input.Numeric(
                        "income",
                        11,
                        NO_FLAG,
                        List.of(),
                        new NumberForm("\u20ac", NumberForm.Dash.ZERO, false),
                        Optional.empty(),
                        UNPOOLED));
        List<String> names = List.of(("rate_value rate_missing rate_is_99_9 city_code city_missing home_code"
                        + " sector_code owner_code owner_missing term_code phone income")
                .split(" ", -1));
        return of(names, inputs, policy);
    }

    /** Gaps are refused in {@code score}, {@code home} and {@code term}, and take the baseline in {@code income}. */
    public static Artifact withRequiredColumns() {
        Unmatched other = new Unmatched.Other(1);
        List<Input> inputs = List.of(
                new Input.Numeric(
                        "score",
                        0,
                        NO_FLAG,
                        List.of(new Input.SpecialValue(-9, OptionalInt.of(1))),
                        NumberForm.PLAIN,
                        Optional.empty(),
                        UNPOOLED),
                new Input.Numeric(
                        "income", 2, OptionalInt.of(3), List.of(), NumberForm.PLAIN, Optional.empty(), UNPOOLED),
                new Input.TextCategory("home", 4, NO_FLAG, List.of("own", "rent"), LabelRule.STANDARD, other, UNPOOLED),
                new Input.NumericCategory("term", 5, NO_FLAG, List.of(36.0, 60.0), other, UNPOOLED));
        List<String> names =
                List.of("score_value", "score_is_minus_9", "income", "income_missing", "home_code", "term_code");
        return of(names, inputs, MissingPolicy.BASELINE, Set.of("score", "home", "term"));
    }

    public static Artifact withoutInputs() {
        return of(List.of(), List.of(), MissingPolicy.BASELINE);
    }

    public static Artifact withLabels(int count) {
        Unmatched other = new Unmatched.Other(count / 2);
        List<String> towns =
                IntStream.range(0, count).mapToObj(i -> "K\u00f6ln " + i).toList();
        List<Double> zips =
                IntStream.range(0, count).mapToObj(i -> 99_999.0 - 7 * i).toList();
        return of(
                List.of("town_code", "zip_code"),
                List.of(
                        new Input.TextCategory("town", 0, NO_FLAG, towns, LabelRule.STANDARD, other, POOLED),
                        new Input.NumericCategory("zip", 1, NO_FLAG, zips, other, POOLED)),
                MissingPolicy.BASELINE);
    }

    private static Artifact of(List<String> names, List<Input> inputs, MissingPolicy policy) {
        return of(names, inputs, policy, Set.of());
    }

    private static Artifact of(List<String> names, List<Input> inputs, MissingPolicy policy, Set<String> required) {
        Random random = new Random(11);
        List<Tree> trees = new ArrayList<>();
        for (Input input : inputs) {
            List<Double> thresholds = input instanceof Input.Category category
                    ? IntStream.range(0, Math.min(category.codes(), 300))
                            .mapToObj(cut -> cut * Math.max(1, category.codes() / 300) + 0.5)
                            .toList()
                    : THRESHOLDS;
            thresholds.forEach(threshold -> trees.add(stump(input.feature(), threshold, random)));
            input.flags().forEach(flag -> trees.add(stump(flag, 0.5, random)));
        }
        return Artifacts.seal(new ArtifactContent(
                1000,
                new Model(1_000_000, 300_000, InputPrecision.FLOAT64, trees, List.of()),
                Optional.empty(),
                new Bands(List.of(0L, 400L, 1000L), List.of("A", "B")),
                new Features(names, Collections.nCopies(names.size(), 1.0), policy, Map.of(), inputs, required),
                Map.of(),
                3,
                Json.object()));
    }

    private static Tree stump(int feature, double threshold, Random random) {
        return new Tree(
                new int[] {feature, Tree.LEAF, Tree.LEAF},
                new double[] {threshold, 0, 0},
                new int[] {1, -1, -1},
                new int[] {2, -1, -1},
                new long[] {0, 0, random.nextInt(1, 9000)});
    }
}
