package dev.compileml4j.formats.pmml;

import static dev.compileml4j.formats.pmml.ModelParts.isClassifier;

import dev.compileml4j.formats.read.CandidateFile;
import dev.compileml4j.formats.read.ModelFormat;
import dev.compileml4j.formats.source.Link;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceModel.Naming;
import dev.compileml4j.formats.source.SourceTree;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A PMML tree, or a sum or average of trees, which a RegressionModel may rescale and pass through the logit link. */
public final class PmmlImporter {
    /** XML may be UTF-16 too, in either byte order. */
    private static final String XML_START =
            CandidateFile.TEXT_START + "<|\\xff\\xfe(\\s\\x00)*<\\x00|(\\xfe\\xff)?(\\x00\\s)*\\x00<";

    public static final ModelFormat FORMAT =
            new ModelFormat("PMML", file -> file.startsWith(XML_START), PmmlImporter::read);

    private static final Set<String> TREE_MODELS = Set.of("TreeModel", "MiningModel");

    private final ModelBuilder builder = new ModelBuilder(FORMAT.name());
    private final Map<XmlElement, SourceTree> trees = new HashMap<>();

    /** The elements around the last tree, outermost first, each with the derived fields that it brought into scope. */
    private final Deque<Scope> scopes = new ArrayDeque<>();

    private @Nullable ModelFields modelFields;
    private Link link = Link.IDENTITY;
    private double base;

    private record Scope(XmlElement owner, List<XmlElement> derivedFields) {}

    private PmmlImporter() {}

    private static SourceModel read(CandidateFile file) throws IOException {
        PmmlImporter importer = new PmmlImporter();
        return importer.model(XmlReader.read(file.content(), importer::readTree));
    }

    private void readTree(XmlElement tree) {
        tree.allowChildren(Set.of("MiningSchema", "Output", "Targets", "LocalTransformations", "Node"));
        ModelFields fields = enterScopes(tree);
        trees.put(tree, new TreeModelReader(tree, fields).read(builder));
        ModelParts.check(tree);
        // Only what the model around the tree needs is kept.
        tree.children().removeIf(child -> !child.is("Targets") && !child.is("Output"));
        tree.find("Output").filter(output -> !ModelParts.isInChain(tree)).ifPresent(tree.children()::remove);
    }

    /** Brings the derived fields of the tree and the models around it into scope, and drops those of finished ones. */
    private ModelFields enterScopes(XmlElement tree) {
        Deque<XmlElement> path = new ArrayDeque<>();
        for (XmlElement at = tree; at != null; at = at.parent()) {
            if (at.is("PMML") || TREE_MODELS.contains(at.name())) {
                path.push(at);
            }
        }
        List<XmlElement> owners = List.copyOf(path);
        if (modelFields == null) {
            modelFields = new ModelFields(owners.get(0), owners.get(1));
        }
        while (!scopes.isEmpty() && !owners.contains(scopes.getLast().owner)) {
            modelFields.forget(scopes.removeLast().derivedFields);
        }
        for (XmlElement owner : owners.subList(scopes.size(), owners.size())) {
            String container = owner.is("PMML") ? "TransformationDictionary" : "LocalTransformations";
            List<XmlElement> derived = owner.find(container)
                    .map(all -> all.children("DerivedField"))
                    .orElse(List.of());
            scopes.add(new Scope(owner, derived));
            modelFields.define(derived);
        }
        return modelFields;
    }

    private SourceModel model(XmlElement root) {
        List<XmlElement> models = root.children().stream()
                .filter(child -> !child.is("DataDictionary") && !child.is("TransformationDictionary"))
                .toList();
        if (models.size() != 1) {
            throw root.unsupported("holds " + models.size() + " models");
        }
        XmlElement model = models.get(0);
        if (modelFields == null) {
            throw model.unsupported("has no trees");
        }
        if (isClassifier(model)) {
            builder.predictsClass(modelFields.positiveClass());
        }
        add(model, 1, true, modelFields);
        return builder.build(modelFields.features(), Naming.EXACT, base, link);
    }

    /** Adds a model's output, times a weight, to the margin. Only a model that is last may end in a link. */
    private void add(XmlElement model, double weight, boolean isLast, ModelFields fields) {
        if (!TREE_MODELS.contains(model.name())) {
            throw model.unsupported("is not a tree model");
        }
        Rescaling target = ModelParts.rescaling(model);
        base += weight * target.constant();
        double scaled = weight * target.factor();
        SourceTree tree = trees.get(model);
        if (tree != null) {
            builder.add(tree, scaled);
            return;
        }
        model.allowChildren(Set.of("MiningSchema", "Output", "Targets", "LocalTransformations", "Segmentation"));
        ModelParts.check(model);
        XmlElement segmentation = model.child("Segmentation");
        segmentation.allowChildren(Set.of("Segment"));
        segmentation.oneOf("missingPredictionTreatment", "continue", "returnMissing");
        if (segmentation.get("multipleModelMethod").equals("modelChain")) {
            addChain(model, scaled, isLast && target.equals(Rescaling.NONE), fields);
        } else {
            addEnsemble(model, scaled, fields);
        }
    }

    private void addEnsemble(XmlElement model, double weight, ModelFields fields) {
        XmlElement segmentation = model.child("Segmentation");
        String method = isClassifier(model)
                ? segmentation.oneOf("multipleModelMethod", "average", "weightedAverage")
                : segmentation.oneOf("multipleModelMethod", "sum", "weightedSum", "average", "weightedAverage");
        List<XmlElement> segments = segmentation.children();
        double[] shares = segments.stream()
                .mapToDouble(segment -> method.startsWith("weighted") ? segment.number("weight", 1) : 1)
                .toArray();
        boolean averaged = method.equals("average") || method.equals("weightedAverage");
        // Added in order: a stream's own sum corrects its rounding, and would give other bits.
        double total = Arrays.stream(shares).reduce(0, Double::sum);
        for (int i = 0; i < shares.length; i++) {
            XmlElement part = modelOf(segments.get(i));
            if (isClassifier(part) != isClassifier(model)) {
                throw part.unsupportedValue("functionName");
            }
            add(part, weight * shares[i] / (averaged ? total : 1), false, fields);
        }
    }

    private void addChain(XmlElement model, double weight, boolean isLast, ModelFields fields) {
        List<XmlElement> segments = model.child("Segmentation").children();
        if (segments.size() != 2 || !modelOf(segments.get(1)).is("RegressionModel")) {
            throw model.unsupported("is a chain other than trees followed by one RegressionModel");
        }
        XmlElement ensemble = modelOf(segments.get(0));
        XmlElement regression = modelOf(segments.get(1));
        if (isClassifier(ensemble) || isClassifier(regression) != isClassifier(model)) {
            throw model.unsupported("chains models of the wrong functionName");
        }
        FinalRegression last = FinalRegression.read(regression, ensemble, fields);
        if (last.link() != Link.IDENTITY) {
            if (!isLast) {
                throw regression.unsupported("gives a probability that is then rescaled or combined with others");
            }
            link = last.link();
        }
        base += weight * last.line().constant();
        add(ensemble, weight * last.line().factor(), false, fields);
    }

    private static XmlElement modelOf(XmlElement segment) {
        XmlElement predicate = PredicateReader.of(segment);
        if (!predicate.is("True")) {
            throw segment.unsupported("applies to only some rows");
        }
        if (segment.children().size() != 2 || !segment.children().get(0).equals(predicate)) {
            throw segment.unsupported("holds something other than a predicate and then one model");
        }
        return segment.children().get(1);
    }
}
