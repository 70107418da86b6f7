package dev.compileml4j.formats.xgboost;

import static dev.compileml4j.formats.read.JsonModel.numbers;
import static dev.compileml4j.formats.read.JsonModel.wholeNumber;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.read.CategoryLabels;
import dev.compileml4j.formats.read.JsonModel;
import dev.compileml4j.formats.read.NumberList;
import dev.compileml4j.formats.source.LabelDoubt;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.ModelCode;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceFeature.Kind;
import dev.compileml4j.formats.source.SourceModel.Naming;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.runtime.json.JsonField;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The inputs of an XGBoost model: names if it has them and, from 3.1, the labels of its categories. */
final class XgboostFeatures {
    private static final String GARBLED =
            "XGBoost 3.1 and 3.2 measure a pandas label in letters but save it in bytes, which"
                    + " garbles the labels from the first that is not ASCII. Train again with XGBoost 3.4.2 or later, or give the"
                    + " categories ASCII names";

    /** The unsigned types of 8, 16, 32 and 64 bits, by XGBoost's numbers for them. */
    private static final Map<Integer, Double> WRAP_OF_TYPE = Map.of(10, 0x1p8, 12, 0x1p16, 14, 0x1p32, 16, 0x1p64);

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

    /** @param mayGarble whether the version is one whose labels can be garbled and still be valid UTF-8 */
    List<SourceFeature> list(ModelBuilder builder, boolean mayGarble) {
        List<SourceFeature> features = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            SourceFeature feature = SourceFeature.number(
                    names.isEmpty() ? "f" + i : names.get(i).text(), true);
            if (!encodings.isEmpty() && numbers(encodings.get(i).get("values")).size() > 0) {
                feature = labelled(feature, encodings.get(i));
                if (mayGarble
                        && !feature.labels().stream().allMatch(StandardCharsets.US_ASCII.newEncoder()::canEncode)) {
                    Sentence complaint = Sentence.of("is not one of the model's categories. " + GARBLED);
                    builder.doubtLabels(feature.name(), new LabelDoubt(cell -> true, complaint));
                }
            } else if (!types.isEmpty() && types.get(i).text().equals("c")) {
                feature = feature.withCategories(Kind.CODE, List.of());
            }
            features.add(feature);
        }
        return features;
    }

    private static SourceFeature labelled(SourceFeature feature, JsonField encoding) {
        SourceFeature labelled = encoding.has("offsets")
                ? feature.withCategories(Kind.TEXT_LABEL, texts(feature, encoding))
                : numbered(feature, encoding);
        // XGBoost raises an error on a label that it was not trained with.
        return labelled.accepting(ValueSet.atLeast(0));
    }

    /** UBJSON has no unsigned type above a byte, so the upper half of such a type's values is saved as negative. */
    private static SourceFeature numbered(SourceFeature feature, JsonField encoding) {
        JsonField values = encoding.get("values");
        double wrap = WRAP_OF_TYPE.getOrDefault(
                encoding.find("type").map(JsonModel::wholeNumber).orElse(0), 0.0);
        return CategoryLabels.attachNumbers(
                feature,
                numbers(values).stream()
                        .map(value -> value < 0 ? value + wrap : value)
                        .toArray());
    }

    private static List<String> texts(SourceFeature feature, JsonField encoding) {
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
            labels.add(decoded(feature, utf8));
        }
        if (Set.copyOf(labels).size() < labels.size() && values.stream().anyMatch(signed -> signed < 0)) {
            throw garbled(feature);
        }
        return labels;
    }

    private static String decoded(SourceFeature feature, byte[] utf8) {
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(utf8))
                    .toString();
        } catch (CharacterCodingException cutWithinALetter) {
            throw garbled(feature);
        }
    }

    private static ModelFileException garbled(SourceFeature feature) {
        return new ModelFileException(ModelCode.MODEL_UNSUPPORTED.of(
                "the labels of " + ModelRefusal.quote(feature.name()) + " cannot be read. " + GARBLED));
    }
}
