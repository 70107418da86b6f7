package dev.compileml4j.formats.boosters;

import dev.compileml4j.formats.document.Document;
import dev.compileml4j.formats.document.Value;
import dev.compileml4j.formats.source.Link;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.Node;
import dev.compileml4j.formats.source.NumberList;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceModel.Naming;
import dev.compileml4j.formats.source.SourceTree;
import dev.compileml4j.formats.source.Split;
import dev.compileml4j.formats.source.ValueSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** CatBoost's JSON export, with oblivious or nested trees on numeric features. */
final class CatBoostImporter {
    private static final int MAX_OBLIVIOUS_DEPTH = 30;

    private final ModelBuilder builder = new ModelBuilder("CatBoost JSON");
    private final List<Value> floatFeatures;

    /** A node of a nested tree. Its {@link Value} would not do, since hashing one walks all that lies below it. */
    private interface Place extends Supplier<Node<Place>> {}

    private CatBoostImporter(Value featuresInfo) {
        for (String kind : List.of("categorical", "text", "embedding")) {
            if (featuresInfo.has(kind + "_features")
                    && !featuresInfo.get(kind + "_features").elements().isEmpty()) {
                String use = featuresInfo.has("ctrs") ? "target statistics" : "hashes or other encodings";
                throw ModelRefusal.unsupported("the model splits on " + use + " of its " + kind + " features");
            }
        }
        floatFeatures = featuresInfo.get("float_features").elements();
        ModelLimit.FEATURES.check(floatFeatures.size());
    }

    static SourceModel read(Document document, Value root) throws IOException {
        return new CatBoostImporter(root.get("features_info")).model(document, root);
    }

    private SourceModel model(Document document, Value root) throws IOException {
        Link link = link(root.get("model_info"));
        NumberList scaleAndBias = scaleAndBias(root.get("scale_and_bias"));
        boolean oblivious = root.has("oblivious_trees");
        document.forEachTree(
                root.get(oblivious ? "oblivious_trees" : "trees"),
                (tree, index) -> builder.add(oblivious ? oblivious(tree) : nested(tree), scaleAndBias.number(0)));
        List<SourceFeature> features = new ArrayList<>();
        boolean named = false;
        for (Value feature : floatFeatures) {
            int index = features.size();
            if (feature.get("feature_index").integer() != index) {
                throw feature.isNot("in the order of its feature_index");
            }
            String name = feature.find("feature_id").map(Value::text).orElse("");
            named |= !name.isEmpty() && !name.equals(String.valueOf(index));
            features.add(SourceFeature.number(name.isEmpty() ? String.valueOf(index) : name, true));
        }
        return builder.build(features, named ? Naming.EXACT : Naming.POSITIONAL, scaleAndBias.number(1), link);
    }

    private Link link(Value info) {
        String loss = info.find("params")
                .filter(Value.Members.class::isInstance)
                .flatMap(params -> params.find("loss_function"))
                .map(function -> function.get("type").text())
                .orElseThrow(
                        () -> ModelRefusal.unsupported("the file does not record its loss function and so its link"));
        return switch (loss) {
            case "Logloss", "CrossEntropy" -> {
                noteClass(info.find("class_params").flatMap(classes -> classes.find("class_names")));
                yield Link.LOGIT;
            }
            case "RMSE", "MAE", "MAPE", "Quantile", "Expectile", "Huber", "Lq", "LogCosh" -> Link.IDENTITY;
            default -> throw Objectives.refusal(loss);
        };
    }

    private void noteClass(Optional<Value> names) {
        if (names.orElse(null) instanceof Value.Elements classes
                && classes.elements().size() == 2
                && classes.elements().get(1) instanceof Value.Text second) {
            builder.predictsClass(second.text());
        }
    }

    /** The bias is a number in older files, and a list with one for each output in newer ones. */
    private static NumberList scaleAndBias(Value pair) {
        if (pair instanceof Value.Numbers || pair.elements().size() != 2) {
            return pair.numbers().ofSize(2);
        }
        NumberList bias = pair.elements().get(1).numbers();
        if (bias.size() > 1) {
            throw ModelRefusal.wrongTask("the model has " + bias.size() + " outputs");
        }
        NumberList flat = new NumberList(pair.path());
        flat.add(pair.elements().get(0).number());
        flat.add(bias.size() == 0 ? 0 : bias.number(0));
        return flat;
    }

    /** Places are numbered as in a heap, and the last split is at the root, so a leaf's low bits are its index. */
    private SourceTree oblivious(Value tree) {
        Value listed = tree.get("splits");
        List<Split> splits = listed instanceof Value.Null
                ? List.of()
                : listed.elements().stream().map(this::split).toList();
        int leafCount = 1 << Math.min(splits.size(), MAX_OBLIVIOUS_DEPTH);
        NumberList leaves = tree.get("leaf_values").numbers().ofSize(leafCount);
        return builder.tree(1, at -> {
            if (at >= leafCount) {
                return new Node.Leaf<>(leaves.number(at - leafCount));
            }
            int level = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(at);
            return new Node.Branch<>(splits.get(splits.size() - 1 - level), 2 * at, 2 * at + 1);
        });
    }

    private SourceTree nested(Value tree) {
        return builder.<Place>tree(() -> node(tree), Place::get);
    }

    private Node<Place> node(Value at) {
        return at.has("split")
                ? new Node.Branch<>(split(at.get("split")), () -> node(at.get("left")), () -> node(at.get("right")))
                : new Node.Leaf<>(at.get("value").number());
    }

    private Split split(Value split) {
        String type = split.get("split_type").text();
        if (!type.equals("FloatFeature")) {
            throw ModelRefusal.unsupported("the model has a split of type " + ModelRefusal.quote(type));
        }
        int feature = split.get("float_feature_index").integer();
        if (feature < 0 || feature >= floatFeatures.size()) {
            throw split.get("float_feature_index").isNot("one of the model's features");
        }
        boolean missingIsHigh =
                floatFeatures.get(feature).get("nan_value_treatment").text().equals("AsTrue");
        return new Split(feature, ValueSet.atMost((float) split.get("border").number()), !missingIsHigh);
    }
}
