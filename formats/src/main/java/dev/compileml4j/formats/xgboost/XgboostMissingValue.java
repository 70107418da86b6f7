package dev.compileml4j.formats.xgboost;

import dev.compileml4j.formats.read.JsonModel;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalDouble;

/** The number that a model takes for missing, which XGBoost's scikit-learn interface saved until version 2. */
final class XgboostMissingValue {
    private XgboostMissingValue() {}

    /** Empty for the default of NaN too, since a sparse matrix's zeros are missing whatever this says. */
    static OptionalDouble savedIn(JsonField learner) throws IOException {
        Optional<JsonField> saved = learner.find("attributes").flatMap(attributes -> attributes.find("scikit_learn"));
        if (saved.isEmpty()) {
            return OptionalDouble.empty();
        }
        return JsonModel.parse(saved.get().path(), saved.get().text()).find("missing").stream()
                .filter(missing -> missing.value() instanceof Json.Real)
                .mapToDouble(JsonField::anyNumber)
                .filter(missing -> !Double.isNaN(missing))
                .findAny();
    }
}
