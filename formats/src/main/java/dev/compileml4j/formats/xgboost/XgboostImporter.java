package dev.compileml4j.formats.xgboost;

import static dev.compileml4j.formats.read.JsonModel.numbers;
import static dev.compileml4j.formats.read.JsonModel.wholeNumber;

import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.read.JsonModel;
import dev.compileml4j.formats.read.ModelFormat;
import dev.compileml4j.formats.read.NumberList;
import dev.compileml4j.formats.source.Link;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceNode;
import dev.compileml4j.formats.source.SourceTree;
import dev.compileml4j.formats.source.Split;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.runtime.json.JsonField;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** XGBoost's saved model, in JSON or UBJSON. */
public final class XgboostImporter {
    /** A snapshot of a training run, which has a Config, is not a saved model. */
    public static final ModelFormat FORMAT = new ModelFormat(
            "XGBoost JSON or UBJSON",
            file -> file.hasMember("learner") && !file.hasMember("Config"),
            file -> new XgboostImporter(file.json().orElseThrow()).model(file.reading()));

    private static final int CLAMPS_BASE_SCORE = 302;
    private static final int SAVES_LABELS_WHOLE = 304;
    private static final float LEAST_BASE_SCORE = 1e-6f;

    private final JsonModel json;
    private final ModelBuilder builder;
    private final JsonField learner;

    /** Major and minor version, as 107 for 1.7. */
    private final int version;

    private XgboostImporter(JsonModel json) {
        this.json = json;
        builder = new ModelBuilder(json.isBinary() ? "XGBoost UBJSON" : "XGBoost JSON");
        learner = json.outline().get("learner");
        NumberList parts = numbers(json.outline().get("version"));
        version = parts.integer(0) * 100 + parts.integer(1);
    }

    private SourceModel model(ModelReading reading) throws IOException {
        JsonField parameters = learner.get("learner_model_param");
        String objective = learner.get("objective").get("name").text();
        int classes = parameters.find("num_class").map(JsonModel::wholeNumber).orElse(1);
        // A softmax of two classes is the logistic function of their difference.
        boolean softmax = classes == 2 && objective.startsWith("multi:");
        if (classes > 1 && !softmax) {
            throw ModelRefusal.wrongCount(classes, "classes");
        }
        requireOne(parameters, "num_target", "targets");
        Link link = softmax ? Link.LOGIT : link(objective);
        JsonField booster = learner.get("gradient_booster");
        String kind = booster.get("name").text();
        JsonField model = switch (kind) {
            case "gbtree" -> booster.get("model");
            case "dart" -> booster.get("gbtree").get("model");
            default ->
                throw ModelRefusal.unsupported("the booster " + ModelRefusal.quote(kind) + " is a model without trees");
        };
        JsonField trees = model.get("trees");
        int count = trees.items().size();
        if (count != wholeNumber(model.get("gbtree_model_param").get("num_trees"))) {
            throw trees.expected("as long as num_trees says");
        }
        Optional<JsonField> drops =
                kind.equals("dart") ? Optional.of(booster.get("weight_drop")) : model.find("weight_drop");
        Optional<NumberList> dartWeights = drops.map(weights -> numbers(weights).ofSize(count));
        long used = treesInUse(model, count, softmax ? 2 : 1);
        Optional<NumberList> classOfTree =
                softmax ? Optional.of(numbers(model.get("tree_info")).ofSize(count)) : Optional.empty();
        json.forEachTree(trees, (tree, index) -> {
            if (index < used) {
                int sign = classOfTree.filter(of -> !of.flag(index)).isPresent() ? -1 : 1;
                builder.add(
                        tree(tree),
                        sign * dartWeights.map(w -> (float) w.number(index)).orElse(1f));
            }
        });
        XgboostFeatures features = new XgboostFeatures(learner, model);
        float[] scores = baseScores(parameters.get("base_score"), softmax ? 2 : 1);
        double base =
                softmax ? scores[scores.length - 1] - scores[0] : link == Link.LOGIT ? logOdds(scores[0]) : scores[0];
        ScikitLearnAttribute wrapper = ScikitLearnAttribute.of(learner);
        if (wrapper.classes().size() == 2 && link.marginIsLogOdds()) {
            builder.predictsClass(wrapper.classes().get(1), wrapper.classes().get(0));
        }
        OptionalDouble missing = wrapper.missing();
        if (missing.isEmpty()) {
            builder.missingValueIsUnknown();
        }
        SourceModel saved =
                builder.build(features.list(builder, version < SAVES_LABELS_WHOLE), features.naming(), base, link);
        if (missing.isEmpty() || reading.missingValue().isPresent()) {
            return saved;
        }
        ValueSet gap = ValueSet.of((float) missing.getAsDouble());
        return saved.treatingAsMissing(feature -> gap);
    }

    /** In floats, as XGBoost has it, since that shows near 1. From 3.2 it keeps the probability away from 0 and 1. */
    private double logOdds(float probability) {
        float kept = version >= CLAMPS_BASE_SCORE
                ? Math.min(Math.max(probability, LEAST_BASE_SCORE), 1 - LEAST_BASE_SCORE)
                : probability;
        return (float) -StrictMath.log(1 / kept - 1);
    }

