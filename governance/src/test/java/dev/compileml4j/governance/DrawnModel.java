package dev.compileml4j.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ArtifactWriter;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Points;
import dev.compileml4j.runtime.spec.Tree;
import dev.compileml4j.testkit.LiteralDecision;
import dev.compileml4j.testkit.LiteralRuntime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A seeded artifact on named columns, and its scores by the literal runtime, with the input contract written out again here. */
final class DrawnModel {
    static final long MICRO = 1_000_000;

    /** A column that starts with c is a category. */
    private record Column(
            String name,
            int feature,
            List<String> labels,
            boolean special,
            boolean flagged,
            boolean required,
            boolean other) {}

    final ArtifactContent content;
    final Artifact artifact;
    private final List<Column> columns;
    private final LiteralRuntime literal;
    private final double intercept;
    private final double slope;
    private final Map<Long, LiteralDecision> byRaw = new HashMap<>();

    private DrawnModel(
            List<Column> columns,
            Model model,
            Features features,
            Calibration table,
            double intercept,
            double slope,
            Optional<Points> points) {
        this.columns = columns;
        this.intercept = intercept;
        this.slope = slope;
        Json.Obj map =
                Json.object().with("link", "logit").with("intercept", intercept).with("slope", slope);
        content = new ArtifactContent(
                1000,
                model,
                Optional.of(table),
                new Bands(List.of(0L, 500L, 1000L), List.of("A", "B")),
                features,
                Map.of(),
                5,
                Json.object().with("latent_map", map),
                points,
                Optional.empty());
        artifact = Artifacts.seal(content);
        literal = new LiteralRuntime(JsonWriter.compact(ArtifactWriter.write(content)));
    }

    /** With special codes, gaps, pooled labels and float32 as chance has it, or else of plain numbers. */
    static DrawnModel of(Random random, List<String> names, double[] cuts, int trees, boolean typed) {
        List<Column> columns = new ArrayList<>();
        List<Input> inputs = new ArrayList<>();
        List<Double> baseline = new ArrayList<>();
        List<double[]> thresholds = new ArrayList<>();
        for (String name : names) {
            boolean category = name.startsWith("c");
            boolean required = typed && random.nextInt(6) == 0;
            List<String> labels = new ArrayList<>(List.of("a", "b", "c", "d"));
            Collections.shuffle(labels, random);
            Column column = new Column(
                    name,
                    baseline.size(),
                    category ? labels.subList(0, 3) : List.of(),
                    typed && !category && random.nextBoolean(),
                    typed && !required && random.nextBoolean(),
                    required,
                    random.nextBoolean());
            columns.add(column);
            baseline.add(category ? 1 : cuts[random.nextInt(cuts.length)]);
            thresholds.add(category ? new double[] {0.5, 1.5, 2.5} : cuts);
            Supplier<OptionalInt> flag = () -> {
                baseline.add(0.0);
                thresholds.add(new double[] {0.5});
                return OptionalInt.of(baseline.size() - 1);
            };
            OptionalInt missing = column.flagged ? flag.get() : OptionalInt.empty();
            inputs.add(
                    category
                            ? new Input.TextCategory(
                                    name,
                                    column.feature,
                                    missing,
                                    column.labels,
                                    LabelRule.STANDARD,
                                    column.other ? new Unmatched.Other(3) : Unmatched.MISSING,
                                    Optional.empty())
                            : new Input.Numeric(
                                    name,
                                    column.feature,
                                    missing,
                                    column.special ? List.of(new Input.SpecialValue(-9, flag.get())) : List.of()));
        }
        long step = random.nextBoolean() ? 1 : 1000;
        long largest = (long) (450_000 / Math.sqrt(trees)) / step;
        List<Tree> drawn = new ArrayList<>();
        for (int tree = 0; tree < trees; tree++) {
            int[] on = random.ints(3, 0, baseline.size()).toArray();
            double[] at = IntStream.of(on)
                    .mapToDouble(feature -> thresholds.get(feature)[random.nextInt(thresholds.get(feature).length)])
                    .toArray();
            long[] leaves =
                    random.longs(7, -largest, largest).map(leaf -> leaf * step).toArray();
            Arrays.fill(leaves, 0, 3, 0);
            drawn.add(new Tree(
                    new int[] {on[0], on[1], on[2], -2, -2, -2, -2},
                    Arrays.copyOf(at, 7),
                    new int[] {1, 3, 5, -1, -1, -1, -1},
                    new int[] {2, 4, 6, -1, -1, -1, -1},
                    leaves));
        }
        Features features = new Features(
                IntStream.range(0, baseline.size())
                        .mapToObj(feature -> "f" + feature)
                        .toList(),
                baseline,
                MissingPolicy.BASELINE,
                Map.of(),
                inputs,
                columns.stream().filter(Column::required).map(Column::name).collect(Collectors.toSet()));
        InputPrecision precision = typed && random.nextBoolean() ? InputPrecision.FLOAT32 : InputPrecision.FLOAT64;
        return new DrawnModel(
                columns,
                new Model(MICRO, 500_000, precision, drawn, List.of()),
                features,
                table(random),
                random.nextDouble(),
                0.05 + random.nextDouble() / 10,
                Optional.of(new Points(900 + random.nextInt(200), 600, 50, 20, false)));
    }

