package dev.compileml4j.formats.binding;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.source.ModelCode;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.TwoValuedFeatures;
import dev.compileml4j.formats.stated.RiskDirection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An imported model whose features have been found among a table's columns. Any thread may read rows through it. */
public final class BoundModel {
    private final SourceModel model;
    private final Header header;
    private final ModelColumns found;
    private final List<FeatureColumn> features;
    private final OneHotColumns oneHot;
    private final List<Integer> oneHotFeatures;
    private final Optional<MissingValueSigns> signs;
    private final List<CategoryCodeSigns> codeSigns;

    /**
     * @param reserved the columns that the user gave another role, such as the outcome, the weight and those to ignore.
     *     A model without feature names takes all the others, in order
     */
    public BoundModel(SourceModel model, Header header, Set<Integer> reserved) {
        this.model = model;
        oneHot = new OneHotColumns(model, header);
        this.header = oneHot.header();
        found = ModelColumns.find(model, this.header, reserved);
        TwoValuedFeatures twoValued = new TwoValuedFeatures(model);
        features = IntStream.range(0, model.features().size())
                .mapToObj(i -> new FeatureColumn(model, i, found.columns().get(i), twoValued))
                .toList();
        List<String> names = model.features().stream().map(SourceFeature::name).toList();
        oneHotFeatures = model.facts().oneHot().stream()
                .map(input -> names.indexOf(input.name()))
                .toList();
        signs = model.facts().missingValueUnknown() ? Optional.of(new MissingValueSigns(model)) : Optional.empty();
        codeSigns = CategoryCodeSigns.of(model);
    }

    public SourceModel model() {
        return model;
    }

    /** The column of each feature, in the model's order. That of a one-hot input may be one of {@link OneHotColumns}. */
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
    public double[] row(Records records, int row) {
        Records block = oneHot.extend(records);
        double[] values = new double[features.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = features.get(i).read(block, row);
        }
        for (int input = 0; input < oneHotFeatures.size(); input++) {
            int feature = oneHotFeatures.get(input);
            oneHot.requireAgreement(input, block, row, features.get(feature), values[feature]);
        }
        return values;
    }

    /** The source's margin, which is never NaN: a row that the model declines to predict throws, naming its line. */
    public double margin(Records block, int row) {
        double[] values = row(block, row);
        signs.ifPresent(seen -> seen.add(values));
        codeSigns.forEach(seen -> seen.add(values));
        double margin = model.margin(values);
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

    /** What to ask, if the rows predicted so far suggest a number that stood for a gap, or labels in place of codes. */
    public Optional<Problem> question() {
        return signs.flatMap(MissingValueSigns::question)
                .or(() -> CategoryCodeSigns.question(codeSigns))
                .map(question -> question.inFile(header.table()));
    }

    /** The same, or else a doubt that the rows left open, for whoever would keep the reading for good. */
    public Optional<Problem> questionOrDoubt() {
        return question()
                .or(() -> CategoryCodeSigns.doubtOfUnsavedLabels(codeSigns).map(doubt -> doubt.inFile(header.table())));
    }

    /** What the user should know about how the model was read and bound, and about the rows read so far. */
    public List<Problem> problems() {
        return problems(1);
    }

    /** The same, without naming a label that has fewer rows than this. */
    public List<Problem> problems(int fewestRows) {
        List<Problem> problems = new ArrayList<>();
        model.notes().forEach(note -> problems.add(ModelCode.MODEL_CAVEAT.of(note)));
        RiskDirection.note(model).map(ModelCode.MODEL_CAVEAT::of).ifPresent(problems::add);
        problems.addAll(oneHot.warnings());
        question().ifPresent(problems::add);
        CategoryCodeSigns.warning(codeSigns).ifPresent(warning -> problems.add(warning.inFile(header.table())));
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
