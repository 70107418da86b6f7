package dev.compileml4j.governance;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Row;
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
import dev.compileml4j.testkit.LiteralRuntime;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A small random model with pairs, categories and flags, and random directions and limits. It finds the best change
 * without the product: it encodes records itself, tries every allowed value, and asks the literal runtime.
 */
final class SeededCase {
    /** In place of a value: a label that the artifact does not know. A label is otherwise its position. */
    private static final double UNSEEN = 77;

    private static final List<String> LABELS = List.of("own", "rent", "family");
    private static final List<Double> GRADES = List.of(10.0, 2.5, 30.0);
    private static final double CODE_IN_RANGE = 2;
    private static final double CODE_WITHOUT_FLAG = -9;

    /** Each with its number of features. Counts run from 0 to 5, rates from -0.2 to 0.4, and switches are 0 or 1. */
    enum Kind {
        COUNT(3),
        RATE(1),
        SWITCH(1),
        LABEL(2),
        GRADE(1);

        final int features;

        Kind(int features) {
            this.features = features;
        }

        boolean isNumber() {
            return this != LABEL && this != GRADE;
        }

        double[] grid() {
            return switch (this) {
                case COUNT -> new double[] {0, 1, 3, 4, 5};
                case RATE -> new double[] {-0.2, -0.1, 0, 0.1, 0.2, 0.3, 0.4};
                case SWITCH -> new double[] {0, 1};
                case LABEL, GRADE -> new double[] {0, 1, 2};
            };
        }
    }

    /** The new value of each column, or infinity where it stays. */
    record Best(int columns, long distanceMicro, long rawMicro, List<Double> values) {}

    private static final Comparator<Best> ORDER = Comparator.comparingInt(Best::columns)
            .thenComparingLong(Best::distanceMicro)
            .thenComparingLong(Best::rawMicro)
            .thenComparing(
                    best -> best.values().stream().mapToDouble(value -> value).toArray(), Arrays::compare);

    private final class Field {
        final Kind kind;
        final String name = "c" + fields.size();
        final int feature = baseline.size();
        final double spread = pick(0.25, 1, 1, 3);
        final boolean changeable = random.nextInt(6) > 0 || fields.isEmpty();
        final int direction;
        final double least;
        final double greatest;
        final double maxChange;
        final int barredLabel = random.nextInt(6);

        Field(Kind kind) {
            this.kind = kind;
            boolean wide = kind == Kind.COUNT || kind == Kind.RATE;
            direction = kind.isNumber() ? (int) pick(-1, 0, 0, 0, 1) : 0;
            least = wide ? pick(Double.NaN, Double.NaN, kind == Kind.COUNT ? 0.5 : -0.1) : Double.NaN;
            greatest = wide ? pick(Double.NaN, Double.NaN, kind == Kind.COUNT ? 4 : 0.35) : Double.NaN;
            maxChange = wide && random.nextInt(4) == 0 ? (kind == Kind.COUNT ? 2 : 0.3) : Double.NaN;
            baseline.add(kind == Kind.COUNT ? pick(1, 2, 3.5) : pick(kind.grid()));
            baseline.addAll(Collections.nCopies(kind.features - 1, 0.0));
        }
    }

    private final Random random;
    private final List<Field> fields = new ArrayList<>();
    private final List<Double> baseline = new ArrayList<>();
    private final Artifact artifact;
    private final LiteralRuntime literal;

