package dev.compileml4j.formats.onnx;

import dev.compileml4j.formats.read.NumberList;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An operator's attribute. Whether single, listed or in a tensor, its values end up as numbers or as texts. The field
 * numbers are those of AttributeProto and TensorProto in onnx.proto.
 */
final class OnnxAttribute {
    // Element types of a tensor.
    static final int FLOAT = 1;
    static final int UINT8 = 2;
    static final int INT32 = 6;
    static final int INT64 = 7;
    static final int DOUBLE = 11;

    private final Map<String, String> distinctTexts = new HashMap<>();
    private final List<String> texts = new ArrayList<>();
    private NumberList numbers = new NumberList("an attribute");
    private String name = "";
    private long textBytes;
    private int tensorType;
    private byte[] tensorBytes = {};

    OnnxAttribute(ProtobufReader in) throws IOException {
        in.message(field -> {
            switch (field) {
                case 1 -> setName(in.text());
                case 2, 7 -> in.floats(numbers);
                case 3, 8 -> in.integers(numbers);
                case 4, 9 -> addText(in.text());
                case 5 -> readTensor(in);
            }
        });
    }

    String name() {
        return name;
    }

    NumberList numbers() {
        return numbers;
    }

    List<String> texts() {
        return texts;
    }

    private void setName(String text) {
        name = text;
        if (numbers.size() == 0) {
            numbers = new NumberList("the attribute " + ModelRefusal.quote(name));
        }
    }

    // Equal texts share one string, since every node repeats one of seven words as its mode.
    private void addText(String text) {
        ModelLimit.NODES.check(texts.size() + 1L);
        if (distinctTexts.putIfAbsent(text, text) == null) {
            textBytes += 2L * text.length() + 100;
            ModelLimit.HELD_BYTES.check(textBytes);
        }
        texts.add(distinctTexts.getOrDefault(text, text));
    }

    private void readTensor(ProtobufReader in) throws IOException {
        in.message(field -> {
            switch (field) {
                case 2 -> tensorType = (int) in.integer();
                case 4 -> in.floats(numbers);
                case 5, 7 -> in.integers(numbers);
                case 9 -> tensorBytes = in.bytes(ModelLimit.HELD_BYTES);
                case 10 -> in.doubles(numbers);
                case 13 -> throw ModelRefusal.unsupported("the model keeps some of its numbers in another file");
            }
        });
        int width = switch (tensorType) {
            case UINT8 -> Byte.BYTES;
            case FLOAT -> Float.BYTES;
            case DOUBLE -> Double.BYTES;
            default -> throw ModelRefusal.unsupported("an attribute is a tensor of ONNX element type " + tensorType);
        };
        ByteBuffer raw = ByteBuffer.wrap(tensorBytes).order(ByteOrder.LITTLE_ENDIAN);
        while (raw.remaining() >= width) {
            numbers.add(tensorType == DOUBLE ? raw.getDouble() : tensorType == FLOAT ? raw.getFloat() : raw.get());
        }
        tensorBytes = new byte[0];
    }
}
