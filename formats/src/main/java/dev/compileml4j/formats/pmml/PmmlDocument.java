package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.ModelCode;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceModel.Naming;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.dmg.pmml.DataField;
import org.dmg.pmml.MiningField;
import org.dmg.pmml.Model;
import org.dmg.pmml.PMML;
import org.dmg.pmml.PMMLObject;
import org.dmg.pmml.Value;
import org.dmg.pmml.general_regression.GeneralRegressionModel;
import org.dmg.pmml.mining.MiningModel;
import org.dmg.pmml.mining.Segment;
import org.dmg.pmml.mining.Segmentation;
import org.dmg.pmml.regression.RegressionModel;
import org.dmg.pmml.scorecard.Scorecard;
import org.dmg.pmml.tree.TreeModel;
import org.jspecify.annotations.Nullable;

/** One PMML file. Each of its models is read as it ends, so the inner ones come before the model around them. */
final class PmmlDocument {
    private final ModelBuilder builder = new ModelBuilder(PmmlImporter.FORMAT.name());
    private final TargetClasses classes = new TargetClasses();
    private final List<InputField> inputs = new ArrayList<>();

    /** The models that have begun and not ended. */
    private final IdentityHashMap<Model, OpenModel> open = new IdentityHashMap<>();

    private @Nullable ModelSum prediction;

    /** @param parts the predictions of the segments that have ended */
    private record OpenModel(ModelContext context, List<ModelSum> parts) {}

    private PmmlDocument() {}

    static SourceModel read(InputStream in) throws IOException {
        PmmlDocument document = new PmmlDocument();
        PmmlBinder.read(in, document::modelEnded);
        return document.build();
    }

    private void modelEnded(List<PMMLObject> path) {
        Model model = (Model) path.get(path.size() - 1);
        if (prediction != null) {
            throw Markup.unsupported(model, "is the file's second model");
        }
        ModelContext context = enter(path, path.size() - 1).context;
        ModelSurround surround = new ModelSurround(model, context);
        surround.checkTask();
        if (path.size() == 2) {
            prediction = surround.rescaled(readCore(model, null));
            surround.checkFurtherResults();
            if (ModelContext.isClassifier(model)) {
                builder.predictsClass(classes.positive(), classes.negative());
            }
            return;
        }
        surround.checkInnerSchema();
        Segmentation segmentation = (Segmentation) path.get(path.size() - 3);
        ModelSum part = surround.rescaled(readCore(model, segmentation));
        OpenModel ensemble = enter(path, path.size() - 4);
        ensemble.parts.add(part);
        if (EnsembleReader.isChain(segmentation)) {
            surround.publish(part, ensemble.context.fields());
        }
        if (model instanceof TreeModel tree && tree.getNode() == null && !EnsembleReader.isChain(segmentation)) {
            tree.setMiningSchema(null)
                    .setLocalTransformations(null)
                    .setTargets(null)
                    .setOutput(null);
        }
    }

    /** The model at this place of a path. Between it and the model around it stand a Segment and a Segmentation. */
    private OpenModel enter(List<PMMLObject> path, int at) {
        Model model = (Model) path.get(at);
        OpenModel known = open.get(model);
        if (known != null) {
            return known;
        }
        boolean inSegment = at >= 4 && path.get(at - 1) instanceof Segment && path.get(at - 3) instanceof MiningModel;
        if (at != 1 && !inSegment) {
            throw Markup.unsupported(model, "stands in " + Markup.nameOf(path.get(at - 1)));
        }
        ModelContext outer = inSegment ? enter(path, at - 3).context : outermost((PMML) path.get(0), model);
        OpenModel entered = new OpenModel(outer.within(model), new ArrayList<>());
        open.put(model, entered);
        if (ModelContext.isClassifier(model)) {
            new ModelSurround(model, entered.context).learnClasses();
        }
        return entered;
    }