    private static void requireOne(JsonField parameters, String key, String things) {
        int count = parameters.find(key).map(JsonModel::wholeNumber).orElse(1);
        if (count > 1) {
            throw ModelRefusal.wrongCount(count, things);
        }
    }

    private Link link(String objective) {
        return switch (objective) {
            case "binary:logistic", "reg:logistic" -> Link.LOGIT;
            case "binary:logitraw" -> {
                requireVersion(104, "binary:logitraw");
                yield Link.RAW_LOG_ODDS;
            }
            case "reg:squarederror",
                    "reg:linear",
                    "reg:squaredlogerror",
                    "reg:absoluteerror",
                    "reg:pseudohubererror",
                    "reg:expectileerror",
                    "reg:quantileerror" -> Link.IDENTITY;
            default -> throw ModelRefusal.wrongObjective(objective);
        };
    }

    private void requireVersion(int least, String feature) {
        if (version < least) {
            throw ModelRefusal.unsupported(
                    "the model uses " + feature + " as XGBoost defined it before " + least / 100 + "." + least % 100);
        }
    }

    /** As the scikit-learn interface does, this leaves out the trees grown after the best iteration. */
    private long treesInUse(JsonField model, int count, int classes) {
        Optional<JsonField> best = learner.find("attributes").flatMap(attributes -> attributes.find("best_iteration"));
        if (best.isEmpty()) {
            return count;
        }
        Optional<JsonField> perRound = model.get("gbtree_model_param").find("num_parallel_tree");
        // Before 1.6 the file has no num_parallel_tree, but Python saved the product.
        Optional<JsonField> limit = learner.get("attributes").find("best_ntree_limit");
        long rounds = wholeNumber(best.get()) + 1L;
        if (perRound.isEmpty() && limit.isEmpty() && rounds * classes != count) {
            throw ModelRefusal.unsupported(
                    "the model has a best_iteration, but this old file does not say how many trees"
                            + " make an iteration");
        }
        long used = classes
                * perRound.map(trees -> rounds * wholeNumber(trees))
                        .or(() -> limit.map(trees -> (long) wholeNumber(trees)))
                        .orElse(rounds);
        if (used < count) {
            builder.note("Training stopped early, so the first " + used + " of " + count + " trees are used, as"
                    + " XGBClassifier does; Booster.predict uses them all unless given an iteration_range.");
        }
        return used;
    }

    /** One for all classes or, from 3.1, one for each. */
    private static float[] baseScores(JsonField score, int classes) {
        String[] written = score.text().replaceAll("^\\[|]$", "").split(",", classes);
        try {
            float[] scores = new float[written.length];
            for (int at = 0; at < scores.length; at++) {
                scores[at] = Float.parseFloat(written[at]);
            }
            return scores;
        } catch (NumberFormatException e) {
            throw score.expected("one number");
        }
    }

    private SourceTree tree(JsonField tree) {
        int nodes = wholeNumber(tree.get("tree_param").get("num_nodes"));
        requireOne(tree.get("tree_param"), "size_leaf_vector", "outputs in each leaf");
        NumberList left = numbers(tree.get("left_children")).ofSize(nodes);
        NumberList right = numbers(tree.get("right_children")).ofSize(nodes);
        NumberList feature = numbers(tree.get("split_indices")).ofSize(nodes);
        NumberList condition = numbers(tree.get("split_conditions")).ofSize(nodes);
        NumberList defaultLeft = numbers(tree.get("default_left")).ofSize(nodes);
        Optional<NumberList> type = tree.find("split_type").map(JsonModel::numbers);
        Map<Integer, ValueSet> goingRight = categorySets(tree);
        return builder.tree(0, at -> {
            // The file has the shortest digits of a float, which as a double are another number.
            float number = (float) condition.number(at);
            if (left.integer(at) == -1) {
                return new SourceNode.Leaf<>(number);
            }
            ValueSet categories = goingRight.get(at);
            if (type.isPresent() && type.get().flag(at) != (categories != null)) {
                throw tree.get("split_type").expected("in step with categories_nodes");
            }
            ValueSet values = categories == null ? ValueSet.below(number) : categories.complement();
            return new SourceNode.Branch<>(
                    new Split(feature.integer(at), values, defaultLeft.flag(at)), left.integer(at), right.integer(at));
        });
    }

    private Map<Integer, ValueSet> categorySets(JsonField tree) {
        Map<Integer, ValueSet> sets = new HashMap<>();
        if (tree.has("categories_nodes")) {
            NumberList nodes = numbers(tree.get("categories_nodes"));
            NumberList starts = numbers(tree.get("categories_segments"));
            NumberList sizes = numbers(tree.get("categories_sizes"));
            NumberList codes = numbers(tree.get("categories"));
            for (int i = 0, next = 0; i < nodes.size(); next += sizes.integer(i++)) {
                requireVersion(107, "category splits");
                if (starts.integer(i) != next) {
                    throw tree.get("categories_segments").expected("in step with categories_sizes");
                }
                sets.put(nodes.integer(i), ValueSet.codes(codes.slice(next, sizes.integer(i))));
            }
        }
        return sets;
    }
}
