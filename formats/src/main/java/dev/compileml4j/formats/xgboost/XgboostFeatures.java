package dev.compileml4j.formats.xgboost;

import static dev.compileml4j.formats.read.JsonModel.numbers;
import static dev.compileml4j.formats.read.JsonModel.wholeNumber;

import dev.compileml4j.formats.read.CategoryLabels;
import dev.compileml4j.formats.read.NumberList;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceFeature.Kind;
import dev.compileml4j.formats.source.SourceModel.Naming;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.runtime.json.JsonField;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The inputs of an XGBoost model: names if it has them and, from 3.1, the labels of its categories. */
final class XgboostFeatures {
    private final int count;
    private final List<JsonField> names;
    private final List<JsonField> types;
    private final List<JsonField> encodings;

    XgboostFeatures(JsonField learner, JsonField model) {
        count = wholeNumber(learner.get("learner_model_param").get("num_feature"));
        ModelLimit.FEATURES.check(count);
        names = perFeature(learner.find("feature_names"));
        types = perFeature(learner.find("feature_types"));
        encodings = perFeature(model.find("cats").flatMap(cats -> cats.find("enc")));
    }

    private List<JsonField> perFeature(Optional<JsonField> array) {
        List<JsonField> elements = array.map(JsonField::items).orElse(List.of());
        if (!elements.isEmpty() && elements.size() != count) {
            throw array.orElseThrow().expected("as long as num_feature says");
        }
        return elements;
    }

    Naming naming() {
        return names.isEmpty() ? Naming.POSITIONAL : Naming.EXACT;
    }

    List<SourceFeature> list() {
        List<SourceFeature> features = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            SourceFeature feature = SourceFeature.number(
                    names.isEmpty() ? "f" + i : names.get(i).text(), true);
            if (!encodings.isEmpty() && numbers(encodings.get(i).get("values")).size() > 0) {
                feature = labelled(feature, encodings.get(i));
            } else if (!types.isEmpty() && types.get(i).text().equals("c")) {
                feature = feature.withCategories(Kind.CODE, List.of());
            }
            features.add(feature);
        }
        return features;
    }

    private static SourceFeature labelled(SourceFeature feature, JsonField encoding) {
        SourceFeature labelled = encoding.has("offsets")
                ? feature.withCategories(Kind.TEXT_LABEL, texts(encoding))
                : CategoryLabels.attach(feature, encoding.get("values"));
        // XGBoost raises an error on a label that it was not trained with.
        return labelled.accepting(ValueSet.atLeast(0));
    }

    private static List<String> texts(JsonField encoding) {
        NumberList offsets = numbers(encoding.get("offsets"));
        ModelLimit.CATEGORIES.check(offsets.size() - 1L);
        NumberList values = numbers(encoding.get("values")).ofSize(offsets.integer(offsets.size() - 1));
        List<String> labels = new ArrayList<>();
        for (int i = 1; i < offsets.size(); i++) {
            double[] signed = values.slice(offsets.integer(i - 1), offsets.integer(i) - offsets.integer(i - 1));
            byte[] utf8 = new byte[signed.length];
            for (int at = 0; at < utf8.length; at++) {
                utf8[at] = (byte) signed[at];
            }
            labels.add(new String(utf8, StandardCharsets.UTF_8));
        }
        return labels;
    }
}
