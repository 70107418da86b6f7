package dev.compileml4j.data.jsonl;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.block.TableCode;
import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.data.block.UnusableValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One line that is not blank.
 *
 * @param number from 1
 * @param text without the spaces around it
 */
record JsonLine(long number, String text) {
    /** Python and DuckDB write NaN and Infinity without quotes. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .build();

    private static final Sentence NESTED =
            Sentence.of("is nested, and a cell holds one value. Give each of its values a key of its own");

    /**
     * Replaces the lists' contents with the object's keys and values, or says why the line is no object.
     *
     * @param values null to read only the keys, which is quicker
     */
    Optional<Problem> read(List<String> keys, @Nullable List<Object> values) {
        keys.clear();
        if (values != null) {
            values.clear();
        }
        if (!text.startsWith("{")) {
            return fault("the line is not a JSON object. Write each record as {\"name\": value, ...}");
        }
        try (JsonParser parser = FACTORY.createParser(text.toCharArray())) {
            parser.nextToken();
            while (parser.nextValue() != JsonToken.END_OBJECT) {
                keys.add(TextCells.trim(parser.currentName()));
                if (values != null) {
                    values.add(value(parser));
                } else {
                    parser.skipChildren();
                }
            }
            return position(parser) == text.length() - 1
                    ? Optional.empty()
                    : fault("more text follows the object. Put each record on a line of its own, with no comma");
        } catch (StreamConstraintsException e) {
            return fault("a key or a number is too long, or the values are nested too deeply");
        } catch (JsonProcessingException e) {
            long at = e.getLocation().getCharOffset();
            return fault(
                    !text.endsWith("}") || at >= text.length()
                            ? "the line ends before its object does, so it was cut short or broken in two"
                            : "the line is not valid JSON, near character " + (at + 1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A whole number keeps its digits, however many: as an identifier or a label it must not be rounded. */
    private Object value(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token.isStructStart()) {
            int start = position(parser);
            parser.skipChildren();
            return new UnusableValue(text.substring(start, position(parser) + 1), NESTED);
        }
        if (token == JsonToken.VALUE_NUMBER_FLOAT) {
            String written = parser.getText();
            double number = parser.getDoubleValue();
            // As text, 1e999 is refused for its size, and Infinity is read.
            return Double.isInfinite(number) ? written : number;
        }
        return token == JsonToken.VALUE_NULL ? "" : parser.getText();
    }

    private static int position(JsonParser parser) {
        return (int) parser.currentTokenLocation().getCharOffset();
    }

    private static Optional<Problem> fault(String cause) {
        return Optional.of(Problem.of(TableCode.NOT_A_JSON_RECORD, cause));
    }
}
