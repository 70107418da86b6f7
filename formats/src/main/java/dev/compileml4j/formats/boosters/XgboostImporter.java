package dev.compileml4j.formats.boosters;

import dev.compileml4j.formats.document.Document;
import dev.compileml4j.formats.document.Value;
import dev.compileml4j.formats.source.Link;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.Node;
import dev.compileml4j.formats.source.NumberList;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceTree;
import dev.compileml4j.formats.source.Split;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.stats.logistic.Logistic;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** XGBoost's saved model, in JSON or UBJSON. */
final class XgboostImporter {
    private final ModelBuilder builder;
    private final Value learner;

    /** Major and minor version, as 107 for 1.7. */
    private final int version;

    private XgboostImporter(Document document, Value root) {
        builder = new ModelBuilder(document.binary() ? "XGBoost UBJSON" : "XGBoost JSON");
        learner = root.get("learner");
        NumberList parts = root.get("version").numbers();
        version = parts.integer(0) * 100 + parts.integer(1);
    }

    static SourceModel read(Document document, Value root) throws IOException {
        return new XgboostImporter(document, root).read(document);
    }

    private SourceModel read(Document document) throws IOException {
        Value parameters = learner.get("learner_model_param");
        requireOne(parameters, "num_class", "classes");
        requireOne(parameters, "num_target", "targets");
        Link link = link(learner.get("objective").get("name").text());
        Value booster = learner.get("gradient_booster");
        String kind = booster.get("name").text();
        Value model = switch (kind) {
            case "gbtree" -> booster.get("model");
            case "dart" -> booster.get("gbtree").get("model");
            default ->
                throw ModelRefusal.unsupported("the booster " + ModelRefusal.quote(kind) + " is a model without trees");
        };
        Value trees = model.get("trees");
        if (trees.count() != model.get("gbtree_model_param").get("num_trees").integer()) {
            throw trees.isNot("as long as num_trees says");
        }
        Optional<NumberList> dartWeights = (kind.equals("dart")
                        ? Optional.of(booster.get("weight_drop"))
                        : model.find("weight_drop"))
                .map(weights -> weights.numbers().ofSize(trees.count()));
        long used = treesInUse(model, trees.count());
        document.forEachTree(trees, (tree, index) -> {
            if (index < used) {
                builder.add(
                        tree(tree),
                        dartWeights.map(w -> (float) w.number(index)).orElse(1f));
            }
        });
        XgboostFeatures features = new XgboostFeatures(learner, model);
        double baseScore = baseScore(parameters.get("base_score"));
        return builder.build(
                features.list(), features.naming(), link == Link.LOGIT ? Logistic.logOdds(baseScore) : baseScore, link);
    }

    private static void requireOne(Value parameters, String key, String things) {
        int count = parameters.find(key).map(Value::integer).orElse(1);
        if (count > 1) {
            throw ModelRefusal.wrongTask("the model has " + count + " " + things);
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
                    "reg:quantileerror" -> Link.IDENTITY;
            default -> throw Objectives.refusal(objective);
        };
    }

    private void requireVersion(int least, String feature) {
        if (version < least) {
            throw ModelRefusal.unsupported(
                    "the model uses " + feature + " as XGBoost defined it before " + least / 100 + "." + least % 100);
        }
    }

    /** As the scikit-learn interface does, this leaves out the trees grown after the best iteration. */
    private long treesInUse(Value model, int count) {
        Optional<Value> best = learner.find("attributes").flatMap(attributes -> attributes.find("best_iteration"));
        if (best.isEmpty()) {
            return count;
        }
        Value perRound = model.get("gbtree_model_param").members().get("num_parallel_tree");
        if (perRound == null && best.get().integer() + 1 != count) {
            throw ModelRefusal.unsupported(
                    "the model has a best_iteration, but this old file does not say how many trees"
                            + " make an iteration");
        }
        long used = (best.get().integer() + 1L) * (perRound == null ? 1 : perRound.integer());
        if (used < count) {
            builder.note("Training stopped early, so the first " + used + " of " + count + " trees are used, as"
                    + " XGBClassifier does; Booster.predict uses them all unless given an iteration_range.");
        }
        return used;
    }

    private static double baseScore(Value score) {
        try {
            return Float.parseFloat(score.text().replaceAll("^\\[|]$", ""));
        } catch (NumberFormatException e) {
            throw score.isNot("one number");
        }
    }

    private SourceTree tree(Value tree) {
        int nodes = tree.get("tree_param").get("num_nodes").integer();
        requireOne(tree.get("tree_param"), "size_leaf_vector", "outputs in each leaf");
        NumberList left = tree.get("left_children").numbers().ofSize(nodes);
        NumberList right = tree.get("right_children").numbers().ofSize(nodes);
        NumberList feature = tree.get("split_indices").numbers().ofSize(nodes);
        NumberList condition = tree.get("split_conditions").numbers().ofSize(nodes);
        NumberList defaultLeft = tree.get("default_left").numbers().ofSize(nodes);
        Optional<NumberList> type = tree.find("split_type").map(Value::numbers);
        Map<Integer, ValueSet> goingRight = categorySets(tree);
        return builder.tree(0, at -> {
            float number = (float) condition.number(at);
            if (left.integer(at) == -1) {
                return new Node.Leaf<>(number);
            }
            ValueSet categories = goingRight.get(at);
            if (type.isPresent() && type.get().flag(at) != (categories != null)) {
                throw tree.get("split_type").isNot("in step with categories_nodes");
            }
            ValueSet values = categories == null ? ValueSet.below(number) : categories.complement();
            return new Node.Branch<>(
                    new Split(feature.integer(at), values, defaultLeft.flag(at)), left.integer(at), right.integer(at));
        });
    }

    private Map<Integer, ValueSet> categorySets(Value tree) {
        Map<Integer, ValueSet> sets = new HashMap<>();
        if (tree.has("categories_nodes")) {
            NumberList nodes = tree.get("categories_nodes").numbers();
            NumberList starts = tree.get("categories_segments").numbers();
            NumberList sizes = tree.get("categories_sizes").numbers();
            NumberList codes = tree.get("categories").numbers();
            for (int i = 0, next = 0; i < nodes.size(); next += sizes.integer(i++)) {
                requireVersion(107, "category splits");
                if (starts.integer(i) != next) {
                    throw tree.get("categories_segments").isNot("in step with categories_sizes");
                }
                sets.put(nodes.integer(i), ValueSet.codes(codes.slice(next, sizes.integer(i))));
            }
        }
        return sets;
    }
}
