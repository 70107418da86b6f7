package dev.compileml4j.governance;

import dev.compileml4j.data.Table;
import dev.compileml4j.data.TableSource;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * An artifact of encoding 2 that can be worked out by hand. From 300 points, a rate over 20% adds 200, and its special
 * code 70. A clerk adds nothing, a chef 50 and any other job 10, whose code lies between theirs. An owner takes off 30.
 */
public final class TypedBook {
    public static final Artifact ARTIFACT = artifact();

    private TypedBook() {}

    private static Artifact artifact() {
        Optional<Input.TrainingShares> whole = Optional.of(new Input.TrainingShares(0, 0));
        List<Input> inputs = List.of(
                new Input.Numeric(
                        "rate",
                        0,
                        OptionalInt.empty(),
                        List.of(new Input.SpecialValue(-9, OptionalInt.of(1))),
                        new NumberForm("%", NumberForm.Dash.UNKNOWN, false),
                        Optional.of(new NumberRange(5, 30)),
                        whole),
                new Input.TextCategory(
                        "job",
                        2,
                        OptionalInt.empty(),
                        List.of("clerk", "chef"),
                        LabelRule.STANDARD,
                        new Unmatched.Other(1),
                        Optional.of(new Input.TrainingShares(0, 0.2))),
                new Input.TextCategory(
                        "owner",
                        3,
                        OptionalInt.empty(),
                        List.of("false", "true"),
                        LabelRule.BOOLEAN,
                        Unmatched.REFUSED,
                        whole));
        List<Tree> trees = List.of(
                step(0, 20, 200_000),
                step(1, 0.5, 70_000),
                step(2, 0.5, 10_000),
                step(2, 1.5, 40_000),
                step(3, 0.5, -30_000));
        return Artifacts.seal(new ArtifactContent(
                1000,
                new Model(1_000_000, 300_000, InputPrecision.FLOAT64, trees, List.of()),
                Optional.empty(),
                new Bands(List.of(0L, 400L, 1000L), List.of("A", "B")),
                new Features(
                        List.of("rate_value", "rate_special", "job_code", "owner_code"),
                        List.of(10.0, 0.0, 0.0, 0.0),
                        MissingPolicy.BASELINE,
                        Map.of("rate_value", "rate", "job_code", "job", "owner_code", "owner"),
                        inputs),
                Map.of(),
                5,
                Json.object()));
    }

    private static Tree step(int feature, double threshold, long above) {
        return new Tree(
                new int[] {feature, Tree.LEAF, Tree.LEAF},
                new double[] {threshold, 0, 0},
                new int[] {1, -1, -1},
                new int[] {2, -1, -1},
                new long[] {0, 0, above});
    }

    /** 40 clerks at 10% who own, 4 of them bad; 40 chefs at 27.2% who do not, 20 of them bad; then 5 rare jobs. */
    public static List<String> rows() {
        List<String> rows = new ArrayList<>();
        IntStream.range(0, 40)
                .forEach(row -> rows.add("10,clerk," + (row % 2 == 0 ? "t" : "TRUE") + "," + (row < 4 ? 1 : 0)));
        IntStream.range(0, 40).forEach(row -> rows.add("27.2,chef,f," + row % 2));
        IntStream.range(0, 5).forEach(row -> rows.add("-9,juggler " + row + ",f," + row % 2));
        return rows;
    }

    /** In memory. Each row is a rate, a job, whether an owner and the outcome, with commas between. */
    public static TableSource table(List<String> rows) {
        Table.Builder table = Table.builder();
        List<String> names = List.of("rate", "job", "owner", "bad");
        IntStream.range(0, names.size())
                .forEach(column -> table.column(
                        names.get(column),
                        rows.stream().map(row -> row.split(",", -1)[column]).toList()));
        return TableSource.of(table.build());
    }
}
