package dev.compileml4j.parity.sql;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Tree;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/** Gaps are refused in {@code score} and {@code home}, and take the baseline in {@code income}. */
public final class RequiredArtifact {
    private RequiredArtifact() {}

    public static Artifact of() {
        List<Input> inputs = List.of(
                new Input.Numeric(
                        "score", 0, OptionalInt.empty(), List.of(new Input.SpecialValue(-9, OptionalInt.of(1)))),
                new Input.Numeric("income", 2, OptionalInt.of(3), List.of()),
                new Input.TextCategory(
                        "home",
                        4,
                        OptionalInt.empty(),
                        List.of("own", "rent"),
                        LabelRule.STANDARD,
                        new Unmatched.Other(0),
                        Optional.empty()));
        List<String> names = List.of("score_value", "score_is_minus_9", "income", "income_missing", "home_code");
        List<Tree> trees = IntStream.range(0, names.size())
                .mapToObj(feature -> new Tree(
                        new int[] {feature, Tree.LEAF, Tree.LEAF},
                        new double[] {0.5, 0, 0},
                        new int[] {1, -1, -1},
                        new int[] {2, -1, -1},
                        new long[] {0, 0, 10_000L << feature}))
                .toList();
        return Artifacts.seal(new ArtifactContent(
                1_000,
                new Model(1_000_000, 0, InputPrecision.FLOAT64, trees, List.of()),
                Optional.empty(),
                new Bands(List.of(0L, 100L, 1_000L), List.of("A", "B")),
                new Features(
                        names,
                        Collections.nCopies(names.size(), 0.0),
                        MissingPolicy.BASELINE,
                        Map.of(),
                        inputs,
                        Set.of("score", "home")),
                Map.of(),
                3,
                Json.Obj.EMPTY));
    }
}
