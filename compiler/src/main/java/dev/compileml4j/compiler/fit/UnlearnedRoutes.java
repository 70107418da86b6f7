package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.formats.direct.SourceLabels;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.stats.binning.BinningRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Tries a source model on what the table has too little of for distilled trees to learn: gaps, numbers that stand for
 * gaps, and labels. Each then gets the source's average effect, or is refused.
 */
final class UnlearnedRoutes {
    private static final int MOST_ROWS = 256;
    private static final int FEWEST_ROWS = 16;

    /** A large model gets fewer rows, so that about this many of its trees are walked. */
    private static final long TREE_WALKS = 20_000_000;

    private static final int MOST_CODES = 100_000;

    /** Labels' log-odds are multiples of this, so that any number of them need only a few trees. */
    private static final double LABEL_STEP = 1.0 / 32;

    private final CompileInputs inputs;
    private final TrainingTable table;
    private final SourceModel source;
    private final FittedModel distilled;
    private final BinningRules rules;
    private final DistilledScores scores;
    private final List<TeacherInput> columns;
    private final List<SampledRow> sample;

    /** By feature of the source, the input of each that it reads. */
    private final Map<Integer, Input> read = new TreeMap<>();

    UnlearnedRoutes(CompileInputs inputs, FittedModel distilled, BinningRules rules) {
        this.inputs = inputs;
        this.table = inputs.table();
        this.source = inputs.source().orElseThrow();
        this.distilled = distilled;
        this.rules = rules;
        scores = new DistilledScores(distilled, table);
        columns = IntStream.range(0, source.features().size())
                .mapToObj(index -> new TeacherInput(
                        source.features().get(index), table.columns().get(index)))
                .toList();
        BitSet used = new BitSet();
        source.splits().forEach(split -> used.set(split.feature()));
        // A formula cannot be looked into, so it is taken to read every feature.
        used.set(0, source.formulas().isEmpty() ? 0 : columns.size());
        Map<String, Input> byColumn =
                distilled.features().inputs().stream().collect(Collectors.toMap(Input::column, input -> input));
        used.stream()
                .forEach(index -> Optional.ofNullable(
                                byColumn.get(table.columns().get(index).name()))
                        .ifPresent(input -> read.put(index, input)));
        sample = IntStream.of(DistilledScores.sample(table, rowsFor(3L * read.size())))
                .mapToObj(row -> new SampledRow(
                        row,
                        columns.stream()
                                .mapToDouble(column -> column.value(row))
                                .toArray(),
                        table.weights()[row]))
                .toList();
    }

    private int rowsFor(long trials) {
        long walksPerRow = 1 + trials * (source.trees().size() + columns.size());
        return (int) Math.max(FEWEST_ROWS, Math.min(MOST_ROWS, TREE_WALKS / walksPerRow));
    }

    /** The columns that have no gap in the table, and whose gap the source declines or scores unlike the baseline. */
    List<String> required() {
        List<String> required = new ArrayList<>();
        read.forEach((index, input) -> {
            if (isLearned(input) && gaps(index) == 0 && gapMatters(index, input)) {
                required.add(input.column());
            }
        });
        return required;
    }

    private boolean isLearned(Input input) {
        return !rules.rejectMissing() && inputs.design().column(input.column()).missing() == Treatment.Rule.LEARNED;
    }

    private boolean gapMatters(int index, Input input) {
        OptionalDouble baseline = columns.get(index)
                .decoded(input, distilled.features().baseline().get(input.feature()));
        double weight = 0;
        double change = 0;
        double pd = 0;
        for (SampledRow row : sample) {
            double own = row.values()[index];
            double filled = probability(row, index, baseline.orElse(own));
            if (Double.isNaN(filled)) {
                // A median may lie between the numbers that the source takes.
                filled = probability(row, index, own);
            }
            weight += row.weight();
            change += row.weight() * Math.abs(probability(row, index, Double.NaN) - filled);
            pd += row.weight() * filled;
        }
        return Double.isNaN(change) || TeacherMatch.isMaterial(change / weight, pd / weight);
    }

    void addTo(RouteOffsets offsets) {
        Map<Integer, Set<Double>> missingCodes = source.missingCodes();
        read.forEach((index, input) -> {
            Encoder encoder = distilled.features().encoder(input);
            ColumnDesign design = inputs.design().column(input.column());
            double gaps = gaps(index);
            if (isLearned(input) && gaps > 0 && Distillation.wasNotLearned(input, gaps)) {
                offsets.addToGap(
                        input.column(),
                        match(index, Double.NaN, encoder::putMissing).offset());
            }
            for (Input.SpecialValue special : input.specialValues()) {
                double code = special.value();
                if (missingCodes.getOrDefault(index, Set.of()).contains(code)
                        && design.treatmentOf(code) == Treatment.Rule.LEARNED) {
                    double offset = match(index, code, row -> encoder.putNumber(code, row))
                            .offset();
                    special.flag().ifPresent(flag -> offsets.addToFlag(flag, offset));
                }
            }
            if (input instanceof Input.Category category
                    && category.unmatched() instanceof Unmatched.Other
                    && design.points().isEmpty()) {
                addLabels(offsets, index, category, encoder);
            }
        });
    }

