package dev.compileml4j.model.provenance;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Rounding;
import java.util.Optional;

/**
 * The bands at development, as a supervisory back-test compares with them. Both figures are weighted.
 *
 * @param auc of the band as a score; NaN without outcomes
 * @param outOfFold whether each row was graded by a model that had not seen it
 * @param variation the coefficient of variation of the bands' shares
 */
public record GradeRecord(double auc, boolean outOfFold, double variation) {
    private static final String KEY = "grades";

    /** More decimals could give away a bad rate that is withheld. */
    private static final double STEPS = 1000;

    public Json.Obj addTo(Json.Obj metadata) {
        return metadata.with(
                KEY,
                Json.object()
                        .with("auc", rounded(auc))
                        .with("out_of_fold", outOfFold)
                        .with("variation", rounded(variation)));
    }

    private static Json rounded(double figure) {
        return Double.isNaN(figure) ? Json.NULL : Json.of((double) Rounding.rha(figure * STEPS) / STEPS);
    }

    public static Optional<GradeRecord> of(ArtifactContent content) {
        try {
            JsonField json = JsonField.root(content.metadata()).get(KEY);
            return Optional.of(new GradeRecord(
                    json.get("auc").readOr(Double.NaN, JsonField::number),
                    json.get("out_of_fold").bool(),
                    json.get("variation").number()));
        } catch (JsonException absentOrOdd) {
            return Optional.empty();
        }
    }
}
