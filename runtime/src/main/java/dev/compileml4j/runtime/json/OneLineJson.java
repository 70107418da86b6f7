package dev.compileml4j.runtime.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * Copies a JSON value onto one line, with each number's own digits. The copy is strict JSON, which a {@link Json} tree
 * need not be: Python's bare NaN becomes null, and Infinity a number too large for a double.
 */
public final class OneLineJson {
    private static final int RECORD_CHARS = 512;

    private OneLineJson() {}

    /** The text must be one that {@link JsonReader} accepts. */
    public static String of(String json) {
        try (JsonParser parser = JsonReader.FACTORY.createParser(json)) {
            parser.nextToken();
            return copy(parser);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Copies the value that starts at the parser's current token, and leaves the parser on its last one. */
    public static String copy(JsonParser parser) throws IOException {
        StringBuilder out = new StringBuilder(parser.currentToken().isStructStart() ? RECORD_CHARS : 0);
        int depth = 0;
        boolean afterValue = false;
        for (JsonToken token = parser.currentToken(); ; token = parser.nextToken()) {
            if (afterValue && !token.isStructEnd()) {
                out.append(',');
            }
            if (token == JsonToken.FIELD_NAME) {
                JsonWriter.quote(parser.currentName(), out);
                out.append(':');
            } else if (token == JsonToken.VALUE_STRING) {
                JsonWriter.quote(parser.getText(), out);
            } else if (token == JsonToken.VALUE_NUMBER_FLOAT && parser.isNaN()) {
                double value = parser.getDoubleValue();
                out.append(Double.isNaN(value) ? "null" : value > 0 ? "1e999" : "-1e999");
            } else {
                out.append(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
            }
            afterValue = token.isScalarValue() || token.isStructEnd();
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            if (depth == 0) {
                return out.toString();
            }
        }
    }
}