    private void addLabels(RouteOffsets offsets, int index, Input.Category category, Encoder encoder) {
        SourceFeature feature = source.features().get(index);
        Map<String, Double> unstored = unstoredLabels(index, category, encoder);
        // A source that reads only the start of a label knows more labels than it lists.
        boolean refuseUnseen = feature.isLabelled()
                && !feature.spelling().cutsShort()
                && sample.stream().allMatch(row -> Double.isNaN(probability(row, index, SourceFeature.UNSEEN)));
        List<SampledRow> rows = evenlyTaken(rowsFor(unstored.size()));
        double[] asOther = rows.stream()
                .mapToDouble(row -> scores.logOdds(row.row(), encoder::putUnmatched))
                .toArray();
        List<RouteOffsets.LabelOffset> labels = new ArrayList<>();
        unstored.forEach((label, value) -> {
            TeacherMatch match = new TeacherMatch();
            for (int at = 0; at < asOther.length; at++) {
                match.add(
                        asOther[at],
                        probability(rows.get(at), index, value),
                        rows.get(at).weight());
            }
            double offset = LABEL_STEP * Math.rint(match.offset() / LABEL_STEP) + 0.0;
            if (offset != 0 || (refuseUnseen && match.size() > 0)) {
                labels.add(new RouteOffsets.LabelOffset(label, offset));
            }
        });
        if (refuseUnseen || !labels.isEmpty()) {
            offsets.storeLabels(category.column(), labels, refuseUnseen);
        }
    }

    private List<SampledRow> evenlyTaken(int most) {
        int size = Math.min(most, sample.size());
        return IntStream.range(0, size)
                .mapToObj(at -> sample.get(at * sample.size() / size))
                .toList();
    }

    /** The labels that the source knows and that the input would take for "other", with the source's value for each. */
    private Map<String, Double> unstoredLabels(int index, Input.Category category, Encoder encoder) {
        SourceFeature feature = source.features().get(index);
        Map<String, Double> known = new LinkedHashMap<>();
        if (feature.kind() == SourceFeature.Kind.CODE) {
            // A file without labels shows its codes only in its splits.
            double greatest = source.splits()
                    .filter(split -> split.feature() == index)
                    .flatMapToDouble(split -> Arrays.stream(split.left().cuts()))
                    .filter(cut -> cut < MOST_CODES)
                    .max()
                    .orElse(-1);
            IntStream.rangeClosed(0, (int) Math.floor(greatest))
                    .forEach(code -> known.put(Integer.toString(code), (double) code));
        } else if (category instanceof Input.TextCategory || feature.kind() == SourceFeature.Kind.NUMBER_LABEL) {
            SourceLabels.codeOfKey(feature)
                    .values()
                    .forEach(code -> known.put(feature.labels().get(code), (double) code));
        }
        boolean onlyTruths = category instanceof Input.TextCategory text && text.isBoolean();
        Set<Object> meanings = new HashSet<>();
        double[] features = new double[distilled.features().count()];
        known.keySet().removeIf(label -> {
            Reading reading = encoder.putText(label, features);
            if (reading != Reading.UNSEEN && reading != Reading.NUMBER_FOR_LABEL) {
                return true;
            }
            return onlyTruths
                    ? LabelRule.truth(label).filter(meanings::add).isEmpty()
                    : category instanceof Input.NumericCategory && !meanings.add(Double.parseDouble(label) + 0.0);
        });
        return known;
    }

    /** The sample with one cell set, for the source to this value and for the trees by this change. */
    private TeacherMatch match(int index, double value, Consumer<double[]> change) {
        TeacherMatch match = new TeacherMatch();
        sample.forEach(
                row -> match.add(scores.logOdds(row.row(), change), probability(row, index, value), row.weight()));
        return match;
    }

    /** As the trees were taught it, or NaN where the source gives none. */
    private double probability(SampledRow row, int index, double value) {
        double[] values = row.values().clone();
        values[index] = value;
        return inputs.sourceProbability(source.margin(values));
    }

    private double gaps(int index) {
        double[] cases = table.cases();
        return IntStream.of(TeacherInput.gapRows(table.columns().get(index)))
                .mapToDouble(row -> cases[row])
                .sum();
    }

    @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
    private record SampledRow(int row, double[] values, double weight) {}
}
