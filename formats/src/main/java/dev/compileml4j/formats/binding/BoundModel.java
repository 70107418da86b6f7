package dev.compileml4j.formats.binding;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.source.ModelCode;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.ValueSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An imported model whose features have been found among a table's columns. Any thread may read rows through it. */
public final class BoundModel {
    private final SourceModel model;
    private final Header header;
    private final ModelColumns found;
    private final List<FeatureColumn> features;

    /**
     * @param reserved the columns that the user gave another role, such as the outcome, the weight and those to ignore.
     *     A model without feature names takes all the others, in order
     */
    public BoundModel(SourceModel model, Header header, Set<Integer> reserved) {
        this.model = model;
        this.header = header;
        found = ModelColumns.find(model, header, reserved);
        BitSet twoValued = twoValuedFeatures(model);
        features = IntStream.range(0, model.features().size())
                .mapToObj(i -> new FeatureColumn(
                        model.features().get(i), found.columns().get(i), twoValued.get(i)))
                .toList();
    }

    /**
     * The numeric features that may have been true and false in training. A library turns those into 1 and 0, and its
     * file shows it only in the trees, which cut such a feature in one place, between the two.
     */
    private static BitSet twoValuedFeatures(SourceModel model) {
        BitSet twoValued = new BitSet();
        twoValued.set(0, model.features().size());
        Map<Integer, ValueSet> firstCuts = new HashMap<>();
        model.splits().forEach(split -> {
            ValueSet left = split.left();
            // A split with no value on one side only parts the gaps from the rest.
            boolean cutsValues = !left.isEmpty() && !left.complement().isEmpty();
            if (cutsValues && twoValued.get(split.feature())) {
                ValueSet withZero = left.contains(0) ? left : left.complement();
                ValueSet first = firstCuts.computeIfAbsent(split.feature(), feature -> withZero);
                twoValued.set(split.feature(), !withZero.contains(1) && withZero.isSameAs(first));
            }
        });
        return twoValued;
    }

    public SourceModel model() {
        return model;
    }

    /** The column of each feature, in the model's order. */
    public List<Integer> columns() {
        return found.columns();
    }

    /** The columns that are read as numbers. */
    public Set<Integer> numberColumns() {
        return IntStream.range(0, features.size())
                .filter(i -> !model.features().get(i).isLabelled())
                .mapToObj(found.columns()::get)
                .collect(Collectors.toSet());
    }

    /** A record as a row for {@link SourceModel}. A cell that cannot be read throws, naming its line. */
    public double[] row(Records block, int row) {
        double[] values = new double[features.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = features.get(i).read(block, row);
        }
        return values;
    }

    /** The source's margin, which is never NaN: a row that the model declines to predict throws, naming its line. */
    public double margin(Records block, int row) {
        double margin = model.margin(row(block, row));
        if (Double.isNaN(margin)) {
            String cause = "the model gives no prediction for this row, as one of its trees has no route for a"
                    + " missing or unexpected value. Fill in the value, or remove the row";
            throw block.badRow(row, ModelCode.NO_PREDICTION.of(cause));
        }
        return margin;
    }

    /** The source library's own prediction. */
    public double prediction(Records block, int row) {
        return model.link().apply(margin(block, row));
    }

    /** What the user should know about how the model was read and bound, and about the rows read so far. */
    public List<Problem> problems() {
        return problems(1);
    }

    /** The same, without naming a label that has fewer rows than this. */
    public List<Problem> problems(int fewestRows) {
        List<Problem> problems = new ArrayList<>();
        model.notes().forEach(note -> problems.add(ModelCode.MODEL_CAVEAT.of(note)));
        if (found.byPosition()) {
            problems.add(ModelCode.COLUMNS_TAKEN_BY_POSITION
                    .of("the model has no feature names, so it reads these columns in this order: "
                            + ModelColumns.listing(header, found.columns()) + ".")
                    .inFile(header.table()));
        }
        features.forEach(feature ->
                feature.warning(fewestRows).ifPresent(warning -> problems.add(warning.inFile(header.table()))));
        return problems;
    }
}
