package dev.compileml4j.formats.onnx;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.compileml4j.formats.read.CandidateFile;
import dev.compileml4j.formats.read.ModelFormat;
import dev.compileml4j.formats.read.NumberList;
import dev.compileml4j.formats.source.Link;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceModel.Naming;
import dev.compileml4j.formats.source.SourceTree;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** An ONNX model made of one tree ensemble. Where the standard is silent, this does what ONNX Runtime does. */
public final class OnnxImporter {
    /** A file's first field is the IR version, a small number. */
    public static final ModelFormat FORMAT =
            new ModelFormat("ONNX", file -> file.startsWith("\\x08[\\x01-\\x7f]"), OnnxImporter::read);

    // In the order in which the TreeEnsemble operator numbers them.
    private static final List<String> AGGREGATES = List.of("AVERAGE", "SUM", "MIN", "MAX");
    private static final List<String> TRANSFORMS = List.of("NONE", "SOFTMAX", "LOGISTIC", "SOFTMAX_ZERO", "PROBIT");

    private static final Pattern KNOWN_ATTRIBUTE =
            Pattern.compile("aggregate_function|base_values|n_targets|post_transform|tree_roots|membership_values"
                    + "|classlabels_(strings|int64s)|(class|target)_(ids|nodeids|treeids|weights)|leaf_(targetids|weights)"
                    + "|nodes_((true|false)(nodeids|leafs)|featureids|hitrates|missing_value_tracks_true|modes|nodeids"
                    + "|treeids|values|splits)");

    private final ModelBuilder builder = new ModelBuilder(FORMAT.name());
    private final OnnxOperator ensemble;
    private final List<SourceFeature> features;
    private final Naming naming;
    private final double outputFactor;

    private OnnxImporter(OnnxGraph graph) {
        ensemble = graph.ensemble();
        outputFactor = graph.outputFactor(ensemble);
        features = graph.features(ensemble);
        naming = graph.naming();
        for (String name : ensemble.attributeNames()) {
            if (!KNOWN_ATTRIBUTE.matcher(name).matches()) {
                throw ModelRefusal.unsupported("the ensemble has the attribute " + ModelRefusal.quote(name));
            }
        }
    }

    private static SourceModel read(CandidateFile file) throws IOException {
        try {
            return new OnnxImporter(new OnnxGraph(new ProtobufReader(file.content(), file.size()))).model();
        } catch (InvalidProtocolBufferException e) {
            throw new EOFException(e.getMessage());
        }
    }

    private SourceModel model() {
        return switch (ensemble.type()) {
            case "TreeEnsembleClassifier" -> classifier();
            case "TreeEnsembleRegressor" -> regressor();
            default -> generalEnsemble();
        };
    }

    private SourceModel regressor() {
        requireOneTarget();
        String transform = ensemble.text("post_transform", "NONE");
        requirePlainOutput(transform);
        List<SourceTree> trees = new ListedTrees(ensemble).read(ensemble, "target", 0, builder);
        return build(trees, ensemble.text("aggregate_function", "SUM"), base(), Link.IDENTITY);
    }

    private SourceModel generalEnsemble() {
        requireOneTarget();
        requirePlainOutput(numbered(TRANSFORMS, ensemble.integer("post_transform", 0)));
        String aggregate = numbered(AGGREGATES, ensemble.integer("aggregate_function", 1));
        return build(new RootedTrees(ensemble).read(builder), aggregate, base(), Link.IDENTITY);
    }

    private static String numbered(List<String> names, int number) {
        return number >= 0 && number < names.size() ? names.get(number) : String.valueOf(number);
    }

    private void requireOneTarget() {
        if (ensemble.integer("n_targets", 1) != 1) {
            throw ModelRefusal.wrongCount(ensemble.integer("n_targets", 1), "targets");
        }
    }

    // ONNX Runtime ignores most transforms of a single target, and the standard does not.
    private static void requirePlainOutput(String transform) {
        if (!transform.equals("NONE")) {
            throw ModelRefusal.unsupported("the ensemble's post_transform is " + ModelRefusal.quote(transform));
        }
    }

    /** Most converters give only the second class's score, under class id 0. The rest give both classes' scores. */
    private SourceModel classifier() {
        builder.predictsClass(className(1), className(0));
        NumberList weights = ensemble.numbers("class_weights");
        boolean bothClasses = ensemble.numbers("class_ids").integers().anyMatch(id -> id != 0);
        String transform = ensemble.text("post_transform", "NONE");
        boolean logistic = transform.equals("LOGISTIC");
        if (!logistic) {
            requirePlainOutput(transform);
        }
        if (outputFactor != 1) {
            throw ModelRefusal.unsupported("the graph rescales the classifier's probabilities");
        }
        NumberList bases = ensemble.numbers("base_values");
        boolean baseForEach = bothClasses && bases.size() == 2 && bases.number(0) == -bases.number(1);
        if (bases.size() > (bothClasses ? 0 : 1) && !baseForEach) {
            throw ModelRefusal.unsupported(
                    "the classifier has a base value for each class, and runtimes differ on their use");
        }
        if (baseForEach && bases.number(1) != 0) {
            builder.note("The file has a base value for each class, as CatBoost writes them. It is read as the ONNX"
                    + " standard and CatBoost mean it. ONNX Runtime gives other probabilities for such a file");
        }
        if (logistic && !bothClasses && weights.stream().noneMatch(weight -> weight < 0)) {
            throw ModelRefusal.unsupported(
                    "the classifier has no negative leaf, so ONNX Runtime skips its LOGISTIC step");
        }
        List<SourceTree> trees = new ListedTrees(ensemble).read(ensemble, "class", bothClasses ? 1 : 0, builder);
        return build(trees, "SUM", baseForEach ? bases.number(1) : base(), logistic ? Link.LOGIT : Link.IDENTITY);
    }

    private String className(int index) {
        List<String> texts = ensemble.texts("classlabels_strings");
        NumberList numbers = ensemble.numbers("classlabels_int64s");
        int classes = texts.size() + numbers.size();
        if (classes != 2) {
            throw ModelRefusal.wrongCount(classes, "classes");
        }
        return texts.size() == 2 ? texts.get(index) : String.valueOf((long) numbers.number(index));
    }

    private double base() {
        NumberList bases = ensemble.numbers("base_values");
        return bases.size() == 0 ? 0 : bases.ofSize(1).number(0);
    }

    private SourceModel build(List<SourceTree> trees, String aggregate, double base, Link link) {
        if (!aggregate.equals("SUM") && !aggregate.equals("AVERAGE")) {
            throw ModelRefusal.unsupported("the ensemble's aggregate_function is " + ModelRefusal.quote(aggregate));
        }
        trees.forEach(tree -> builder.add(tree, aggregate.equals("SUM") ? outputFactor : outputFactor / trees.size()));
        return builder.build(features, naming, base * outputFactor, link);
    }
}
