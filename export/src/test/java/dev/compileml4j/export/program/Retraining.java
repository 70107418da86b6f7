package dev.compileml4j.export.program;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.NumberForm;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.ReasonEntry;
import dev.compileml4j.runtime.spec.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded models of the columns income, home and term, which differ in all that training can change. */
final class Retraining {
    private Retraining() {}

    /** The applicant that the callers in the tests give. */
    static Row applicant(String home) {
        return Row.builder()
                .number("income", 3.5)
                .category("home", home)
                .number("term", 36)
                .build();
    }

    static Artifact model(int seed) {
        return model(
                seed,
                "income",
                "",
                List.of("own", "rent", "x".repeat(1 + seed * 37 % 224)),
                "B".repeat(1 + seed * 9 % 60));
    }

    static Artifact withPolicy(Artifact model, String message) {
        return PolicyArtifact.of(model.toJson(), 1, policy -> {
            policy.put("refer_from", 0).put("cutoff", 0);
            policy.findParents("message").forEach(sentence -> ((ObjectNode) sentence).put("message", message));
        });
    }

    static Artifact model(int seed, String income, String unit, List<String> homes, String band) {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        Optional<Input.TrainingShares> shares = Optional.of(new Input.TrainingShares(0.1, 0.1));
        OptionalInt incomeFlag = seed % 2 == 0 ? OptionalInt.empty() : OptionalInt.of(1);
        int firstSpecial = 1 + seed % 2;
        List<Input.SpecialValue> specials = IntStream.range(0, seed % 4 * 3)
                .mapToObj(i -> new Input.SpecialValue(-1 - i, OptionalInt.of(firstSpecial + i)))
                .toList();
        int home = firstSpecial + specials.size();
        List<String> labels = new ArrayList<>(homes);
        Collections.rotate(labels, seed);
        Unmatched other = new Unmatched.Other(0);
        NumberForm form = new NumberForm(unit, NumberForm.Dash.UNKNOWN, false);
        List<Input> inputs = List.of(
                new Input.Numeric(income, 0, incomeFlag, specials, form, Optional.empty(), shares),
                new Input.TextCategory("home", home, OptionalInt.empty(), labels, LabelRule.STANDARD, other, shares),
                seed % 3 == 0
                        ? new Input.Numeric(
                                "term",
                                home + 1,
                                OptionalInt.empty(),
                                List.of(),
                                NumberForm.PLAIN,
                                Optional.empty(),
                                shares)
                        : new Input.NumericCategory(
                                "term", home + 1, OptionalInt.empty(), List.of(60.0, 36.0), other, shares));
        List<String> names = IntStream.range(0, home + 2).mapToObj(j -> "f" + j).toList();

        Map<String, ReasonEntry> reasons = new HashMap<>();
        List<Tree> trees = new ArrayList<>();
        for (int j = 0; j < names.size(); j++) {
            reasons.put(names.get(j), new ReasonEntry("R" + j + "X".repeat(random.nextInt(110)), null, null, false));
            for (int cut = 0; cut < (j == home ? labels.size() : 1 + seed % 3); cut++) {
                trees.add(new Tree(
                        new int[] {j, Tree.LEAF, Tree.LEAF},
                        new double[] {cut + 0.5, 0, 0},
                        new int[] {1, -1, -1},
                        new int[] {2, -1, -1},
                        new long[] {0, random.nextInt(-20_000, 20_000), random.nextInt(-20_000, 20_000)}));
            }
        }
        return Artifacts.seal(new ArtifactContent(
                1000,
                new Model(1_000_000, 500_000, InputPrecision.FLOAT64, trees, List.of()),
                Optional.empty(),
                seed % 2 == 0
                        ? new Bands(List.of(0L, 1000L), List.of(band))
                        : new Bands(List.of(0L, 10L, 990L, 1000L), List.of("A", band, "C".repeat(64))),
                new Features(names, Collections.nCopies(names.size(), 1.0), MissingPolicy.BASELINE, Map.of(), inputs),
                reasons,
                3,
                Json.object()));
    }
}
