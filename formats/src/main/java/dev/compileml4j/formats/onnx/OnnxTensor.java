package dev.compileml4j.formats.onnx;

import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.compileml4j.formats.read.NumberList;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** A constant of the graph, or of an attribute. Only those of bytes, floats and doubles are of use to trees. */
final class OnnxTensor {
    private String name = "";
    private int elementType;
    private boolean external;

    /** Adds the tensor's values to {@code numbers}. */
    OnnxTensor(ProtobufReader in, NumberList numbers) throws IOException {
        List<byte[]> raw = new ArrayList<>(List.of(new byte[0]));
        in.message(field -> {
            switch (field) {
                case TensorProto.NAME_FIELD_NUMBER -> name = in.text();
                case TensorProto.DATA_TYPE_FIELD_NUMBER -> elementType = (int) in.integer();
                case TensorProto.FLOAT_DATA_FIELD_NUMBER -> in.floats(numbers);
                case TensorProto.INT32_DATA_FIELD_NUMBER, TensorProto.INT64_DATA_FIELD_NUMBER -> in.integers(numbers);
                case TensorProto.RAW_DATA_FIELD_NUMBER -> raw.set(0, in.bytes(ModelLimit.HELD_BYTES));
                case TensorProto.DOUBLE_DATA_FIELD_NUMBER -> in.doubles(numbers);
                case TensorProto.EXTERNAL_DATA_FIELD_NUMBER -> external = true;
            }
        });
        ByteBuffer bytes = ByteBuffer.wrap(raw.get(0)).order(ByteOrder.LITTLE_ENDIAN);
        while (width() > 0 && bytes.remaining() >= width()) {
            numbers.add(
                    width() == Double.BYTES
                            ? bytes.getDouble()
                            : width() == Float.BYTES ? bytes.getFloat() : bytes.get());
        }
    }

    private int width() {
        return switch (elementType) {
            case DataType.UINT8_VALUE -> Byte.BYTES;
            case DataType.FLOAT_VALUE -> Float.BYTES;
            case DataType.DOUBLE_VALUE -> Double.BYTES;
            default -> 0;
        };
    }

    String name() {
        return name;
    }

    /** Whether the values that were read are all that it holds. */
    boolean wasRead() {
        return !external && width() > 0;
    }

    void requireRead() {
        if (!wasRead()) {
            throw ModelRefusal.unsupported(
                    external
                            ? "the model keeps some of its numbers in another file"
                            : "an attribute is a tensor of ONNX element type " + elementType);
        }
    }
}
