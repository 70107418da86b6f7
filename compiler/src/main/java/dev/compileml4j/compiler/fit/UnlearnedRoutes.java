package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.stats.logistic.Logistic;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the source's routes that distilled trees could not learn, because the table has too few gaps in a column or lacks
 * a label. A gap that would get a wrong score is refused, unless the table has such gaps itself.
 */
public final class UnlearnedRoutes {
    private static final int FEWEST_GAPS_TO_LEARN = 30;

    /** A gap matters if on average it moves the PD by the first, or by the second as a share of the mean PD. */
    private static final double MATERIAL_PD = 0.01;

    private static final double MATERIAL_SHARE = 0.1;

    private static final int MOST_ROWS = 256;
    private static final int FEWEST_ROWS = 16;

    /** A large model gets fewer rows, so that about this many of its trees are walked. */
    private static final long TREE_WALKS = 20_000_000;

    private static final long SAMPLE_SEED = 1;
    private static final int LABELS_NAMED = 20;

    private final CompileInputs inputs;
    private final TrainingTable table;
    private final SourceModel source;
    private final List<TeacherInput> columns;
    private final BitSet read = new BitSet();
    private final List<SampledRow> sample;

    public UnlearnedRoutes(CompileInputs inputs, SourceModel source) {
        this.inputs = inputs;
        this.table = inputs.table();
        this.source = source;
        columns = IntStream.range(0, source.features().size())
                .mapToObj(index -> new TeacherInput(
                        source.features().get(index), table.columns().get(index)))
                .toList();
        source.splits().forEach(split -> read.set(split.feature()));
        // A formula cannot be looked into, so it is taken to read every feature.
        read.set(0, source.formulas().isEmpty() ? 0 : columns.size());
        sample = sampledRows()
                .mapToObj(row -> new SampledRow(
                        columns.stream()
                                .mapToDouble(column -> column.value(row))
                                .toArray(),
                        table.weights()[row]))
                .toList();
    }

    private IntStream sampledRows() {
        int[] rows = IntStream.range(0, table.rows())
                .filter(row -> table.weights()[row] > 0)
                .toArray();
        long walksPerRow = 1 + 2L * read.cardinality() * (source.trees().size() + columns.size());
        long size = Math.max(FEWEST_ROWS, Math.min(MOST_ROWS, TREE_WALKS / walksPerRow));
        Random random = new Random(SAMPLE_SEED);
        return rows.length <= size
                ? IntStream.of(rows)
                : IntStream.range(0, (int) size).map(unused -> rows[random.nextInt(rows.length)]);
    }

    /**
     * The distilled model with those inputs required, and an account that says so. Warns of the rest.
     *
     * @param rejectsAll whether every gap is refused anyway
     */
    public FittedModel guard(FittedModel distilled, boolean rejectsAll) {
        Features features = distilled.features();
        Map<String, Input> byColumn =
                features.inputs().stream().collect(Collectors.toMap(Input::column, input -> input));
        List<String> required = new ArrayList<>();
        for (int index : read.stream().toArray()) {
            Input input = byColumn.get(table.columns().get(index).name());
            if (input == null) {
                continue;
            }
            warnOfAbsentLabels(columns.get(index), input);
            if (!rejectsAll
                    && inputs.design().column(input.column()).missing() == Treatment.Rule.LEARNED
                    && mustRefuseGap(index, input, features.baseline().get(input.feature()))) {
                required.add(input.column());
            }
        }
        if (required.isEmpty()) {
            return distilled;
        }
        return distilled
                .withFeatures(features.withGapRules(features.missingPolicy(), Set.copyOf(required)))
                .withAccount(distilled.account()
                        + "\nThese inputs are required, so a record with a gap in one is refused: "
                        + Records.quote(required) + ".\nThe source has its own route for such a gap, and the table has"
                        + " none to learn it from. To score them, compile on rows that have gaps, or state the"
                        + " column's treatment in a recipe, such as \"missing: worst\".");
    }

    /** Warns instead where the table has such gaps. */
    private boolean mustRefuseGap(int index, Input input, double baseline) {
        TeacherInput column = columns.get(index);
        int[] gapRows = column.gapRows();
        double gaps =
                IntStream.of(gapRows).mapToDouble(row -> table.cases()[row]).sum();
        if (gaps >= FEWEST_GAPS_TO_LEARN && input.missingFlag().isPresent()) {
            return false;
        }
        GapEffect effect = tryGap(index, column.decoded(input, baseline));
        if (!effect.isMaterial()) {
            return false;
        }
        if (gapRows.length > 0) {
            String sentence = String.format(
                    Locale.ROOT,
                    "The table has too few gaps in %s to learn the source's route for one, so such a record may get"
                            + " another score than the source's. There, a gap moves the PD by %.4f on average from that"
                            + " at the baseline. Compile on more rows that have gaps, or state the column's treatment"
                            + " in a recipe, such as \"missing: reject\".",
                    Records.quote(input.column()),
                    effect.meanChange());
            inputs.warn(CompileCode.DEPARTS_FROM_SOURCE.of(sentence).inColumn(input.column()));
        }
        return gapRows.length == 0;
    }

    /** Rows for which the source gives no prediction with the gap are left out. */
    private GapEffect tryGap(int index, OptionalDouble baseline) {
        double weight = 0;
        double change = 0;
        double pd = 0;
        for (SampledRow row : sample) {
            double[] values = row.values().clone();
            values[index] = baseline.orElse(values[index]);
            double filled = probability(values);
            if (Double.isNaN(filled)) {
                // A median may lie between the numbers that the source takes.
                filled = probability(row.values());
            }
            values[index] = Double.NaN;
            double moved = Math.abs(probability(values) - filled);
            if (!Double.isNaN(moved)) {
                weight += row.weight();
                change += row.weight() * moved;
                pd += row.weight() * filled;
            }
        }
        return weight > 0 ? new GapEffect(change / weight, pd / weight) : new GapEffect(0, 0);
    }

    /** As the trees were taught it, or NaN where the source gives none. */
    private double probability(double[] values) {
        double margin = source.margin(values);
        if (source.link().marginIsLogOdds()) {
            return Logistic.probability(margin);
        }
        double output = source.link().apply(margin);
        double probability =
                inputs.scale().map(scale -> scale.reading().probability(output)).orElse(output);
        return Math.min(1, Math.max(0, probability));
    }

    private void warnOfAbsentLabels(TeacherInput column, Input input) {
        if (!(input instanceof Input.Category category) || category.unmatched() instanceof Unmatched.Refused) {
            return;
        }
        List<String> absent = column.absentLabels();
        if (absent.isEmpty()) {
            return;
        }
        String named = absent.size() > LABELS_NAMED
                ? Records.quote(absent.subList(0, LABELS_NAMED)) + " and " + (absent.size() - LABELS_NAMED) + " more"
                : Records.quote(absent);
        String sentence = "The model knows labels of " + Records.quote(input.column())
                + " that no row of the table has: "
                + named + ". The artifact scores them as \"other\", and not as the source does. Compile on rows that"
                + " have them.";
        inputs.warn(CompileCode.DEPARTS_FROM_SOURCE.of(sentence).inColumn(input.column()));
    }

    @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
    private record SampledRow(double[] values, double weight) {}

    private record GapEffect(double meanChange, double meanPd) {
        boolean isMaterial() {
            return meanChange > Math.min(MATERIAL_PD, MATERIAL_SHARE * meanPd);
        }
    }
}
