package dev.compileml4j.formats.catboost;

import static dev.compileml4j.formats.read.JsonModel.numbers;
import static dev.compileml4j.formats.read.JsonModel.wholeNumber;

import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.StatedLink;
import dev.compileml4j.formats.read.CategoryLabels;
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
            file -> new CatBoostImporter(file.json().orElseThrow()).model(file.reading()));

    private static final int MAX_OBLIVIOUS_DEPTH = 30;

    private final ModelBuilder builder = new ModelBuilder(FORMAT.name());
    private final JsonModel json;
    private final JsonField featuresInfo;
    private final List<JsonField> floatFeatures;

    /** Whether each of two classes has a value. Their softmax is the logistic function of the difference. */
    private boolean softmax;

    private CatBoostImporter(JsonModel json) {
        this.json = json;
        featuresInfo = json.outline().get("features_info");
        floatFeatures =
                featuresInfo.find("float_features").map(JsonField::items).orElse(List.of());
        ModelLimit.FEATURES.check(floatFeatures.size());
    }

    private SourceModel model(ModelReading reading) throws IOException {
        JsonField root = json.outline();
        Optional<JsonField> info = root.find("model_info");
        Optional<JsonField> loss = embedded(info, "params")
                .flatMap(params -> params.find("loss_function"))
                .map(function -> function.value() instanceof Json.Obj ? function.get("type") : function);
        String lossName = loss.map(JsonField::text).orElse("not recorded");
        Optional<JsonField> classes = embedded(info, "class_params");
        softmax = lossName.equals("MultiClass")
                && classes.flatMap(params -> params.find("class_to_label"))
                        .filter(labels -> labels.items().size() == 2)
                        .isPresent();
        Link link = softmax ? Link.LOGIT : link(lossName, reading);
        if (link == Link.LOGIT || reading.link().equals(Optional.of(StatedLink.LOGIT))) {
            classes.flatMap(params -> params.find("class_names"))
                    .map(JsonField::items)
                    .filter(names -> names.size() == 2)
                    .ifPresent(names -> builder.predictsClass(
                            CategoryLabels.written(names.get(1)), CategoryLabels.written(names.get(0))));
        }
        NumberList scaleAndBias = scaleAndBias(root.find("scale_and_bias"));
        boolean oblivious = root.has("oblivious_trees");
        json.forEachTree(
                root.get(oblivious ? "oblivious_trees" : "trees"),
                (tree, index) -> builder.add(
                        oblivious ? oblivious(tree) : builder.tree(tree, this::nestedNode), scaleAndBias.number(0)));
        // Features of other kinds are left out, since a tree that splits on one has been refused by now.
        List<SourceFeature> features = new ArrayList<>();
        boolean named = false;
        for (JsonField feature : floatFeatures) {
            if (wholeNumber(feature.get("feature_index")) != features.size()) {
                throw feature.expected("in the order of its feature_index");
            }
            String position = String.valueOf(feature.find("flat_feature_index")
                    .map(JsonModel::wholeNumber)
                    .orElse(features.size()));
            String name = feature.find("feature_id").map(JsonField::text).orElse("");
            named |= !name.isEmpty() && !name.equals(position);
            features.add(SourceFeature.number(name.isEmpty() ? position : name, true));
        }
        return builder.build(features, named ? Naming.EXACT : Naming.POSITIONAL, scaleAndBias.number(1), link);
    }

    /** An object in the model's info, which older versions saved as text. */
    private static Optional<JsonField> embedded(Optional<JsonField> info, String key) throws IOException {
        Optional<JsonField> member = info.flatMap(all -> all.find(key));
        if (member.isPresent()
                && member.get().value() instanceof Json.Text text
                && text.value().startsWith("{")) {
            return Optional.of(JsonModel.parse(member.get().path(), text.value()));
        }
        return member.filter(found -> found.value() instanceof Json.Obj);
    }

    /** A loss that is written as text has its parameters after a colon. */
    private static Link link(String loss, ModelReading reading) {
        String name = loss.split(":", 2)[0];
        return switch (name) {
            case "Logloss", "CrossEntropy", "Focal" -> Link.LOGIT;
            case "RMSE", "MAE", "MAPE", "RMSPE", "Quantile", "Expectile", "Huber", "Lq", "LogCosh" -> Link.IDENTITY;
            default -> ModelRefusal.requireStatedLink(name, reading);
        };
    }

    /** The oldest files have neither. The bias is then a number, and in newer files a list with one for each output. */
    private NumberList scaleAndBias(Optional<JsonField> saved) {
        NumberList flat = new NumberList("scale_and_bias");
        if (saved.isEmpty()) {
            flat.add(1);
            flat.add(0);
            return flat;
        }
        JsonField pair = saved.get();
        if (pair.items().size() != 2 || pair.items().get(1).value() instanceof Json.Real) {
            return numbers(pair).ofSize(2);
        }
        NumberList bias = numbers(pair.items().get(1));
        if (bias.size() > (softmax ? 2 : 1)) {
            throw ModelRefusal.wrongCount(bias.size(), "outputs");
        }
        flat.add(pair.items().get(0).anyNumber());
        flat.add(bias.size() == 0 ? 0 : valueAt(bias, 0));
        return flat;
    }

    /** Places are numbered as in a heap, and the last split is at the root, so a leaf's low bits are its index. */
    private SourceTree oblivious(JsonField tree) {
        JsonField listed = tree.get("splits");
        List<Split> splits = listed.value() instanceof Json.Null
                ? List.of()
                : listed.items().stream().map(this::split).toList();
        int leafCount = 1 << Math.min(splits.size(), MAX_OBLIVIOUS_DEPTH);
        NumberList leaves = numbers(tree.get("leaf_values"));
        if (!softmax && leaves.size() > leafCount && leaves.size() % leafCount == 0) {
            throw ModelRefusal.wrongCount(leaves.size() / leafCount, "outputs");
        }
        leaves.ofSize(softmax ? 2L * leafCount : leafCount);
        return builder.tree(1, at -> {
            if (at >= leafCount) {
                return new SourceNode.Leaf<>(valueAt(leaves, at - leafCount));
            }
            int level = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(at);
            return new SourceNode.Branch<>(splits.get(splits.size() - 1 - level), 2 * at, 2 * at + 1);
        });
    }

    private SourceNode<JsonField> nestedNode(JsonField at) {
        return at.has("split")
                ? new SourceNode.Branch<>(split(at.get("split")), at.get("left"), at.get("right"))
                : new SourceNode.Leaf<>(
                        softmax
                                ? valueAt(numbers(at.get("value")), 0)
                                : at.get("value").anyNumber());
    }

    private double valueAt(NumberList values, int index) {
        return softmax ? values.number(2 * index + 1) - values.number(2 * index) : values.number(index);
    }

    private Split split(JsonField split) {
        String type = split.find("split_type").map(JsonField::text).orElse("FloatFeature");
        if (!type.equals("FloatFeature")) {
            String use = featuresInfo.has("ctrs") ? "target statistics" : "hashes or other encodings";
            throw ModelRefusal.unsupported("the model splits on " + use + " of its categorical or text features");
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
