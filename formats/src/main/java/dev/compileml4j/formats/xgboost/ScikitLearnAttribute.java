package dev.compileml4j.formats.xgboost;

import dev.compileml4j.formats.read.CategoryLabels;
import dev.compileml4j.formats.read.JsonModel;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What XGBoost's scikit-learn interface saved of itself until version 2.
 *
 * @param missing empty for the default of NaN too, since a sparse matrix's zeros are missing whatever that says
 * @param classes empty if it names none
 */
record ScikitLearnAttribute(OptionalDouble missing, List<String> classes) {
    static ScikitLearnAttribute of(JsonField learner) throws IOException {
        Optional<JsonField> text = learner.find("attributes").flatMap(attributes -> attributes.find("scikit_learn"));
        if (text.isEmpty()) {
            return new ScikitLearnAttribute(OptionalDouble.empty(), List.of());
        }
        JsonField saved = JsonModel.parse(text.get().path(), text.get().text());
        return new ScikitLearnAttribute(
                saved.find("missing").stream()
                        .filter(missing -> missing.value() instanceof Json.Real)
                        .mapToDouble(JsonField::anyNumber)
                        .filter(missing -> !Double.isNaN(missing))
                        .findAny(),
                saved.find("classes_").stream()
                        .filter(classes -> classes.value() instanceof Json.Array)
                        .flatMap(classes -> classes.items().stream())
                        .map(CategoryLabels::written)
                        .toList());
    }
}
