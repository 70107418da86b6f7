package dev.compileml4j.server;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonReader;
import java.util.UUID;

/**
 * One record as a caller sent it.
 *
 * @param id the caller's name for the request, or else one that the server made
 * @param notes what its line in the log says besides
 * @param json an object on one line
 */
record GivenRecord(Json id, Json.Obj notes, String json) {
    /** An id from its JSON text: a string or a whole number. Where it is null, a new one is made. */
    static Json idOf(String json) {
        try {
            Json id = JsonReader.read(json);
            if (id instanceof Json.Null) {
                return Json.of(UUID.randomUUID().toString());
            }
            // A table of ids with gaps holds them as floating-point numbers.
            if (id instanceof Json.Real real && Math.abs(real.value()) < 0x1p53 && real.value() % 1 == 0) {
                return Json.of((long) real.value());
            }
            int chars = id instanceof Json.Text text ? text.value().length() : json.length();
            if (chars <= RequestLimits.ID_CHARS
                    && (id instanceof Json.Text || id instanceof Json.Int || id instanceof Json.BigInt)) {
                return id;
            }
        } catch (JsonException e) {
            throw RefusedRequest.malformed("the id cannot be read: " + e.getMessage());
        }
        throw RefusedRequest.malformed("an id is a string or a whole number, of up to " + RequestLimits.ID_CHARS
                + " characters, unlike "
                + json.substring(0, json.offsetByCodePoints(0, Math.min(40, json.codePointCount(0, json.length())))));
    }
}
