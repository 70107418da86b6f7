package dev.compileml4j.parity.sql;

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
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** An artifact with every kind of input in the contract, in which any other reading of a value gives another score. */
public final class LoanArtifact {
    /** Among them are floats that MariaDB prints too short, and that DuckDB prints too long. */
    static final List<Double> RATIOS = List.of(-9.0, -0.3, 0.0, 0.1, 0.7, 22.2, 1234.567, 52345.67, 131072.12);

    static final List<Double> TERMS = List.of(12.0, 36.0, 60.0);
    static final List<Double> RATES = List.of(-0.5, 5.125, 13.5, 19.0);
    static final List<Double> AMOUNTS = List.of(-1200.5, -20.0, 0.0, 7.25, 1234.5, 2500000.0);
    static final List<String> HOMES = List.of("own", "mortgage", "rent");
    static final List<String> CITIES = List.of("München", "Zürich", "São Paulo", "Нижний Новгород", "Θεσσαλονίκης");
    static final List<String> GRADES = List.of("1", "10", "-2", "X");

    private static final Optional<Input.TrainingShares> CLOSED = Optional.of(new Input.TrainingShares(0.1, 0));
    private static final Optional<Input.TrainingShares> POOLED = Optional.of(new Input.TrainingShares(0.1, 0.1));

    private final Predicate<String> wanted;
    private final Random random = new Random(1);
    private final List<String> names = new ArrayList<>();
    private final List<Input> inputs = new ArrayList<>();
    private final List<Tree> trees = new ArrayList<>();

    private LoanArtifact(Predicate<String> wanted, List<Double> ratios) {
        this.wanted = wanted;
        addNumber("ratio", ratios, NumberForm.PLAIN);
        addNumber("term", TERMS, NumberForm.PLAIN);
        addNumber("insured", List.of(0.0, 1.0), new NumberForm("", NumberForm.Dash.UNKNOWN, true));
        addNumber("rate", RATES, new NumberForm("%", NumberForm.Dash.UNKNOWN, false));
        addNumber("amount", AMOUNTS, new NumberForm("$", NumberForm.Dash.ZERO, false));
        addLabels("owner", List.of("t", "f"), LabelRule.BOOLEAN, Unmatched.REFUSED, CLOSED);
        addLabels("home", HOMES, LabelRule.STANDARD, new Unmatched.Other(1), CLOSED);
        addLabels("city", CITIES, LabelRule.STANDARD, new Unmatched.Other(5), POOLED);
        addLabels("grade", GRADES, LabelRule.STANDARD, Unmatched.MISSING, CLOSED);
        addLabels("sector", List.of("01", "1.10", "7"), LabelRule.STANDARD, new Unmatched.Other(0), CLOSED);
        addLabels("zip", List.of("02134", "10001"), LabelRule.STANDARD, new Unmatched.Other(2), POOLED);
        if (wanted.test("region")) {
            List<Double> values = List.of(30.0, 10.0, 20.0);
            inputs.add(new Input.NumericCategory(
                    "region", codes("region", 4), flag("region_missing"), values, new Unmatched.Other(2), CLOSED));
        }
    }

    public static Artifact all() {
        return new LoanArtifact(column -> true, RATIOS).seal();
    }

    public static Artifact only(String... columns) {
        return new LoanArtifact(List.of(columns)::contains, RATIOS).seal();
    }

    /** Its one input is the column "ratio". */
    public static Artifact withThresholdsAt(List<Double> ratios) {
        return new LoanArtifact("ratio"::equals, ratios.stream().sorted().toList()).seal();
    }

    /** A threshold on each value and one just below it. The last value is out of range, and -9 is a special code. */
    private void addNumber(String column, List<Double> values, NumberForm form) {
        if (wanted.test(column)) {
            List<Double> thresholds = new ArrayList<>(values);
            values.forEach(value -> thresholds.add(value == 0 ? -1e-9 : Math.nextDown(value)));
            inputs.add(new Input.Numeric(
                    column,
                    feature(column + "_value", thresholds),
                    flag(column + "_missing"),
                    List.of(new Input.SpecialValue(-9, flag(column + "_special"))),
                    form,
                    Optional.of(new NumberRange(-0.3, values.get(values.size() - 2))),
                    CLOSED));
        }
    }

    private void addLabels(
            String column,
            List<String> labels,
            LabelRule rule,
            Unmatched unmatched,
            Optional<Input.TrainingShares> training) {
        if (wanted.test(column)) {
            int feature = codes(column, labels.size() + 1);
            inputs.add(new Input.TextCategory(
                    column, feature, flag(column + "_missing"), labels, rule, unmatched, training));
        }
    }

    private int codes(String column, int count) {
        return feature(
                column + "_code",
                IntStream.range(0, count).mapToObj(code -> code + 0.5).toList());
    }

    private OptionalInt flag(String name) {
        return OptionalInt.of(feature(name, List.of(0.5)));
    }

    private int feature(String name, List<Double> thresholds) {
        int feature = names.size();
        names.add(name);
        for (double threshold : thresholds) {
            trees.add(new Tree(
                    new int[] {feature, -2, -2},
                    new double[] {threshold, 0, 0},
                    new int[] {1, -1, -1},
                    new int[] {2, -1, -1},
                    new long[] {0, 0, random.nextInt(1, 10_000)}));
        }
        return feature;
    }

    private Artifact seal() {
        List<Double> baseline = names.stream().map(name -> 0.0).toList();
        return Artifacts.seal(new ArtifactContent(
                1_000,
                new Model(1_000_000, 100_000, InputPrecision.FLOAT64, trees, List.of()),
                Optional.empty(),
                new Bands(List.of(0L, 300L, 1_000L), List.of("A", "B")),
                new Features(names, baseline, MissingPolicy.BASELINE, Map.of(), inputs),
                Map.of(),
                3,
                Json.Obj.EMPTY));
    }
}
