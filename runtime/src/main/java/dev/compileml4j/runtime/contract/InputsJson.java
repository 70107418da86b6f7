package dev.compileml4j.runtime.contract;

import dev.compileml4j.runtime.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Writes the contract as {@code features.meta}, in encoding 2. {@link InputsReader} reads it. */
public final class InputsJson {
    /** Marks an entry as ours and gives its version. Whatever lacks it is someone else's, and is ignored. */
    static final String MARKER = "compileml4j_encoding";

    static final int VERSION = 2;

    enum StoredType {
        NUMBER,
        BOOLEAN,
        TEXT_CATEGORY,
        NUMERIC_CATEGORY
    }

    enum Unseen {
        OTHER,
        MISSING,
        REFUSED
    }

    private InputsJson() {}

    static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** One entry for each input of which more is known than that it is a number. */
    public static Json write(List<Input> inputs, List<String> names, Set<String> requiredColumns) {
        List<Input> described = inputs.stream()
                .filter(input -> requiredColumns.contains(input.column())
                        || !input.equals(Input.plain(names.get(input.feature()), input.feature())))
                .toList();
        return Json.array(described, input -> entry(input, names, requiredColumns.contains(input.column())));
    }

    private static Json entry(Input input, List<String> names, boolean required) {
        Json.Obj start = Json.object()
                .with(MARKER, VERSION)
                .with("column", input.column())
                .with("feature", names.get(input.feature()));
        start = withFlag(start, "missing_flag", input.missingFlag(), names);
        start = required ? start.with("required", true) : start;
        Json.Obj entry = input instanceof Input.Category category
                ? category(start, category)
                : number(start, (Input.Numeric) input, names);
        return input.training()
                .map(shares -> entry.with("training", shares(shares, input)))
                .orElse(entry);
    }

    private static Json shares(Input.TrainingShares shares, Input input) {
        Json.Obj json = Json.object().with("missing", shares.missing());
        return input instanceof Input.Category ? json.with("other", shares.other()) : json;
    }

    private static Json.Obj number(Json.Obj start, Input.Numeric number, List<String> names) {
        Json specials = Json.array(
                number.specialValues(),
                special -> withFlag(Json.object().with("value", special.value()), "flag", special.flag(), names));
        NumberForm form = number.form();
        Json.Obj entry = start.with("type", spelling(StoredType.NUMBER)).with("special_values", specials);
        entry = form.unit().isEmpty() ? entry : entry.with("unit", form.unit());
        entry = form.dash() == NumberForm.Dash.UNKNOWN ? entry : entry.with("dash", spelling(form.dash()));
        entry = form.readsBooleans() ? entry.with("reads_booleans", true) : entry;
        return number.range().isPresent()
                ? entry.with("range", range(number.range().get()))
                : entry;
    }

    /** JSON has no infinity, so an open end is null. */
    private static Json range(NumberRange range) {
        return new Json.Array(Stream.of(range.least(), range.greatest())
                .map(end -> Double.isFinite(end) ? Json.of(end) : Json.NULL)
                .toList());
    }

    private static Json.Obj category(Json.Obj start, Input.Category category) {
        List<Json> byCode = new ArrayList<>();
        Json.Obj entry;
        if (category instanceof Input.TextCategory text) {
            text.labels().forEach(label -> byCode.add(Json.of(label)));
            entry = start.with("type", spelling(text.isBoolean() ? StoredType.BOOLEAN : StoredType.TEXT_CATEGORY));
            entry = text.rule() == LabelRule.PLAIN ? entry.with("matching", spelling(LabelRule.PLAIN)) : entry;
        } else {
            ((Input.NumericCategory) category).values().forEach(value -> byCode.add(Json.of(value)));
            entry = start.with("type", spelling(StoredType.NUMERIC_CATEGORY));
        }
        Unseen unseen = category.unmatched() instanceof Unmatched.AsMissing ? Unseen.MISSING : Unseen.REFUSED;
        if (category.unmatched() instanceof Unmatched.Other other) {
            unseen = Unseen.OTHER;
            byCode.add(other.code(), Json.NULL);
        }
        return entry.with("categories", new Json.Array(byCode)).with("unseen", spelling(unseen));
    }

    private static Json.Obj withFlag(Json.Obj object, String key, OptionalInt flag, List<String> names) {
        return flag.isPresent() ? object.with(key, names.get(flag.getAsInt())) : object;
    }
}
