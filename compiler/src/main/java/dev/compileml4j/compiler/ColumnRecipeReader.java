package dev.compileml4j.compiler;

import dev.compileml4j.compiler.recipe.RecipeLines.Place;
import dev.compileml4j.compiler.yaml.YamlField;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.model.design.ColumnWording.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The keys of one column of a recipe. */
final class ColumnRecipeReader {
    private static final String OR_POINTS = ", or a whole number of points";

    private final String column;
    private final Consumer<Place> places;
    private final ColumnRecipe.Builder recipe = ColumnRecipe.builder();
    private final Map<String, Consumer<YamlField>> keys = new HashMap<>();

    ColumnRecipeReader(String column, Consumer<Place> places) {
        this.column = column;
        this.places = places;
        key("cuts", Setting.RECIPE, field -> unlessAuto(field, () -> recipe.cuts(field.list(YamlField::number))));
        key(
                "groups",
                Setting.RECIPE,
                field -> unlessAuto(field, () -> recipe.groups(field.list(ColumnRecipeReader::group))));
        key("points", Setting.RECIPE, field -> unlessAuto(field, () -> recipe.points(field.list(YamlField::integer))));
        key("direction", Setting.MONOTONE, field -> unlessAuto(field, () -> direction(field)));
        key("baseline", Setting.BASELINE, field -> unlessAuto(field, () -> recipe.baseline(field.number())));
        key("missing", Setting.RECIPE, this::missing);
        key("special", Setting.SPECIAL_VALUES, this::special);
        key("display_name", Setting.RECIPE, field -> recipe.displayName(field.text()));
        key("reason", Setting.RECIPE, this::reason);
    }

    ColumnRecipe read(YamlField field) {
        field.keys(keys);
        return recipe.build();
    }

    private void key(String key, Setting setting, Consumer<YamlField> reader) {
        keys.put(key, field -> {
            places.accept(new Place(setting, column, key, field.line()));
            reader.accept(field);
        });
    }

    private static void unlessAuto(YamlField field, Runnable reading) {
        if (!field.is("auto")) {
            reading.run();
        }
    }

    /** A flat list could mean one group or a group for each label, so it is refused. */
    private static List<String> group(YamlField group) {
        if (!group.isList()) {
            throw group.expected("a list for each group, as in [[own, mortgage], [rent]]");
        }
        return group.list(YamlField::text);
    }

    private void direction(YamlField field) {
        if (!field.isNumber()) {
            throw field.expected("+1 (risk rises with the value), -1 (risk falls), 0 (free) or auto");
        }
        recipe.direction(field.integer());
    }

    private void missing(YamlField field) {
        if (field.isNumber()) {
            recipe.missingPoints(field.integer());
        } else {
            recipe.missing(field.constant(GapTreatment.class, OR_POINTS));
        }
    }

    private void special(YamlField field) {
        if (field.isList()) {
            field.list(YamlField::number).forEach(code -> recipe.special(code, GapTreatment.LEARNED));
        } else {
            field.byNumber(this::specialCode);
        }
    }

    private void specialCode(double code, YamlField field) {
        recipe.special(code, GapTreatment.LEARNED);
        if (field.isMapping() || field.isNothing()) {
            field.keys(Map.of(
                    "name", name -> recipe.special(code, name.text()),
                    "treatment", treatment -> treatment(code, treatment)));
        } else if (field.isNumber() || Stream.of(GapTreatment.values()).anyMatch(rule -> field.is(rule.name()))) {
            String text = field.text();
            throw field.mistake(Records.quote(text) + " could be the code's name or its treatment. Write {treatment: "
                    + text + "} or {name: " + text + "}");
        } else {
            recipe.special(code, field.text());
        }
    }

    private void treatment(double code, YamlField field) {
        if (field.isNumber()) {
            recipe.specialPoints(code, field.integer());
        } else {
            recipe.special(code, field.constant(GapTreatment.class, OR_POINTS));
        }
    }

    private void reason(YamlField field) {
        Map<String, Consumer<YamlField>> parts = new HashMap<>();
        for (Part part : Part.values()) {
            parts.put(part.spelling(), text -> recipe.say(part, text.text()));
        }
        parts.put(
                Part.MISSING.spelling(),
                gap -> coded(
                        gap,
                        recipe::missingReasonCode,
                        recipe::missingReason,
                        recipe::missingPositiveReason,
                        recipe::suppressMissingReason));
        parts.put(
                "special",
                special -> special.byNumber((value, said) -> coded(
                        said,
                        code -> recipe.specialReasonCode(value, code),
                        text -> recipe.specialReason(value, text),
                        text -> recipe.specialPositiveReason(value, text),
                        never -> recipe.suppressSpecialReason(value, never))));
        parts.put("groups", groups -> groups.list(Function.identity()).forEach(this::groupReason));
        parts.put("suppress", flag -> recipe.suppressReason(flag.bool()));
        field.keys(parts);
    }

    /** A sentence, or else {code, message, positive, suppress}. */
    private static void coded(
            YamlField said,
            Consumer<String> code,
            Consumer<String> message,
            Consumer<String> positive,
            Consumer<Boolean> suppress) {
        if (said.isMapping()) {
            said.keys(Map.of(
                    "code",
                    field -> code.accept(field.text()),
                    "message",
                    field -> message.accept(field.text()),
                    "positive",
                    field -> positive.accept(field.text()),
                    "suppress",
                    field -> suppress.accept(field.bool())));
        } else {
            message.accept(said.text());
        }
    }

    private void groupReason(YamlField group) {
        Map<String, YamlField> given = new HashMap<>();
        if (group.isMapping()) {
            group.keys(Map.of(
                    "labels", field -> given.put("labels", field), "message", field -> given.put("message", field)));
        }
        YamlField labels = given.get("labels");
        YamlField message = given.get("message");
        if (labels == null || message == null) {
            throw group.mistake(
                    "each of a reason's groups needs labels and a message, as in {labels: [rent], message: The home is rented}");
        }
        recipe.groupReason(labels.list(YamlField::text), message.text());
    }
}