    private ModelContext outermost(PMML root, Model model) {
        Map<String, DataField> dataFields = new HashMap<>();
        Markup.required(root, root.getDataDictionary(), "DataDictionary")
                .getDataFields()
                .forEach(field -> dataFields.put(Markup.required(field, field.getName(), "name"), field));
        Set<String> named = new HashSet<>();
        int targets = 0;
        for (MiningField mining :
                Markup.required(model, model.getMiningSchema(), "MiningSchema").getMiningFields()) {
            if (!named.add(Markup.required(mining, mining.getName(), "name"))) {
                throw Markup.corrupt(mining, "repeats a field");
            }
            DataField data = dataFields.get(mining.getName());
            switch (mining.getUsageType()) {
                case ACTIVE -> {
                    ModelLimit.FEATURES.check(inputs.size() + 1L);
                    inputs.add(new InputField(inputs.size(), Markup.required(mining, data, "DataField"), mining));
                }
                case TARGET, PREDICTED -> {
                    targets++;
                    Stream.ofNullable(data).forEach(this::learnClasses);
                }
                case GROUP, ORDER -> throw Markup.unsupported(mining, "usageType", mining.getUsageType());
                case SUPPLEMENTARY, FREQUENCY_WEIGHT, ANALYSIS_WEIGHT -> {}
            }
        }
        // Some tools list a scorecard's reason codes as targets too.
        if (targets > 1 && !(model instanceof Scorecard)) {
            throw ModelRefusal.wrongCount(targets, "targets");
        }
        return new ModelContext(
                new FieldScope(inputs, root.getTransformationDictionary()), classes, new Tabulator(), builder);
    }

    private void learnClasses(DataField target) {
        classes.learn(target.getValues().stream()
                .filter(value -> value.getProperty() == Value.Property.VALID)
                .map(Value::getValue));
    }

    private ModelSum readCore(Model model, @Nullable Segmentation around) {
        OpenModel ended = Objects.requireNonNull(open.remove(model));
        ModelContext context = ended.context;
        if (model instanceof TreeModel tree) {
            if (around != null && EnsembleReader.isChain(around) && "selectClass".equals(tree.getModelName())) {
                throw new ModelFileException(ModelCode.MODEL_UNSUPPORTED
                        .of("this is CatBoost's PMML of a classifier, which gives only the class and no probability."
                                + " Save the model with model.save_model(\"model.json\", format=\"json\")")
                        .atLine(Markup.lineOf(tree)));
            }
            return new TreeModelReader(tree, context, around != null && EnsembleReader.isVote(around)).read();
        }
        if (model instanceof Scorecard scorecard) {
            ScorecardReasons reasons = new ScorecardReasons(scorecard);
            ModelSum points = new ScorecardReader(scorecard, context).read(reasons);
            builder.declareScorecard(reasons.summary(builder::note));
            return points;
        }
        if (model instanceof RegressionModel regression) {
            return new RegressionReader(regression, context).read();
        }
        if (model instanceof GeneralRegressionModel regression) {
            return new GeneralRegressionReader(regression, context).read();
        }
        MiningModel ensemble = (MiningModel) model;
        ModelSum sum = EnsembleReader.read(ensemble, ended.parts);
        if (around == null && EnsembleReader.isChain(ensemble.getSegmentation())) {
            // A chain's results are those of its last model.
            List<Segment> segments = ensemble.getSegmentation().getSegments();
            new ModelSurround(segments.get(segments.size() - 1).getModel(), context).checkFurtherResults();
        }
        return sum;
    }

    private SourceModel build() {
        if (prediction == null) {
            throw ModelRefusal.notAModel("this PMML holds no model");
        }
        if (inputs.isEmpty() || prediction.terms().isEmpty()) {
            throw ModelRefusal.unsupported("the model is a constant");
        }
        prediction.addTermsTo(builder);
        for (InputField input : inputs) {
            if (input.isRequired()) {
                Calculation zeroIfPresent = values -> values.lacks(input) ? Datum.missing() : new Datum.Known(0);
                builder.add(new Tabulator().tabulate(zeroIfPresent).toTree(builder), 1);
            }
            input.unknownGaps().stream()
                    .findFirst()
                    .ifPresent(text -> builder.note("The file declares " + ModelRefusal.quote(text) + " missing in "
                            + ModelRefusal.quote(input.name())
                            + ". Here it is refused as no number, so leave such a cell empty."));
        }
        List<SourceFeature> features = inputs.stream().map(InputField::feature).toList();
        return builder.build(features, Naming.EXACT, prediction.base(), prediction.link());
    }
}
