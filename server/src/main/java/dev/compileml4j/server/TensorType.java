package dev.compileml4j.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.json.OneLineJson;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/** The protocol's types of element, and how each becomes a JSON value of a record. */
enum TensorType {
    BOOL,
    INT8,
    INT16,
    INT32,
    INT64,
    UINT8,
    UINT16,
    UINT32,
    UINT64,
    FP32,
    FP64,
    BYTES;

    static TensorType named(String name) {
        return Arrays.stream(values())
                .filter(type -> type.name().equals(name))
                .findFirst()
                .orElseThrow(() -> RefusedRequest.malformed(
                        "a tensor's datatype is one of " + Arrays.toString(values()) + ", not \"" + name + "\""));
    }

    /**
     * An element that came as JSON. Clients write the 4-byte 22.2 as 22.200000762939453, and the input contract says
     * that it means 22.2. A number that no 4-byte float equals was typed, and stays as it is.
     */
    String fromJson(String element) {
        if (this == FP32 && element.matches("-?[0-9]+[.eE].*")) {
            double value = Double.parseDouble(element);
            return (float) value == value ? number(ShortestDouble.decimalOf((float) value)) : element;
        }
        return element;
    }

    /** The next element of a little-endian buffer. */
    String fromBinary(ByteBuffer data) {
        return switch (this) {
            case BOOL -> String.valueOf(data.get() != 0);
            case INT8 -> String.valueOf(data.get());
            case INT16 -> String.valueOf(data.getShort());
            case INT32 -> String.valueOf(data.getInt());
            case INT64 -> String.valueOf(data.getLong());
            case UINT8 -> String.valueOf(Byte.toUnsignedInt(data.get()));
            case UINT16 -> String.valueOf(Short.toUnsignedInt(data.getShort()));
            case UINT32 -> Integer.toUnsignedString(data.getInt());
            case UINT64 -> Long.toUnsignedString(data.getLong());
            case FP32 -> number(ShortestDouble.decimalOf(data.getFloat()));
            case FP64 -> number(data.getDouble());
            case BYTES -> text(data);
        };
    }

    private static String number(double value) {
        return Double.isFinite(value) ? ShortestDouble.toString(value) : OneLineJson.of(Double.toString(value));
    }

    private static String text(ByteBuffer data) {
        int length = data.getInt();
        if (length < 0 || length > data.remaining()) {
            throw new BufferUnderflowException();
        }
        ByteBuffer bytes = data.slice(data.position(), length);
        data.position(data.position() + length);
        try {
            return JsonWriter.compact(Json.of(UTF_8.newDecoder().decode(bytes).toString()));
        } catch (CharacterCodingException e) {
            throw RefusedRequest.malformed("the elements of a BYTES tensor must be text in UTF-8");
        }
    }
}
