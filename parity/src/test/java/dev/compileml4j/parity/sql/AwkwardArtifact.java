package dev.compileml4j.parity.sql;

import dev.compileml4j.runtime.Artifact;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;

/** Every input encoding, under names and labels that mean something to SQL or to the query itself. */
public final class AwkwardArtifact {
    static final List<String> LABELS = List.of(
            "Rent",
            "it's",
            "back\\",
            "École",
            "école",
            "-- /* x",
            "two\nlines",
            "${env:HOME} ? {fn x}",
            "💳",
            "tab\t",
            "{{ 7*7 }}\r{%{#",
            "no\u00a0break");

    private static final List<String> NAMES = List.of(
            "a \"b\" `c` 'd' \\",
            "select",
            "x0",
            "line\nbreak */ --",
            "source_row",
            "v0",
            "cml_inputs",
            "k.0 é {{ x }}");

    private AwkwardArtifact() {}

    public static Artifact of(MissingPolicy policy) {
        List<Input.SpecialValue> specials = List.of(
                new Input.SpecialValue(-9, OptionalInt.of(4)), new Input.SpecialValue(2.5, OptionalInt.empty()));
        List<Input> inputs = List.of(
                new Input.TextCategory(NAMES.get(0), 0, OptionalInt.of(1), LABELS),
                new Input.Numeric(NAMES.get(2), 2, OptionalInt.of(5), specials),
                new Input.NumericCategory(NAMES.get(3), 3, OptionalInt.empty(), List.of(7.0, 0.0, 0.1)),
                Input.plain(NAMES.get(6), 6),
                Input.plain(NAMES.get(7), 7));
        List<Double> baseline = List.of(3.0, 0.0, 1.0, 1.0, 0.0, 0.0, 2.0, 0.25);
        return Artifacts.seal(new ArtifactContent(
                1_000,
                new Model(1_000_000, 500_000, InputPrecision.FLOAT64, trees(), List.of()),
                Optional.empty(),
                new Bands(List.of(0L, 430L, 500L, 570L, 1_000L), List.of("A'; --", "B\\", "${c}\n\"", "💳 é")),
                new Features(NAMES, baseline, policy, Map.of(), inputs),
                Map.of(),
                3,
                Json.Obj.EMPTY));
    }

    /** A step for each label's code, and each feature paired with every other. */
    private static List<Tree> trees() {
        Random random = new Random(1);
        List<Tree> trees = new ArrayList<>();
        for (int t = 0; t < 80; t++) {
            int second = t % NAMES.size();
            int first = t < LABELS.size() ? 0 : t / 10;
            trees.add(new Tree(
                    new int[] {first, -2, second, -2, -2},
                    new double[] {first == 0 ? t + 0.5 : 0.5, 0, 0.5 + t % 2, 0, 0},
                    new int[] {1, -1, 3, -1, -1},
                    new int[] {2, -1, 4, -1, -1},
                    Arrays.stream(new long[] {0, 1, 0, 1, 1})
                            .map(leaf -> leaf * random.nextInt(-20_000, 20_000))
                            .toArray()));
        }
        return trees;
    }

    /** Ordinary, missing, special and unseen cells, mixed. */
    public static List<Object[]> rows() {
        List<Object> labels = new ArrayList<>(LABELS);
        labels.addAll(Arrays.asList(
                null,
                "",
                "  ",
                "  RENT ",
                "ÉCOLE",
                "éCOLE",
                "ecole",
                "tab",
                "Rent\u00a0",
                "\tRent",
                "NULL",
                "no break",
                "1.0"));
        List<Object> numbers = Arrays.asList(null, -9.0, 2.5, 0.0, -0.0, 0.1, 7.0, 1.0, Math.nextUp(0.1), -1e300);
        Random random = new Random(2);
        List<Object[]> rows = new ArrayList<>();
        for (int row = 0; row < 300; row++) {
            Object[] cells = new Object[5];
            Arrays.setAll(cells, column -> numbers.get(random.nextInt(numbers.size())));
            cells[0] = labels.get(row % labels.size());
            rows.add(cells);
        }
        rows.addAll(List.copyOf(rows.subList(0, 30)));
        return rows;
    }
}