    private static Calibration table(Random random) {
        List<Long> knots = random.longs(8, 0, MICRO).distinct().sorted().boxed().toList();
        return new Calibration(
                random.nextInt(3) == 0 ? Calibration.Mode.STEP : Calibration.Mode.LINEAR,
                knots,
                random.longs(knots.size(), 1, 900_000).sorted().boxed().toList());
    }

    DrawnModel recalibrated(Random random) {
        return new DrawnModel(
                columns, content.model(), content.features(), table(random), intercept, slope, content.points());
    }

    /** With one more tree, on the first column's own feature, and another base. */
    DrawnModel edited(double cut, long belowMicro, long aboveMicro, long baseMicro) {
        Model model = content.model();
        Tree stump = new Tree(
                new int[] {0, -2, -2},
                new double[] {cut, 0, 0},
                new int[] {1, -1, -1},
                new int[] {2, -1, -1},
                new long[] {0, belowMicro, aboveMicro});
        List<Tree> trees =
                Stream.concat(model.trees().stream(), Stream.of(stump)).toList();
        return new DrawnModel(
                columns,
                new Model(MICRO, model.baseMicro() + baseMicro, model.inputPrecision(), trees, List.of()),
                content.features(),
                content.calibrationOrIdentity(),
                intercept,
                slope,
                content.points());
    }

    private double logOddsOf(long micro) {
        return (double) micro / MICRO / slope;
    }

    /** The calibrated log-odds, the model's own, and the points. Empty if the record is refused. Empty text is a gap. */
    Optional<double[]> figures(Function<String, String> record) {
        double[] features = new double[content.features().count()];
        for (Column column : columns) {
            String cell = record.apply(column.name);
            boolean unseen = !column.labels.isEmpty() && !cell.isEmpty() && !column.labels.contains(cell);
            if (cell.isEmpty() || (unseen && !column.other)) {
                if (column.required) {
                    return Optional.empty();
                }
                features[column.feature] = Double.NaN;
                if (column.flagged) {
                    features[column.feature + 1] = 1;
                }
            } else if (!column.labels.isEmpty()) {
                features[column.feature] = unseen ? 3 : column.labels.indexOf(cell);
            } else if (column.special && Double.parseDouble(cell) == -9) {
                features[column.feature] = Double.NaN;
                features[column.feature + (column.flagged ? 2 : 1)] = 1;
            } else {
                features[column.feature] = Double.parseDouble(cell);
            }
        }
        long raw = literal.rawMicro(features);
        LiteralDecision decision = byRaw.computeIfAbsent(raw, unused -> literal.decidePerTree(features));
        return Optional.of(new double[] {
            Math.log(decision.pdPpm() / (1e6 - decision.pdPpm())),
            logOddsOf(raw) - intercept / slope,
            content.points().orElseThrow().offset() - decision.latentInt()
        });
    }

    /**
     * Holds each bound against every combination of these values, and each record against its stated move.
     *
     * @return by figure, how far the bounds lie beyond the true ends together
     */
    static double[] slackOfBounds(DrawnModel was, DrawnModel now, Map<String, List<String>> values) {
        List<DoubleSummaryStatistics> moves =
                Stream.generate(DoubleSummaryStatistics::new).limit(3).toList();
        Map<String, String> record = new HashMap<>();
        int records = values.values().stream().mapToInt(List::size).reduce(1, Math::multiplyExact);
        for (int index = 0; index < records; index++) {
            int rest = index;
            for (Map.Entry<String, List<String>> column : values.entrySet()) {
                record.put(
                        column.getKey(),
                        column.getValue().get(rest % column.getValue().size()));
                rest /= column.getValue().size();
            }
            was.figures(record::get)
                    .ifPresent(from -> now.figures(record::get)
                            .ifPresent(to -> IntStream.range(0, 3)
                                    .forEach(figure -> moves.get(figure).accept(to[figure] - from[figure]))));
        }
        ModelChanges changes =
                Comparer.changes(was.artifact, now.artifact).changes().orElseThrow();
        List<ModelChanges.MoveBound> bounds = Stream.of(
                        changes.calibratedLogOdds(), changes.modelLogOdds(), changes.points())
                .map(Optional::orElseThrow)
                .toList();
        double[] slack = new double[3];
        for (int figure = 0; figure < 3; figure++) {
            ModelChanges.MoveBound bound = bounds.get(figure);
            assertThat(bound.highest().bound()).isGreaterThan(moves.get(figure).getMax() - 1e-9);
            assertThat(bound.lowest().bound()).isLessThan(moves.get(figure).getMin() + 1e-9);
            for (ModelChanges.Extreme end : List.of(bound.lowest(), bound.highest())) {
                Function<String, String> cells =
                        column -> end.record().text(column).orElse("");
                assertThat(now.figures(cells).orElseThrow()[figure]
                                - was.figures(cells).orElseThrow()[figure])
                        .isCloseTo(end.attained(), within(1e-9));
            }
            slack[figure] = bound.highest().bound()
                    - moves.get(figure).getMax()
                    + moves.get(figure).getMin()
                    - bound.lowest().bound();
        }
        return slack;
    }
}
