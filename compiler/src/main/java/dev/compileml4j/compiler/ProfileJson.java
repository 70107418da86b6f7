package dev.compileml4j.compiler;

import dev.compileml4j.runtime.InputColumn;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/** A profile for programs. Every field is always there, and null where it does not apply. */
final class ProfileJson {
    private static final int DECIMALS = 6;

    private ProfileJson() {}

    static String of(DataProfile profile) {
        return JsonWriter.indented(Json.object()
                .with("rows", profile.rows())
                .with("outcome_column", profile.outcomeColumn())
                .with("bad_value", profile.badValue())
                .with("bad_rate", rounded(profile.badRate()))
                .with(
                        "columns",
                        Json.array(
                                profile.columns(),
                                column -> facts(column).with("bins", Json.array(column.bins(), ProfileJson::bin))))
                .with(
                        "left_out",
                        Json.array(
                                profile.leftOut(),
                                column -> Json.object()
                                        .with("name", column.name())
                                        .with("cause", ProfileText.word(column.cause())))));
    }

    static Json.Obj facts(ProfiledColumn column) {
        return Json.object()
                .with("name", column.name())
                .with("type", ProfileText.word(column.type()))
                .with("unit", column.unit().map(Json::of).orElse(Json.NULL))
                .with("missing_rows", column.missingRows())
                .with("special_values", Json.array(column.specialValues(), Json::of))
                .with("distinct", column.distinctValues())
                .with("least", bound(column.range().map(InputColumn.Range::least)))
                .with("greatest", bound(column.range().map(InputColumn.Range::greatest)))
                .with(
                        "trend",
                        column.trend().map(ProfileText::word).map(Json::of).orElse(Json.NULL))
                .with("iv", rounded(column.informationValue()));
    }

    static Json.Obj bin(ProfiledBin bin) {
        Optional<ProfiledBin.Outcomes> outcomes = bin.outcomes();
        return Json.object()
                .with("bin", bin.description())
                .with("kind", ProfileText.word(bin.kind()))
                .with("above", bound(bin.range().map(ProfiledBin.Range::above)))
                .with("up_to", bound(bin.range().map(ProfiledBin.Range::upTo)))
                .with("labels", Json.array(bin.labels(), Json::of))
                .with("rare_labels", bin.rareLabels())
                .with("code", bin.code().isPresent() ? Json.of(bin.code().getAsDouble()) : Json.NULL)
                .with("rows", bin.rows())
                .with("share", rounded(bin.share()))
                .with(
                        "outcome_rows",
                        outcomes.map(known -> Json.of(known.rows())).orElse(Json.NULL))
                .with(
                        "bad_rate",
                        outcomes.map(known -> rounded(known.badRate())).orElse(Json.NULL))
                .with(
                        "woe",
                        outcomes.map(known -> rounded(known.weightOfEvidence())).orElse(Json.NULL))
                .with(
                        "iv",
                        outcomes.map(known -> rounded(known.informationValue())).orElse(Json.NULL));
    }

    /** JSON has no infinity, so an open end is null. */
    private static Json bound(Optional<Double> value) {
        return value.filter(Double::isFinite).map(Json::of).orElse(Json.NULL);
    }

    private static Json rounded(double figure) {
        return Json.of(new BigDecimal(figure)
                .setScale(DECIMALS, RoundingMode.HALF_EVEN)
                .doubleValue());
    }
}
