package dev.compileml4j.formats.catboost;

import static dev.compileml4j.formats.read.JsonModel.numbers;
import static dev.compileml4j.formats.read.JsonModel.wholeNumber;

import dev.compileml4j.formats.read.JsonModel;
import dev.compileml4j.formats.read.ModelFormat;
import dev.compileml4j.formats.read.NumberList;
import dev.compileml4j.formats.source.Link;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceModel.Naming;
import dev.compileml4j.formats.source.SourceNode;
import dev.compileml4j.formats.source.SourceTree;
import dev.compileml4j.formats.source.Split;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** CatBoost's JSON export, with oblivious or nested trees on numeric features. */
public final class CatBoostImporter {
    public static final ModelFormat FORMAT = new ModelFormat(
            "CatBoost JSON",
            file -> file.hasMember("features_info"),
            file -> new CatBoostImporter(file.json().orElseThrow()).model());

    private static final int MAX_OBLIVIOUS_DEPTH = 30;

    private final ModelBuilder builder = new ModelBuilder(FORMAT.name());
    private final JsonModel json;
    private final List<JsonField> floatFeatures;

    private CatBoostImporter(JsonModel json) {
        this.json = json;
        JsonField featuresInfo = json.outline().get("features_info");
        for (String kind : List.of("categorical", "text", "embedding")) {
            if (featuresInfo.has(kind + "_features")
                    && !featuresInfo.get(kind + "_features").items().isEmpty()) {
                String use = featuresInfo.has("ctrs") ? "target statistics" : "hashes or other encodings";
                throw ModelRefusal.unsupported("the model splits on " + use + " of its " + kind + " features");
            }
        }
        floatFeatures = featuresInfo.get("float_features").items();
        ModelLimit.FEATURES.check(floatFeatures.size());
    }

    private SourceModel model() throws IOException {
        JsonField root = json.outline();
        Link link = link(root.get("model_info"));
        NumberList scaleAndBias = scaleAndBias(root.get("scale_and_bias"));
        boolean oblivious = root.has("oblivious_trees");
        json.forEachTree(
                root.get(oblivious ? "oblivious_trees" : "trees"),
                (tree, index) -> builder.add(
                        oblivious ? oblivious(tree) : builder.tree(tree, this::nestedNode), scaleAndBias.number(0)));
        List<SourceFeature> features = new ArrayList<>();
        boolean named = false;
        for (JsonField feature : floatFeatures) {
            int index = features.size();
            if (wholeNumber(feature.get("feature_index")) != index) {
                throw feature.expected("in the order of its feature_index");
            }
            String name = feature.find("feature_id").map(JsonField::text).orElse("");
            named |= !name.isEmpty() && !name.equals(String.valueOf(index));
            features.add(SourceFeature.number(name.isEmpty() ? String.valueOf(index) : name, true));
        }
        return builder.build(features, named ? Naming.EXACT : Naming.POSITIONAL, scaleAndBias.number(1), link);
    }

    private Link link(JsonField info) {
        String loss = info.find("params")
                .filter(params -> params.value() instanceof Json.Obj)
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
            default -> throw ModelRefusal.wrongObjective(loss);
        };
    }

    private void noteClass(Optional<JsonField> names) {
        if (names.map(JsonField::value).orElse(Json.NULL) instanceof Json.Array classes
                && classes.items().size() == 2
                && classes.items().get(1) instanceof Json.Text second) {
            builder.predictsClass(second.value());
        }
    }

    /** The bias is a number in older files, and a list with one for each output in newer ones. */
    private static NumberList scaleAndBias(JsonField pair) {
        if (pair.items().size() != 2 || pair.items().get(1).value() instanceof Json.Real) {
            return numbers(pair).ofSize(2);
        }
        NumberList bias = numbers(pair.items().get(1));
        if (bias.size() > 1) {
            throw ModelRefusal.wrongCount(bias.size(), "outputs");
        }
        NumberList flat = new NumberList(pair.path());
        flat.add(pair.items().get(0).anyNumber());
        flat.add(bias.size() == 0 ? 0 : bias.number(0));
        return flat;
    }

    /** Places are numbered as in a heap, and the last split is at the root, so a leaf's low bits are its index. */
    private SourceTree oblivious(JsonField tree) {
        JsonField listed = tree.get("splits");
        List<Split> splits = listed.value() instanceof Json.Null
                ? List.of()
                : listed.items().stream().map(this::split).toList();
        int leafCount = 1 << Math.min(splits.size(), MAX_OBLIVIOUS_DEPTH);
        NumberList leaves = numbers(tree.get("leaf_values")).ofSize(leafCount);
        return builder.tree(1, at -> {
            if (at >= leafCount) {
                return new SourceNode.Leaf<>(leaves.number(at - leafCount));
            }
            int level = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(at);
            return new SourceNode.Branch<>(splits.get(splits.size() - 1 - level), 2 * at, 2 * at + 1);
        });
    }

    private SourceNode<JsonField> nestedNode(JsonField at) {
        return at.has("split")
                ? new SourceNode.Branch<>(split(at.get("split")), at.get("left"), at.get("right"))
                : new SourceNode.Leaf<>(at.get("value").anyNumber());
    }

    private Split split(JsonField split) {
        String type = split.get("split_type").text();
        if (!type.equals("FloatFeature")) {
            throw ModelRefusal.unsupported("the model has a split of type " + ModelRefusal.quote(type));
        }
        int feature = wholeNumber(split.get("float_feature_index"));
        if (feature < 0 || feature >= floatFeatures.size()) {
            throw split.get("float_feature_index").expected("one of the model's features");
        }
        boolean missingIsHigh =
                floatFeatures.get(feature).get("nan_value_treatment").text().equals("AsTrue");
        return new Split(feature, ValueSet.atMost((float) split.get("border").anyNumber()), !missingIsHigh);
    }
}
