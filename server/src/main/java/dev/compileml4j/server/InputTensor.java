package dev.compileml4j.server;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.OneLineJson;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One column of an inference request.
 *
 * @param elements each record's value, as JSON text
 */
record InputTensor(String name, List<String> elements) {
    private static final String SHAPE = "each input is an object with a name, a shape, a datatype and data";

    /** Reads the tensor at the parser. If its elements follow the JSON as bytes, they are taken from {@code binary}. */
    static InputTensor read(JsonParser parser, ByteBuffer binary, RequestLimits limits) throws IOException {
        RequestJson.require(parser, JsonToken.START_OBJECT, SHAPE);
        Json.Obj described = Json.object();
        List<String> data = new ArrayList<>();
        while (RequestJson.nextMember(parser)) {
            switch (parser.currentName()) {
                case "name", "shape", "datatype", "parameters" ->
                    described = described.with(parser.currentName(), JsonReader.read(OneLineJson.copy(parser)));
                case "data" -> flatten(parser, data, limits);
                default -> parser.skipChildren();
            }
        }
        JsonField tensor = JsonField.root(described);
        String name = tensor.get("name").text();
        TensorType type = TensorType.named(tensor.get("datatype").text());
        long rows = rows(name, tensor.get("shape").items());
        limits.requireRecords(rows);
        Optional<JsonField> binaryBytes =
                tensor.get("parameters").optional().flatMap(given -> given.find("binary_data_size"));
        List<String> elements = binaryBytes.isPresent() && data.isEmpty()
                ? unpack(name, type, binary, (int) binaryBytes.get().integer(0, binary.remaining()), limits)
                : data.stream().map(type::fromJson).toList();
        if (elements.size() != rows) {
            throw RefusedRequest.malformed(
                    "\"" + name + "\" has " + elements.size() + " elements, but its shape says " + rows);
        }
        return new InputTensor(name, elements);
    }

    /** Which value is which input is never guessed, so a matrix of several columns is refused. */
    private static long rows(String name, List<JsonField> shape) {
        if (shape.stream().skip(1).anyMatch(size -> size.integer() != 1)) {
            throw RefusedRequest.malformed("\"" + name + "\" must have the shape [n] or [n, 1]."
                    + " Send one tensor for each input, named as in the model's metadata");
        }
        return shape.isEmpty() ? 1 : shape.get(0).integer(0, Long.MAX_VALUE);
    }

    private static void flatten(JsonParser parser, List<String> data, RequestLimits limits) throws IOException {
        if (parser.isExpectedStartArrayToken()) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                flatten(parser, data, limits);
            }
        } else {
            data.add(OneLineJson.copy(parser));
            limits.requireRecords(data.size());
        }
    }

    private static List<String> unpack(
            String name, TensorType type, ByteBuffer binary, int bytes, RequestLimits limits) {
        ByteBuffer data = binary.slice(binary.position(), bytes).order(ByteOrder.LITTLE_ENDIAN);
        binary.position(binary.position() + bytes);
        List<String> elements = new ArrayList<>();
        try {
            while (data.hasRemaining()) {
                elements.add(type.fromBinary(data));
                limits.requireRecords(elements.size());
            }
        } catch (BufferUnderflowException e) {
            throw RefusedRequest.malformed("the bytes of \"" + name + "\" stop in the middle of an element");
        }
        return elements;
    }
}