    SeededCase(long seed, List<Kind> kinds) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        kinds.forEach(kind -> fields.add(new Field(kind)));
        Json.Obj spreads = Json.object();
        for (Field field : fields) {
            double step = field.kind == Kind.RATE ? 0.1 : 1;
            spreads = spreads.with(
                    field.name, Json.object().with("spread", field.spread).with("step", step));
        }
        // Coarse leaves make ties, and put scores on the very edge of a cutoff.
        long grain = (long) pick(1, 500, 20_000);
        List<Tree> trees =
                Stream.generate(() -> tree(grain)).limit(3L * kinds.size()).toList();
        List<String> names =
                IntStream.range(0, baseline.size()).mapToObj(at -> "f" + at).toList();
        InputPrecision precision = random.nextBoolean() ? InputPrecision.FLOAT32 : InputPrecision.FLOAT64;
        artifact = Artifacts.seal(new ArtifactContent(
                1000,
                new Model(1_000_000, 500_000, precision, trees, List.of()),
                Optional.empty(),
                new Bands(List.of(0L, 1000L), List.of("A")),
                new Features(
                        names,
                        baseline,
                        MissingPolicy.BASELINE,
                        Map.of(),
                        fields.stream().map(SeededCase::input).toList()),
                Map.of(),
                5,
                Json.object().with("number_spreads", spreads)));
        literal = new LiteralRuntime(artifact.toJson());
    }

    private double pick(double... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static Input input(Field field) {
        OptionalInt none = OptionalInt.empty();
        OptionalInt missing = OptionalInt.of(field.feature + 1);
        double[] values = field.kind.grid();
        List<Input.SpecialValue> codes = field.kind == Kind.COUNT
                ? List.of(new Input.SpecialValue(CODE_IN_RANGE, OptionalInt.of(field.feature + 2)))
                : List.of(new Input.SpecialValue(CODE_WITHOUT_FLAG, none));
        return switch (field.kind) {
            case LABEL ->
                new Input.TextCategory(
                        field.name,
                        field.feature,
                        missing,
                        LABELS,
                        LabelRule.STANDARD,
                        new Unmatched.Other(1),
                        Optional.empty());
            case GRADE -> new Input.NumericCategory(field.name, field.feature, none, GRADES);
            default ->
                new Input.Numeric(
                        field.name,
                        field.feature,
                        field.kind == Kind.COUNT ? missing : none,
                        codes,
                        NumberForm.PLAIN,
                        Optional.of(new NumberRange(values[0], values[values.length - 1])),
                        Optional.empty());
        };
    }

    private Tree tree(long grain) {
        int[] features = new int[7];
        double[] thresholds = new double[7];
        long[] leaves = new long[7];
        for (int node = 0; node < 3; node++) {
            Field field = fields.get(random.nextInt(fields.size()));
            int part = random.nextBoolean() ? 0 : random.nextInt(field.kind.features);
            features[node] = field.feature + part;
            // On a value, a hair to either side of one as float32 has it, and between two.
            double value = pick(field.kind.grid());
            double half = field.kind == Kind.RATE ? 0.05 : 0.5;
            thresholds[node] = part > 0 || field.kind == Kind.SWITCH
                    ? 0.5
                    : pick(value, (float) value, value + half, value - half / 2);
        }
        for (int node = 3; node < 7; node++) {
            features[node] = Tree.LEAF;
            leaves[node] = random.nextLong(-40_000 / grain, 40_000 / grain + 1) * grain;
        }
        return new Tree(
                features, thresholds, new int[] {1, 3, 5, -1, -1, -1, -1}, new int[] {2, 4, 6, -1, -1, -1, -1}, leaves);
    }

    Recourse.Builder builder() {
        Recourse.Builder builder = Recourse.builder(artifact);
        for (Field field : fields.stream().filter(each -> each.changeable).toList()) {
            switch (field.direction) {
                case 1 -> builder.raise(field.name);
                case -1 -> builder.lower(field.name);
                default -> builder.change(field.name);
            }
            DoubleStream.of(field.least).filter(Double::isFinite).forEach(end -> builder.atLeast(field.name, end));
            DoubleStream.of(field.greatest).filter(Double::isFinite).forEach(end -> builder.atMost(field.name, end));
            DoubleStream.of(field.maxChange)
                    .filter(Double::isFinite)
                    .forEach(most -> builder.maxChange(field.name, most));
            if (!field.kind.isNumber() && field.barredLabel < 3) {
                builder.allow(
                        field.name,
                        allowed(field, 0).mapToObj(value -> text(field, value)).toList());
            }
        }
        return builder;
    }

    /** Mostly ordinary values, with gaps, codes, unseen labels, and numbers off the grid or outside the range. */
    double[] record() {
        return fields.stream()
                .mapToDouble(field -> random.nextInt(4) > 0
                        ? pick(field.kind.grid())
                        : switch (field.kind) {
                            case COUNT -> pick(Double.NaN, CODE_IN_RANGE, 8, 3.25);
                            case RATE -> pick(Double.NaN, CODE_WITHOUT_FLAG, -0.5, 0.13);
                            case SWITCH -> Double.NaN;
                            case LABEL, GRADE -> pick(Double.NaN, UNSEEN);
                        })
                .toArray();
    }

    /** From a little above the record's score to far under it. */
    long cutoffFor(double[] record) {
        return Math.max(1, latentInt(rawMicro(record)) + 5 - random.nextInt(30 * fields.size()));
    }

    Row row(double[] record) {
        Map<String, String> values = new HashMap<>();
        for (int at = 0; at < record.length; at++) {
            values.put(fields.get(at).name, Double.isNaN(record[at]) ? null : text(fields.get(at), record[at]));
        }
        return Row.of(values);
    }

    /** Each changed column with its new value, as "c0=3". */
    List<String> changes(Best best) {
        return IntStream.range(0, fields.size())
                .filter(at -> Double.isFinite(best.values().get(at)))
                .mapToObj(at -> fields.get(at).name + "="
                        + text(fields.get(at), best.values().get(at)))
                .toList();
    }

    private static String text(Field field, double value) {
        if (field.kind == Kind.LABEL) {
            return value == UNSEEN ? "boat" : LABELS.get((int) value);
        }
        double number = field.kind == Kind.GRADE && value != UNSEEN ? GRADES.get((int) value) : value;
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    Optional<Best> exhaustive(double[] record, long cutoff) {
        double[][] options = new double[record.length][];
        Arrays.setAll(
                options,
                at -> DoubleStream.concat(
                                DoubleStream.of(Double.POSITIVE_INFINITY),
                                fields.get(at).changeable ? allowed(fields.get(at), record[at]) : DoubleStream.empty())
                        .toArray());
        int ways = Stream.of(options).mapToInt(values -> values.length).reduce(1, Math::multiplyExact);
        return IntStream.range(0, ways)
                .mapToObj(way -> tried(record, options, way))
                .filter(tried -> latentInt(tried.rawMicro()) < cutoff)
                .min(ORDER);
    }

    private Best tried(double[] record, double[][] options, int way) {
        double[] changed = record.clone();
        List<Double> values = new ArrayList<>();
        int columns = 0;
        long distance = 0;
        for (int at = 0, rest = way; at < record.length; rest /= options[at++].length) {
            double value = options[at][rest % options[at].length];
            values.add(value);
            if (Double.isFinite(value)) {
                changed[at] = value;
                columns++;
                distance += distanceMicro(fields.get(at), record[at], value);
            }
        }
        return new Best(columns, distance, rawMicro(changed), values);
    }

    private static DoubleStream allowed(Field field, double now) {
        DoubleStream values = DoubleStream.of(field.kind.grid());
        if (!field.kind.isNumber()) {
            return values.filter(value -> value != field.barredLabel);
        }
        if (isNoQuantity(field, now) && (field.direction != 0 || !Double.isNaN(field.maxChange))) {
            return DoubleStream.empty();
        }
        return values.filter(value -> !(value < field.least || value > field.greatest))
                .filter(value ->
                        !(field.direction * (value - now) < 0 || Math.abs(value - now) > field.maxChange + 1e-9));
    }

    private static boolean isNoQuantity(Field field, double value) {
        return Double.isNaN(value) || value == (field.kind == Kind.COUNT ? CODE_IN_RANGE : CODE_WITHOUT_FLAG);
    }

    private long distanceMicro(Field field, double from, double to) {
        if (!field.kind.isNumber()) {
            return 1_000_000;
        }
        return isNoQuantity(field, from)
                ? 1_000_000 + Math.round(1e6 * Math.abs(to - baseline.get(field.feature)) / field.spread)
                : Math.round(1e6 * Math.abs(to - from) / field.spread);
    }

    private long rawMicro(double[] record) {
        double[] features = new double[baseline.size()];
        for (int at = 0; at < record.length; at++) {
            Field field = fields.get(at);
            double value = record[at];
            features[field.feature] = switch (field.kind) {
                case LABEL -> value == UNSEEN ? 1 : (value >= 1 ? value + 1 : value);
                case GRADE -> value == UNSEEN ? Double.NaN : value;
                default -> isNoQuantity(field, value) ? Double.NaN : value;
            };
            if (field.kind.features > 1 && Double.isNaN(value)) {
                features[field.feature + 1] = 1;
            } else if (field.kind == Kind.COUNT && value == CODE_IN_RANGE) {
                features[field.feature + 2] = 1;
            }
        }
        return literal.rawMicro(features);
    }

    private static long latentInt(long rawMicro) {
        return (Math.min(Math.max(rawMicro, 0), 1_000_000) + 500) / 1000;
    }
}
