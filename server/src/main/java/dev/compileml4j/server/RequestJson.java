package dev.compileml4j.server;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.JsonWriter;
import java.io.IOException;
import java.util.Map;
import java.util.StringJoiner;

/** Reads a request's body as a stream of tokens, within the limit on nesting. */
final class RequestJson {
    /** Reads one value, from its first token to its last. */
    interface ValueReader<T> {
        T read(JsonParser parser) throws IOException;
    }

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(RequestLimits.NESTING)
                    .build())
            .build();

    private RequestJson() {}

    /** Reads the one value that the first {@code length} bytes must hold. */
    static <T> T read(byte[] body, int length, ValueReader<T> reader) {
        try (JsonParser parser = FACTORY.createParser(body, 0, length)) {
            if (parser.nextToken() == null) {
                throw RefusedRequest.malformed("the body is empty. Send JSON");
            }
            T value = reader.read(parser);
            if (parser.nextToken() != null) {
                throw RefusedRequest.malformed("there is more text after the JSON. Put several requests in a list");
            }
            return value;
        } catch (StreamConstraintsException e) {
            throw RefusedRequest.malformed(
                    e.getOriginalMessage().contains("nesting")
                            ? "values may be nested up to " + RequestLimits.NESTING + " levels deep"
                            : "a name or a number is too long");
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw RefusedRequest.malformed("the body is not valid JSON"
                    + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr()) + ": "
                    + JsonReader.explain(e.getOriginalMessage()));
        } catch (IOException e) {
            throw RefusedRequest.malformed("the body is not JSON text");
        }
    }

    static void require(JsonParser parser, JsonToken token, String otherwise) {
        if (!parser.hasToken(token)) {
            throw RefusedRequest.malformed(otherwise);
        }
    }

    /** Moves to the next member's value, whose name is then the parser's current one. False at the object's end. */
    static boolean nextMember(JsonParser parser) throws IOException {
        return parser.nextValue() != JsonToken.END_OBJECT;
    }

    /** The text of an object, from its names and its values' own texts. */
    static String object(Map<String, String> members) {
        StringJoiner object = new StringJoiner(",", "{", "}");
        members.forEach((name, value) -> object.add(JsonWriter.compact(Json.of(name)) + ":" + value));
        return object.toString();
    }
}
