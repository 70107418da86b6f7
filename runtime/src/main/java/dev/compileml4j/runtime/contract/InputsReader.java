package dev.compileml4j.runtime.contract;

import dev.compileml4j.runtime.contract.InputsJson.StoredType;
import dev.compileml4j.runtime.contract.InputsJson.Unseen;
import dev.compileml4j.runtime.contract.NumberForm.Dash;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Reads and checks the contract in {@code features.meta}. An entry of encoding 1 is lifted into the same types. */
public final class InputsReader {
    private final Map<String, Integer> unclaimed = new HashMap<>();

    private InputsReader(List<String> names) {
        names.forEach(name -> unclaimed.put(name, unclaimed.size()));
    }

    /** Every input in the order of its feature; a feature that no entry claims is a plain one. */
    public static List<Input> read(JsonField meta, List<String> names) {
        InputsReader reader = new InputsReader(names);
        Set<String> taken = new HashSet<>(names);
        List<Input> inputs = new ArrayList<>();
        for (JsonField entry : ownEntries(meta)) {
            Input input = reader.input(entry);
            if (!input.column().equals(names.get(input.feature())) && !taken.add(input.column())) {
                throw entry.get("column").problem("\"" + input.column() + "\" names another column or feature too");
            }
            inputs.add(input);
        }
        reader.unclaimed.forEach((name, feature) -> inputs.add(Input.plain(name, feature)));
        inputs.sort(Comparator.comparingInt(Input::feature));
        return inputs;
    }

    /** The columns whose entries say that a gap refuses the record. */
    public static Set<String> requiredColumns(JsonField meta) {
        Set<String> columns = new HashSet<>();
        for (JsonField entry : ownEntries(meta)) {
            if (entry.get(InputsJson.MARKER).integer() > 1
                    && entry.get("required").readOr(false, JsonField::bool)) {
                // Encoded features could otherwise bring a gap in, as the baseline with its flag.
                if (entry.get("missing_flag").optional().isPresent()) {
                    throw entry.get("missing_flag").problem("cannot belong to a required input");
                }
                columns.add(entry.get("column").text());
            }
        }
        return columns;
    }

    private static List<JsonField> ownEntries(JsonField meta) {
        if (meta.optional().isEmpty() || !(meta.value() instanceof Json.Array)) {
            return List.of();
        }
        return meta.items().stream()
                .filter(entry -> entry.value() instanceof Json.Obj && entry.has(InputsJson.MARKER))
                .toList();
    }

    private Input input(JsonField entry) {
        long version = entry.get(InputsJson.MARKER).integer();
        if (version < 1 || version > InputsJson.VERSION) {
            throw entry.get(InputsJson.MARKER).problem("this encoding needs a newer release of compileml4j");
        }
        String column = entry.get("column").text();
        int feature = claim(entry.get("feature"));
        OptionalInt missingFlag = claimIfNamed(entry.get("missing_flag"));
        Optional<Input.TrainingShares> training =
                entry.get("training").optional().map(InputsReader::shares);
        StoredType type = choice(entry.get("type"), StoredType.values());
        if (type == StoredType.NUMBER) {
            Optional<NumberRange> range = entry.get("range").optional().map(InputsReader::range);
            return new Input.Numeric(column, feature, missingFlag, specials(entry), form(entry), range, training);
        }

        Unmatched unmatched = version == 1 ? Unmatched.MISSING : unmatched(entry);
        List<JsonField> known = new ArrayList<>(entry.get("categories").items());
        if (unmatched instanceof Unmatched.Other other) {
            known.remove(other.code());
        }
        if (type == StoredType.NUMERIC_CATEGORY) {
            requireDistinct(known, item -> item.number() + 0.0);
            List<Double> values = known.stream().map(JsonField::number).toList();
            return new Input.NumericCategory(column, feature, missingFlag, values, unmatched, training);
        }
        List<String> labels = known.stream().map(JsonField::text).toList();
        LabelRule rule = version == 1 ? LabelRule.keepingApart(labels) : rule(entry, type);
        requireDistinct(known, item -> rule == LabelRule.BOOLEAN ? truth(item) : rule.key(item.text()));
        return new Input.TextCategory(column, feature, missingFlag, labels, rule, unmatched, training);
    }

    private static LabelRule rule(JsonField entry, StoredType type) {
        LabelRule usual = type == StoredType.BOOLEAN ? LabelRule.BOOLEAN : LabelRule.STANDARD;
        return entry.get("matching").readOr(usual, field -> choice(field, LabelRule.STANDARD, LabelRule.PLAIN));
    }

    private static String truth(JsonField label) {
        return LabelRule.truth(label.text())
                .orElseThrow(() -> label.problem("is no word for true or false"))
                .toString();
    }

    private static Unmatched unmatched(JsonField entry) {
        List<JsonField> categories = entry.get("categories").items();
        return switch (choice(entry.get("unseen"), Unseen.values())) {
            case MISSING -> Unmatched.MISSING;
            case REFUSED -> Unmatched.REFUSED;
            case OTHER ->
                new Unmatched.Other(IntStream.range(0, categories.size())
                        .filter(code -> categories.get(code).optional().isEmpty())
                        .findFirst()
                        .orElseThrow(() -> entry.get("categories").problem("has no null, for the code of \"other\"")));
        };
    }

    private List<Input.SpecialValue> specials(JsonField entry) {
        List<JsonField> items = entry.get("special_values").items();
        requireDistinct(items, item -> item.get("value").number() + 0.0);
        return items.stream()
                .map(item -> new Input.SpecialValue(item.get("value").number(), claimIfNamed(item.get("flag"))))
                .toList();
    }

    private static NumberForm form(JsonField entry) {
        return new NumberForm(
                entry.get("unit").readOr("", JsonField::text),
                entry.get("dash").readOr(Dash.UNKNOWN, dash -> choice(dash, Dash.ZERO, Dash.MISSING)),
                entry.get("reads_booleans").readOr(false, JsonField::bool));
    }

    private static NumberRange range(JsonField field) {
        List<JsonField> ends = field.items(2, "end");
        double least = ends.get(0).readOr(Double.NEGATIVE_INFINITY, JsonField::number);
        double greatest = ends.get(1).readOr(Double.POSITIVE_INFINITY, JsonField::number);
        if (least > greatest) {
            throw field.problem("must give the least value first");
        }
        return new NumberRange(least, greatest);
    }

    private static Input.TrainingShares shares(JsonField training) {
        return new Input.TrainingShares(
                share(training.get("missing")), training.get("other").readOr(0.0, InputsReader::share));
    }

    private static double share(JsonField field) {
        if (field.number() < 0 || field.number() > 1) {
            throw field.problem("must lie between 0 and 1");
        }
        return field.number();
    }

    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    private static <T extends Enum<T>> T choice(JsonField field, T... choices) {
        return field.oneOf(List.of(choices), InputsJson::spelling);
    }

    private static <K> void requireDistinct(List<JsonField> items, Function<JsonField, K> key) {
        Set<K> seen = new HashSet<>();
        for (JsonField item : items) {
            if (!seen.add(key.apply(item))) {
                throw item.problem("matches the same values as an earlier entry");
            }
        }
    }

    private int claim(JsonField name) {
        Integer feature = unclaimed.remove(name.text());
        if (feature == null) {
            throw name.problem("\"" + name.text() + "\" is not in features.names, or has an encoding already");
        }
        return feature;
    }

    private OptionalInt claimIfNamed(JsonField name) {
        return name.optional().isPresent() ? OptionalInt.of(claim(name)) : OptionalInt.empty();
    }
}
