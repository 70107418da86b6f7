package dev.compileml4j.formats.onnx;

import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel.Naming;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An ONNX graph whose one tree ensemble gets the inputs unchanged, and whose scores leave unchanged.
 * The field numbers are those of ModelProto, GraphProto, ValueInfoProto and TypeProto in onnx.proto.
 */
final class OnnxGraph {
    private static final int MAX_OPERATORS = 3 * ModelLimit.FEATURES.max();
    private static final Set<String> ENSEMBLES =
            Set.of("TreeEnsembleRegressor", "TreeEnsembleClassifier", "TreeEnsemble");

    private final Map<String, GraphInput> inputs = new HashMap<>();
    private final List<OnnxOperator> operators = new ArrayList<>();
    private final Map<String, OnnxOperator> producers = new HashMap<>();
    private boolean importsMlOperators;
    private boolean named = true;

    private static final class GraphInput {
        String name = "";
        int elementType;
        int rank;
        /** The last dimension; 0 if the file leaves it open. */
        long width;
    }

    OnnxGraph(ProtobufReader in) throws IOException {
        in.fields(field -> {
            switch (field) {
                case 7 -> readGraph(in);
                case 8 ->
                    in.messageField(1, domain -> importsMlOperators |= in.text().equals("ai.onnx.ml"));
            }
        });
    }

    private void readGraph(ProtobufReader in) throws IOException {
        in.message(field -> {
            switch (field) {
                case 1 -> add(new OnnxOperator(in));
                case 11 -> readInput(in);
            }
        });
    }

    private void add(OnnxOperator operator) {
        if (operators.size() == MAX_OPERATORS) {
            throw ModelRefusal.unsupported("the graph has more than " + MAX_OPERATORS + " operators");
        }
        if (isEnsemble(operator) && operators.stream().anyMatch(OnnxGraph::isEnsemble)) {
            throw ModelRefusal.unsupported("the graph has several tree ensembles");
        }
        operators.add(operator);
        operator.outputs().forEach(output -> producers.put(output, operator));
    }

    private void readInput(ProtobufReader in) throws IOException {
        GraphInput input = new GraphInput();
        in.message(field -> {
            switch (field) {
                case 1 -> input.name = in.text();
                case 2 -> in.messageField(1, tensor -> readTensorType(in, input));
            }
        });
        inputs.put(input.name, input);
        ModelLimit.FEATURES.check(inputs.size());
    }

    private static void readTensorType(ProtobufReader in, GraphInput input) throws IOException {
        in.message(field -> {
            switch (field) {
                case 1 -> input.elementType = (int) in.integer();
                case 2 ->
                    in.messageField(1, dimension -> {
                        input.rank++;
                        input.width = 0;
                        in.messageField(1, value -> input.width = in.integer());
                    });
            }
        });
    }

    private static boolean isEnsemble(OnnxOperator operator) {
        return ENSEMBLES.contains(operator.type());
    }

    /** The ensemble, once it is known that what follows it only repackages its scores. */
    OnnxOperator ensemble() {
        if (operators.isEmpty()) {
            throw ModelRefusal.corrupt("it has no graph");
        }
        OnnxOperator ensemble = operators.stream()
                .filter(OnnxGraph::isEnsemble)
                .findFirst()
                .orElseThrow(() -> ModelRefusal.unsupported("the graph has no tree ensemble"));
        if (!importsMlOperators || ensemble.outputs().isEmpty()) {
            throw ModelRefusal.corrupt("the ensemble has no output, or the list of operator sets is missing");
        }
        Set<String> scores =
                new HashSet<>(Set.of(ensemble.outputs().get(ensemble.outputs().size() - 1)));
        for (OnnxOperator operator : operators) {
            if (operator.inputs().stream().anyMatch(scores::contains)) {
                if (!keepsValues(operator) && !Set.of("ZipMap", "Reshape").contains(operator.type())) {
                    throw ModelRefusal.unsupported(
                            "a " + ModelRefusal.quote(operator.type()) + " node changes the trees' output");
                }
                scores.addAll(operator.outputs());
            }
        }
        return ensemble;
    }

    private static boolean keepsValues(OnnxOperator operator) {
        return operator.type().equals("Identity")
                || castsTo(operator, OnnxAttribute.FLOAT)
                || castsTo(operator, OnnxAttribute.DOUBLE);
    }

    private static boolean castsTo(OnnxOperator operator, int elementType) {
        return operator.type().equals("Cast") && operator.integer("to", 0) == elementType;
    }

    /** The columns that reach the ensemble, in order. */
    List<SourceFeature> features(OnnxOperator ensemble) {
        List<SourceFeature> features = new ArrayList<>();
        collect(ensemble.inputs().get(0), false, 0, features);
        if (!named) {
            for (int i = 0; i < features.size(); i++) {
                features.set(i, SourceFeature.number("f" + i, features.get(i).float32()));
            }
        }
        return features;
    }

    /** The {@link #features} have names if each is a graph input of its own, as when converted from a data frame. */
    Naming naming() {
        return named ? Naming.EXACT : Naming.POSITIONAL;
    }

    private void collect(String tensor, boolean float32, int level, List<SourceFeature> features) {
        ModelLimit.NESTING.check(level);
        OnnxOperator producer = producers.get(tensor);
        if (producer == null) {
            addColumns(tensor, float32, features);
            named &= inputs.size() > 1;
        } else if (keepsValues(producer)) {
            collect(producer.inputs().get(0), float32 || castsTo(producer, OnnxAttribute.FLOAT), level + 1, features);
        } else if (producer.type().equals("Concat") && Math.abs(producer.integer("axis", 0)) == 1) {
            producer.inputs().forEach(part -> collect(part, float32, level + 1, features));
        } else {
            throw ModelRefusal.unsupported(
                    "a " + ModelRefusal.quote(producer.type()) + " node changes the inputs before the trees");
        }
    }

    private void addColumns(String tensor, boolean float32, List<SourceFeature> features) {
        GraphInput input = inputs.get(tensor);
        if (input == null) {
            throw ModelRefusal.corrupt("nothing in the graph provides " + ModelRefusal.quote(tensor));
        }
        boolean integers = input.elementType == OnnxAttribute.INT32 || input.elementType == OnnxAttribute.INT64;
        boolean reals = input.elementType == OnnxAttribute.FLOAT || input.elementType == OnnxAttribute.DOUBLE;
        if (!(integers || reals) || input.rank != 2 || input.width <= 0) {
            throw ModelRefusal.unsupported(
                    "the input " + ModelRefusal.quote(tensor) + " is not a matrix of numbers with a stated width");
        }
        ModelLimit.FEATURES.check(input.width);
        ModelLimit.FEATURES.check(features.size() + input.width);
        named &= input.width == 1;
        if (integers && !float32) {
            throw ModelRefusal.unsupported("the integer input " + ModelRefusal.quote(tensor) + " is not cast to float");
        }
        for (int i = 0; i < input.width; i++) {
            features.add(SourceFeature.number(tensor, float32 || input.elementType == OnnxAttribute.FLOAT));
        }
    }
}
