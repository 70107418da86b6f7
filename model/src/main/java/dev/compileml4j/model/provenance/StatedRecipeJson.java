package dev.compileml4j.model.provenance;

import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.model.design.ColumnPair;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.model.design.PointsScale;
import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A {@link StatedRecipe} as the {@code recipe} member of an artifact's metadata. What was not stated is left out. */
public final class StatedRecipeJson {
    static final String KEY = "recipe";

    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d++(\\.\\d++)?([eE][-+]?\\d++)?");

    private StatedRecipeJson() {}

    public static Json.Obj addTo(Json.Obj metadata, StatedRecipe recipe) {
        ModelDesign design = recipe.design();
        Map<String, Json> json = new LinkedHashMap<>();
        recipe.sha256().ifPresent(digest -> json.put("sha256", Json.of(digest)));
        json.put("style", Json.of(design.scorecard() ? "scorecard" : "accurate"));
        design.points().ifPresent(scale -> json.put("points", scale(scale)));
        design.minBinRows().ifPresent(rows -> json.put("min_bin_rows", Json.of(rows)));
        design.minBinShare().ifPresent(share -> json.put("min_bin_share", Json.of(share)));
        design.pairs()
                .ifPresent(pairs ->
                        json.put("pairs", Json.array(pairs, pair -> texts(List.of(pair.first(), pair.second())))));
        putUnlessEmpty(json, "prohibited", texts(recipe.prohibited()));
        putUnlessEmpty(json, "only", texts(recipe.only()));
        putUnlessEmpty(json, "columns", byColumn(design.columns(), StatedRecipeJson::column));
        // As typed, a group may name a rare label, which no artifact stores. The artifact's own wording has the groups.
        putUnlessEmpty(
                json, "wording", byColumn(recipe.wording(), wording -> WordingJson.of(wording.withGroups(List.of()))));
        putUnlessEmpty(json, "metadata", recipe.metadata());
        return metadata.with(KEY, new Json.Obj(json));
    }

    private static <T> Json byColumn(Map<String, T> values, Function<T, Json> toJson) {
        Map<String, Json> json = new LinkedHashMap<>();
        values.forEach((name, value) -> putUnlessEmpty(json, name, toJson.apply(value)));
        return new Json.Obj(json);
    }

    private static Json column(ColumnDesign column) {
        Map<String, Json> json = new LinkedHashMap<>();
        column.cuts().ifPresent(cuts -> json.put("cuts", Json.array(cuts, Json::of)));
        putUnlessEmpty(json, "groups", Json.array(column.groups(), StatedRecipeJson::texts));
        putUnlessEmpty(json, "points", Json.array(column.points(), points -> Json.of(points.longValue())));
        if (column.missing() != Treatment.Rule.LEARNED) {
            json.put("missing", treatment(column.missing()));
        }
        putUnlessEmpty(json, "special", byCode(column.special(), StatedRecipeJson::treatment));
        putUnlessEmpty(json, "special_names", byCode(column.specialNames(), Json::of));
        return new Json.Obj(json);
    }

    /** As a recipe states it too. */
    public static Json scale(PointsScale scale) {
        return Json.object()
                .with("base", scale.base())
                .with("odds", scale.odds())
                .with("pdo", scale.pdo());
    }

    /** As a recipe states it too. */
    public static Json treatment(Treatment treatment) {
        return treatment instanceof Treatment.FixedPoints fixed
                ? Json.of(fixed.points())
                : Json.of(spelling((Treatment.Rule) treatment));
    }

    private static String spelling(Treatment.Rule rule) {
        return rule.name().toLowerCase(Locale.ROOT);
    }

    static <T> Json byCode(Map<Double, T> values, Function<T, Json> toJson) {
        Map<String, Json> json = new LinkedHashMap<>();
        values.forEach((code, value) -> json.put(ShortestDouble.brief(code), toJson.apply(value)));
        return new Json.Obj(json);
    }

    static Json texts(List<String> texts) {
        return Json.array(texts, Json::of);
    }

    static void putUnlessEmpty(Map<String, Json> json, String key, Json value) {
        if (!value.equals(Json.object()) && !value.equals(texts(List.of()))) {
            json.put(key, value);
        }
    }

    static StatedRecipe read(JsonField recipe) {
        ModelDesign design = new ModelDesign(
                recipe.get("style").text().equals("scorecard"),
                recipe.find("points")
                        .map(scale -> new PointsScale(
                                whole(scale.get("base")),
                                scale.get("odds").number(),
                                scale.get("pdo").number())),
                members(recipe.get("columns"), StatedRecipeJson::readColumn),
                recipe.find("pairs").map(pairs -> items(pairs, StatedRecipeJson::readPair)),
                recipe.find("min_bin_rows").stream()
                        .mapToInt(StatedRecipeJson::whole)
                        .findAny(),
                recipe.find("min_bin_share").stream()
                        .mapToDouble(JsonField::number)
                        .findAny());
        return new StatedRecipe(
                recipe.find("sha256").map(JsonField::text),
                design,
                items(recipe.get("prohibited"), JsonField::text),
                items(recipe.get("only"), JsonField::text),
                members(recipe.get("wording"), WordingJson::read),
                recipe.get("metadata").readOr(Json.object(), JsonField::object));
    }

    private static ColumnPair readPair(JsonField pair) {
        List<JsonField> names = pair.items(2, "column");
        return new ColumnPair(names.get(0).text(), names.get(1).text());
    }

    private static ColumnDesign readColumn(JsonField column) {
        return new ColumnDesign(
                column.find("cuts").map(cuts -> items(cuts, JsonField::number)),
                items(column.get("groups"), group -> items(group, JsonField::text)),
                items(column.get("points"), StatedRecipeJson::whole),
                column.get("missing").readOr(Treatment.Rule.LEARNED, StatedRecipeJson::readTreatment),
                readByCode(column.get("special"), StatedRecipeJson::readTreatment),
                readByCode(column.get("special_names"), JsonField::text));
    }

    private static Treatment readTreatment(JsonField treatment) {
        return treatment.value() instanceof Json.Text
                ? treatment.oneOf(List.of(Treatment.Rule.values()), StatedRecipeJson::spelling)
                : new Treatment.FixedPoints(whole(treatment));
    }

    static <T> Map<Double, T> readByCode(JsonField field, Function<JsonField, T> reader) {
        Map<Double, T> values = new TreeMap<>();
        members(field, reader).forEach((key, value) -> {
            if (!NUMBER.matcher(key).matches() || Double.isInfinite(Double.parseDouble(key))) {
                throw field.get(key).problem("is no number, but a special code is one, such as -9");
            }
            if (values.put(Double.parseDouble(key) + 0.0, value) != null) {
                throw field.get(key).problem("is the same code as another key. Keep one of them");
            }
        });
        return values;
    }

    static <T> Map<String, T> members(JsonField field, Function<JsonField, T> reader) {
        Map<String, T> values = new TreeMap<>();
        field.readOr(Map.<String, JsonField>of(), JsonField::members)
                .forEach((name, value) -> values.put(name, reader.apply(value)));
        return values;
    }

    static <T> List<T> items(JsonField field, Function<JsonField, T> reader) {
        return field.readOr(List.<JsonField>of(), JsonField::items).stream()
                .map(reader)
                .toList();
    }

    private static int whole(JsonField field) {
        return (int) field.integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }
}
