package dev.compileml4j.formats.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.NameMeter;
import java.io.IOException;
import java.io.InputStream;

final class JsonTokens implements Tokens {
    // XGBoost writes a bare NaN as the threshold of a category split.
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(ModelLimit.TOKEN_BYTES.max())
                    .maxNameLength(ModelLimit.KEY_BYTES.max())
                    .build())
            .build();

    private final JsonParser parser;
    private final NameMeter keys = new NameMeter();

    JsonTokens(InputStream in) throws IOException {
        parser = FACTORY.createParser(in);
    }

    @Override
    public Token next() throws IOException {
        JsonToken token = parser.nextToken();
        if (token == null) {
            return Token.END;
        }
        if (token == JsonToken.FIELD_NAME) {
            keys.count(parser.currentName());
        }
        return switch (token) {
            case START_OBJECT -> Token.OBJECT;
            case START_ARRAY -> Token.ARRAY;
            case END_OBJECT, END_ARRAY -> Token.END;
            case FIELD_NAME, VALUE_STRING -> Token.TEXT;
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Token.NUMBER;
            case VALUE_TRUE, VALUE_FALSE -> Token.BOOLEAN;
            default -> Token.NULL;
        };
    }

    @Override
    public String text() throws IOException {
        return parser.getText();
    }

    @Override
    public double number() throws IOException {
        return parser.getValueAsDouble();
    }
}
