package dev.compileml4j.export.program;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Calibration;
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

/** Has every input encoding, the widest calibration, and text that is syntax in one language or another. */
public final class AwkwardArtifact {
    static final List<String> NAMES = List.of(
            "income */ #error /*",
            "income\nmissing",
            "\\u000a no record ??/",
            "MOVE",
            "W-ROW",
            "{{tables}} $1 %0A|",
            "r\u00e9gion \uD83D\uDE00 " + "long ".repeat(60),
            "it's \"quoted\"\r");

    private static final List<String> LABELS = List.of(
            "Own", "own house", "O'Neil \"&\" \\n", "\u00c9t\u00e9", "\u00e9t\u00e9", "a|b%7C+\n??=", "'".repeat(70));

    private AwkwardArtifact() {}

    public static Artifact of(MissingPolicy policy) {
        return of(policy, List.of("low */ 'x'", "m\u00e9dium\n\"", "", "high "));
    }

    static Artifact of(MissingPolicy policy, List<String> fourBandLabels) {
        List<Input> inputs = List.of(
                new Input.Numeric(
                        NAMES.get(0),
                        0,
                        OptionalInt.of(1),
                        List.of(
                                new Input.SpecialValue(-9, OptionalInt.of(2)),
                                new Input.SpecialValue(0, OptionalInt.empty()))),
                new Input.TextCategory("home", 3, OptionalInt.of(4), LABELS),
                new Input.NumericCategory("term", 5, OptionalInt.empty(), List.of(36.0, -0.0, 0.1, -12.0)),
                Input.plain(NAMES.get(6), 6),
                Input.plain(NAMES.get(7), 7));
        Map<String, ReasonEntry> reasons = new HashMap<>();
        reasons.put(NAMES.get(4), new ReasonEntry("cach\u00e9", null, null, true));
        reasons.put(NAMES.get(6), new ReasonEntry("*> 'R6' " + "x".repeat(90), null, null, false));
        long widestKnot = 500_000_000_000L;
        return Artifacts.seal(new ArtifactContent(
                1000,
                new Model(1_000_000, 500_000, InputPrecision.FLOAT64, trees(), List.of()),
                Optional.of(new Calibration(
                        Calibration.Mode.LINEAR, List.of(-widestKnot, 900_000L), List.of(0L, 1_000_000L))),
                new Bands(List.of(0L, 400L, 500L, 600L, 1000L), fourBandLabels),
                new Features(NAMES, Collections.nCopies(NAMES.size(), 0.25), policy, Map.of(), inputs),
                reasons,
                3,
                Json.object()));
    }

    /** Few sizes of leaf, so that contributions tie. */
    private static List<Tree> trees() {
        Random random = new Random(5);
        List<Tree> trees = new ArrayList<>();
        for (int t = 0; t < 80; t++) {
            int a = t % NAMES.size();
            int b = random.nextInt(NAMES.size());
            trees.add(new Tree(
                    new int[] {a, Tree.LEAF, b, Tree.LEAF, Tree.LEAF},
                    new double[] {threshold(a, random), 0, threshold(b, random), 0, 0},
                    new int[] {1, -1, 3, -1, -1},
                    new int[] {2, -1, 4, -1, -1},
                    new long[] {0, leaf(random), 0, leaf(random), leaf(random)}));
        }
        return trees;
    }

    private static long leaf(Random random) {
        return random.nextInt(-2, 3) * 10_250L;
    }

    private static double threshold(int feature, Random random) {
        return switch (feature) {
            case 1, 2, 4 -> 0.5;
            case 3, 5 -> random.nextInt(6) + 0.5;
            default -> random.nextInt(-120, 120) / 10.0;
        };
    }
}
