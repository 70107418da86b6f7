package dev.compileml4j.formats.onnx;

import ai.onnx.proto.OnnxMl.NodeProto;
import dev.compileml4j.formats.read.NumberList;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A node of an ONNX graph. */
final class OnnxOperator {
    private static final int MAX_ATTRIBUTES = 32;
    private static final Set<String> STANDARD_DOMAINS = Set.of("", "ai.onnx", "ai.onnx.ml");

    private final List<String> inputs = new ArrayList<>();
    private final List<String> outputs = new ArrayList<>();
    private final Map<String, OnnxAttribute> attributes = new HashMap<>();
    private String type = "";
    private String domain = "";

    OnnxOperator(ProtobufReader in) throws IOException {
        in.message(field -> {
            switch (field) {
                case NodeProto.INPUT_FIELD_NUMBER -> inputs.add(in.text());
                case NodeProto.OUTPUT_FIELD_NUMBER -> outputs.add(in.text());
                case NodeProto.OP_TYPE_FIELD_NUMBER -> type = in.text();
                case NodeProto.ATTRIBUTE_FIELD_NUMBER -> add(new OnnxAttribute(in));
                case NodeProto.DOMAIN_FIELD_NUMBER -> domain = in.text();
            }
            ModelLimit.FEATURES.check(Math.max(inputs.size(), outputs.size()));
        });
        if (inputs.isEmpty() && !type.equals("Constant")) {
            throw ModelRefusal.corrupt("the operator " + ModelRefusal.quote(type) + " has no input");
        }
    }

    private void add(OnnxAttribute attribute) {
        // A tensor attribute is the plain one in double precision.
        String name = attribute.name().replace("_as_tensor", "");
        if (attributes.put(name, attribute) != null || attributes.size() > MAX_ATTRIBUTES) {
            throw ModelRefusal.corrupt(
                    "an operator has the attribute " + ModelRefusal.quote(name) + " twice, or has too many");
        }
    }

    /** The operator's name, qualified if it is not one of the standard's. */
    String type() {
        return STANDARD_DOMAINS.contains(domain) ? type : domain + "." + type;
    }

    List<String> inputs() {
        return inputs;
    }

    List<String> outputs() {
        return outputs;
    }

    Set<String> attributeNames() {
        return attributes.keySet();
    }

    /** Empty if the attribute is absent. */
    NumberList numbers(String name) {
        OnnxAttribute attribute = attributes.get(name);
        return attribute == null ? new NumberList("the attribute " + name) : attribute.numbers();
    }

    /** Empty if the attribute is absent. */
    List<String> texts(String name) {
        OnnxAttribute attribute = attributes.get(name);
        return attribute == null ? List.of() : attribute.texts();
    }

    int integer(String name, int absent) {
        return attributes.containsKey(name) ? numbers(name).integer(0) : absent;
    }

    String text(String name, String absent) {
        if (attributes.containsKey(name) && texts(name).size() != 1) {
            throw ModelRefusal.corrupt("the attribute " + name + " is not one text");
        }
        return attributes.containsKey(name) ? texts(name).get(0) : absent;
    }
}
