package dev.compileml4j.model.provenance;

import static dev.compileml4j.model.provenance.StatedRecipeJson.byCode;
import static dev.compileml4j.model.provenance.StatedRecipeJson.items;
import static dev.compileml4j.model.provenance.StatedRecipeJson.members;
import static dev.compileml4j.model.provenance.StatedRecipeJson.putUnlessEmpty;
import static dev.compileml4j.model.provenance.StatedRecipeJson.readByCode;
import static dev.compileml4j.model.provenance.StatedRecipeJson.texts;

import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ColumnWording.Part;
import dev.compileml4j.model.design.FlagExtras;
import dev.compileml4j.model.design.LabelSentence;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** A {@link ColumnWording} in an artifact's metadata. Its keys are those of a recipe and of a reason dictionary. */
public final class WordingJson {
    private static final String KEY = "wording";

    private WordingJson() {}

    /** The metadata with the whole wording of these columns, in place of any that it had. */
    public static Json.Obj addTo(Json.Obj metadata, Map<String, ColumnWording> byColumn) {
        Map<String, Json> columns = new TreeMap<>();
        byColumn.forEach((column, wording) -> columns.put(column, of(wording)));
        Map<String, Json> json = new LinkedHashMap<>(metadata.members());
        json.remove(KEY);
        putUnlessEmpty(json, KEY, new Json.Obj(columns));
        return new Json.Obj(json);
    }

    /** What {@link #addTo} recorded. Another compiler may use the key for something else, which reads as nothing. */
    public static Map<String, ColumnWording> recordedIn(Json.Obj metadata) {
        try {
            return members(JsonField.root(metadata).get(KEY), WordingJson::read);
        } catch (JsonException odd) {
            return Map.of();
        }
    }

    public static Json.Obj of(ColumnWording wording) {
        Map<String, Json> json = new LinkedHashMap<>();
        wording.displayName().ifPresent(name -> json.put("display_name", Json.of(name)));
        wording.sentences().forEach((part, text) -> json.put(part.spelling(), Json.of(text)));
        said(wording.missingCode(), wording.part(Part.MISSING), wording.missingExtras())
                .ifPresent(gap -> json.put(Part.MISSING.spelling(), gap));
        Map<Double, Json> special = new TreeMap<>();
        for (double value : wording.wordedCodes()) {
            said(
                            Optional.ofNullable(wording.specialCodes().get(value)),
                            Optional.ofNullable(wording.special().get(value)),
                            wording.specialExtras().getOrDefault(value, FlagExtras.NONE))
                    .ifPresent(said -> special.put(value, said));
        }
        putUnlessEmpty(json, "special", byCode(special, Function.identity()));
        putUnlessEmpty(
                json,
                "groups",
                Json.array(
                        wording.groups(),
                        group -> Json.object()
                                .with("labels", texts(group.labels()))
                                .with("message", group.message())));
        if (wording.suppress()) {
            json.put("suppress", Json.of(true));
        }
        return new Json.Obj(json);
    }

    /** Of a gap or a special code: its sentence, or an object if there is more to say. */
    private static Optional<Json> said(Optional<String> code, Optional<String> message, FlagExtras extras) {
        if (code.isEmpty() && extras.isEmpty()) {
            return message.map(Json::of);
        }
        Map<String, Json> json = new LinkedHashMap<>();
        code.ifPresent(text -> json.put("code", Json.of(text)));
        message.ifPresent(text -> json.put("message", Json.of(text)));
        extras.positive().ifPresent(text -> json.put("positive", Json.of(text)));
        if (extras.suppress()) {
            json.put("suppress", Json.of(true));
        }
        return Optional.of(new Json.Obj(json));
    }

    /** As in a table, padding is dropped and an empty text is none. Keys that it does not know are passed over. */
    public static ColumnWording read(JsonField wording) {
        JsonField gap = wording.get(Part.MISSING.spelling());
        Map<Part, String> sentences = new EnumMap<>(Part.class);
        for (Part part : Part.values()) {
            (part == Part.MISSING ? message(gap) : text(wording.get(part.spelling())))
                    .ifPresent(text -> sentences.put(part, text));
        }
        Map<Double, String> special = new TreeMap<>();
        Map<Double, String> specialCodes = new TreeMap<>();
        Map<Double, FlagExtras> specialExtras = new TreeMap<>();
        readByCode(wording.get("special"), Function.identity()).forEach((value, said) -> {
            message(said).ifPresent(text -> special.put(value, text));
            code(said).ifPresent(code -> specialCodes.put(value, code));
            specialExtras.put(value, extras(said));
        });
        return new ColumnWording(
                text(wording.get("display_name")),
                sentences,
                special,
                items(wording.get("groups"), WordingJson::group).stream()
                        .flatMap(Optional::stream)
                        .toList(),
                code(gap),
                specialCodes,
                extras(gap),
                specialExtras,
                wording.get("suppress").readOr(false, JsonField::bool));
    }

    private static Optional<LabelSentence> group(JsonField group) {
        List<String> labels =
                group.get("labels").items().stream().map(WordingJson::label).toList();
        if (labels.isEmpty()) {
            throw group.get("labels").problem("needs at least one label");
        }
        return text(group.get("message")).map(message -> new LabelSentence(labels, message));
    }

    /** A label that is a number, or true or false, needs no quotes. */
    private static String label(JsonField label) {
        Json value = label.value();
        if (value instanceof Json.Real) {
            return ShortestDouble.plain(label.number());
        }
        boolean bare = value instanceof Json.Int || value instanceof Json.BigInt || value instanceof Json.Bool;
        return bare ? JsonWriter.compact(value) : label.text();
    }

    private static Optional<String> message(JsonField said) {
        return text(isCoded(said) ? said.get("message") : said);
    }

    private static Optional<String> code(JsonField said) {
        return isCoded(said) ? text(said.get("code")) : Optional.empty();
    }

    private static FlagExtras extras(JsonField said) {
        return isCoded(said)
                ? new FlagExtras(
                        text(said.get("positive")), said.get("suppress").readOr(false, JsonField::bool))
                : FlagExtras.NONE;
    }

    /** Whether a gap or a special code has an object in place of its sentence. */
    public static boolean isCoded(JsonField said) {
        return said.optional()
                .filter(given -> given.value() instanceof Json.Obj)
                .isPresent();
    }

    private static Optional<String> text(JsonField field) {
        return field.optional()
                .map(JsonField::text)
                .filter(text -> !text.isBlank())
                .map(String::strip);
    }
}
