package dev.compileml4j.formats.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import java.io.IOException;
import java.io.InputStream;

/** JSON text, through Jackson's parser. */
final class JsonTokens implements TokenStream {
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
    public JsonToken next() throws IOException {
        JsonToken token = parser.nextToken();
        if (token == JsonToken.FIELD_NAME) {
            keys.count(parser.currentName());
        }
        return token == null ? JsonToken.NOT_AVAILABLE : token;
    }

    @Override
    public String text() throws IOException {
        return parser.getText();
    }

    @Override
    public double number() throws IOException {
        return parser.getValueAsDouble();
    }

    /** The parser's complaint, without its talk of settings that our users cannot change. */
    static ModelFileException refusal(JsonProcessingException failure) {
        String complaint = failure.getOriginalMessage();
        if (failure instanceof StreamConstraintsException && !complaint.startsWith("Number")) {
            return (complaint.startsWith("Name") ? ModelLimit.KEY_BYTES : ModelLimit.TOKEN_BYTES).passed();
        }
        JsonLocation at = failure.getLocation();
        String place = at == null ? "" : " at column " + at.getColumnNr();
        String cause = complaint.split(":| \\(", 2)[0];
        return ModelRefusal.corrupt(
                "the JSON is not valid" + place + " (" + cause + ")", at == null ? 0 : at.getLineNr());
    }
}
