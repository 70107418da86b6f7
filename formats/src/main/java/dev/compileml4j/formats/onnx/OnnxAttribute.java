package dev.compileml4j.formats.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import dev.compileml4j.formats.read.NumberList;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An operator's attribute. Whether single, listed or in a tensor, its values end up as numbers or as texts. */
final class OnnxAttribute {
    private final Map<String, String> distinctTexts = new HashMap<>();
    private final List<String> texts = new ArrayList<>();
    private NumberList numbers = new NumberList("an attribute");
    private String name = "";
    private long textBytes;

    OnnxAttribute(ProtobufReader in) throws IOException {
        in.message(field -> {
            switch (field) {
                case AttributeProto.NAME_FIELD_NUMBER -> setName(in.text());
                case AttributeProto.F_FIELD_NUMBER, AttributeProto.FLOATS_FIELD_NUMBER -> in.floats(numbers);
                case AttributeProto.I_FIELD_NUMBER, AttributeProto.INTS_FIELD_NUMBER -> in.integers(numbers);
                case AttributeProto.S_FIELD_NUMBER, AttributeProto.STRINGS_FIELD_NUMBER -> addText(in.text());
                case AttributeProto.T_FIELD_NUMBER -> new OnnxTensor(in, numbers).requireRead();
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
}
