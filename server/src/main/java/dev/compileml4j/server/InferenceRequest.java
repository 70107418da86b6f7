package dev.compileml4j.server;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.OneLineJson;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The body of an Open Inference Protocol request: one tensor for each column.
 *
 * @param outputs the names that were asked for; empty for all
 */
record InferenceRequest(Json id, List<InputTensor> inputs, List<String> outputs) {
    /** Clients that send elements as bytes, as Triton's and KServe's do by default, give the JSON's length in this. */
    static final String JSON_LENGTH_HEADER = "Inference-Header-Content-Length";

    /** Each record repeats the names, so a small body could otherwise stand for any amount of text. */
    private static final int NAME_BYTES_PER_BODY_BYTE = 8;

    static InferenceRequest read(byte[] body, @Nullable String jsonLength, RequestLimits limits) {
        if (jsonLength != null && !(jsonLength.matches("[0-9]{1,9}") && Integer.parseInt(jsonLength) <= body.length)) {
            throw RefusedRequest.malformed(JSON_LENGTH_HEADER + " must be the number of bytes of JSON in the body");
        }
        int jsonBytes = jsonLength == null ? body.length : Integer.parseInt(jsonLength);
        ByteBuffer binary = ByteBuffer.wrap(body, jsonBytes, body.length - jsonBytes);
        try {
            InferenceRequest request = RequestJson.read(body, jsonBytes, parser -> read(parser, binary, limits));
            if (binary.hasRemaining()) {
                throw RefusedRequest.malformed("the body has more bytes than its tensors claim");
            }
            request.requireOneTable(limits);
            return request;
        } catch (JsonException e) {
            throw RefusedRequest.malformed("a tensor is wrongly described: " + e.getMessage());
        }
    }

    private static InferenceRequest read(JsonParser parser, ByteBuffer binary, RequestLimits limits)
            throws IOException {
        RequestJson.require(parser, JsonToken.START_OBJECT, "send an object with \"inputs\"");
        String id = "null";
        List<InputTensor> inputs = new ArrayList<>();
        List<String> outputs = List.of();
        while (RequestJson.nextMember(parser)) {
            switch (parser.currentName()) {
                case "id" -> id = OneLineJson.copy(parser);
                case "inputs" -> {
                    RequestJson.require(parser, JsonToken.START_ARRAY, "\"inputs\" is a list of tensors");
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        inputs.add(InputTensor.read(parser, binary, limits));
                    }
                }
                case "outputs" -> outputs = names(JsonField.root(JsonReader.read(OneLineJson.copy(parser))));
                default -> parser.skipChildren();
            }
        }
        return new InferenceRequest(GivenRecord.idOf(id), inputs, outputs);
    }

    private static List<String> names(JsonField outputs) {
        return outputs.readOr(List.<JsonField>of(), JsonField::items).stream()
                .map(output -> output.get("name").text())
                .distinct()
                .toList();
    }

    private void requireOneTable(RequestLimits limits) {
        if (inputs.isEmpty()) {
            throw RefusedRequest.malformed("the request has no \"inputs\". Send one tensor for each of the model's");
        }
        Set<String> names = new HashSet<>();
        long nameChars = 0;
        for (InputTensor tensor : inputs) {
            if (!names.add(tensor.name())) {
                throw RefusedRequest.malformed("there are two tensors called \"" + tensor.name() + "\"");
            }
            if (tensor.elements().size() != size()) {
                throw RefusedRequest.malformed(
                        "\"" + tensor.name() + "\" has " + tensor.elements().size()
                                + " elements, and \"" + inputs.get(0).name() + "\" has " + size()
                                + ". Each needs one for every record");
            }
            nameChars += tensor.name().length();
        }
        if (nameChars * size() > (long) NAME_BYTES_PER_BODY_BYTE * limits.bodyBytes()) {
            throw new RefusedRequest(
                    HttpStatus.CONTENT_TOO_LARGE,
                    "the records are too large once each has its names. Send them in parts");
        }
    }

    int size() {
        return inputs.get(0).elements().size();
    }

    /** The records share the request's id, so each of several also says which it is. */
    List<GivenRecord> records() {
        List<GivenRecord> records = new ArrayList<>(size());
        for (int index = 0; index < size(); index++) {
            Map<String, String> members = new LinkedHashMap<>();
            for (InputTensor tensor : inputs) {
                members.put(tensor.name(), tensor.elements().get(index));
            }
            Json.Obj notes = size() == 1 ? Json.object() : Json.object().with("index", index);
            records.add(new GivenRecord(id, notes, RequestJson.object(members)));
        }
        return records;
    }
}
