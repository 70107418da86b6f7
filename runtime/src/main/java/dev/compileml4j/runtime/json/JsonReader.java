package dev.compileml4j.runtime.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads one JSON document, with Python's bare NaN and Infinity, and within limits on size and nesting. */
public final class JsonReader {
    public static final int MAX_BYTES = 128 << 20;
    private static final int MAX_NESTING = 200;
    private static final int MAX_KEY_BYTES = 50_000;
    private static final int MAX_TEXT_CHARS = 1 << 20;
    private static final int MAX_DIGITS = 5_000;
    private static final int UNCOUNTED_CHARS = 100_000;

    static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxDocumentLength(MAX_BYTES)
                    .maxStringLength(MAX_TEXT_CHARS)
                    .maxNameLength(MAX_KEY_BYTES)
                    .maxNumberLength(MAX_DIGITS)
                    .build())
            .build();

    // Most of a model's numbers are node indexes and leaf markers; sharing them halves its memory.
    private static final int SMALLEST_SHARED = -2;
    private static final List<Json> SHARED_INTS =
            LongStream.range(SMALLEST_SHARED, 128).mapToObj(Json::of).toList();
    private static final Json ZERO = Json.of(0.0);

    private final JsonParser parser;

    /** Null for a text too short to pass a limit, such as one record. */
    private final @Nullable JsonBudget budget;

    private JsonReader(JsonParser parser, boolean counts) {
        this.parser = parser;
        this.budget = counts ? new JsonBudget(this::problem) : null;
    }

    /** Reads to the end of the stream, and leaves it open. */
    public static Json read(InputStream in) throws IOException {
        try (JsonParser parser = FACTORY.createParser(in)) {
            return new JsonReader(parser, true).document();
        } catch (CharConversionException e) {
            throw new JsonException("line 1", "this is not JSON text");
        }
    }

    public static Json read(String text) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            return new JsonReader(parser, text.length() > UNCOUNTED_CHARS).document();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Json document() throws IOException {
        try {
            if (parser.nextToken() == null) {
                throw problem("the document is empty");
            }
            Json document = value(0);
            if (parser.nextToken() != null) {
                throw problem("there is more text after the end of the document");
            }
            return document;
        } catch (JsonEOFException e) {
            throw problem("the document stops before its end; was the file cut short?");
        } catch (StreamConstraintsException e) {
            throw problem(limitPassed(e.getOriginalMessage()));
        } catch (JsonProcessingException e) {
            throw problem("not valid JSON: "
                    + (parser.getParsingContext().inRoot() && parser.currentToken() == null
                            ? "it should start with {. Is this a table, given in the place of a JSON file?"
                            : explain(e.getOriginalMessage())));
        }
    }

    private static String limitPassed(String complaint) {
        if (complaint.startsWith("Document")) {
            return "the document is larger than the limit of " + (MAX_BYTES >> 20) + " MiB";
        }
        return String.format(
                Locale.ROOT,
                "a value is too long. The limits are %,d characters in a string, %,d bytes in a key and %,d digits",
                MAX_TEXT_CHARS,
                MAX_KEY_BYTES,
                MAX_DIGITS);
    }

    /** The parser's complaint, in our users' terms. */
    public static String explain(String complaint) {
        if (complaint.contains("comment?")) {
            return "it cannot hold comments";
        }
        // Past these marks Jackson talks of its own settings, which our users cannot change.
        String cause = complaint.replaceFirst("(?s)( \\(for | \\(start marker|: enable).*", "");
        return cause.matches("Unexpected character \\('[}\\]].*")
                ? cause + ". Look for a spare comma before it"
                : cause;
    }

    private Json value(int nesting) throws IOException {
        if (nesting > MAX_NESTING) {
            throw problem("values are nested more than " + MAX_NESTING + " levels deep");
        }
        Json value = switch (parser.currentToken()) {
            case START_OBJECT -> object(nesting);
            case START_ARRAY -> array(nesting);
            case VALUE_STRING -> Json.of(accepted(parser.getText()));
            case VALUE_NUMBER_INT -> integer();
            case VALUE_NUMBER_FLOAT -> real(parser.getDoubleValue());
            case VALUE_TRUE, VALUE_FALSE -> Json.of(parser.getBooleanValue());
            default -> Json.NULL;
        };
        if (budget != null) {
            budget.add(value);
        }
        return value;
    }

    private Json object(int nesting) throws IOException {
        Map<String, Json> members = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String key = accepted(parser.currentName());
            if (budget != null) {
                budget.addKey(key);
            }
            if (members.containsKey(key)) {
                throw problem("the key \"" + key + "\" appears twice in one object");
            }
            parser.nextToken();
            members.put(key, value(nesting + 1));
        }
        return members.isEmpty() ? Json.object() : new Json.Obj(members);
    }

    private Json array(int nesting) throws IOException {
        List<Json> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(value(nesting + 1));
        }
        return new Json.Array(items);
    }

    private Json integer() throws IOException {
        if (parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
            return new Json.BigInt(parser.getBigIntegerValue());
        }
        long value = parser.getLongValue();
        return isShared(value) ? SHARED_INTS.get((int) value - SMALLEST_SHARED) : Json.of(value);
    }

    /** Whether reading this value makes no new object. */
    static boolean isShared(Json value) {
        return value instanceof Json.Int integer ? isShared(integer.value()) : ZERO.equals(value);
    }

    private static boolean isShared(long value) {
        return value >= SMALLEST_SHARED && value < SMALLEST_SHARED + SHARED_INTS.size();
    }

    private static Json real(double value) {
        return Double.doubleToRawLongBits(value) == 0 ? ZERO : Json.of(value);
    }

    private String accepted(String text) {
        // Half a surrogate pair has no UTF-8 form, so two different documents would share a hash.
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            if (Character.isSurrogate(text.charAt(at)) && Character.isBmpCodePoint(text.codePointAt(at))) {
                throw problem("a string holds half of a surrogate pair");
            }
        }
        return text;
    }

    private JsonException problem(String cause) {
        JsonLocation at = parser.currentLocation();
        return new JsonException("line " + at.getLineNr() + ", column " + at.getColumnNr(), cause);
    }
}
