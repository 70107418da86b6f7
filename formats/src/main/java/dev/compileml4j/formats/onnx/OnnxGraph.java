package dev.compileml4j.formats.onnx;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import dev.compileml4j.formats.read.NumberList;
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

/** An ONNX graph whose one tree ensemble gets the inputs unchanged, and whose scores leave unchanged or scaled. */
final class OnnxGraph {
    private static final int MAX_OPERATORS = 3 * ModelLimit.FEATURES.max();

    /** A converter writes a constant or two. More than these are passed over, so that a file cannot fill the heap with them. */
    private static final int MAX_SCALARS = 1000;

    private static final int MAX_SCALAR_NAME_CHARS = 1000;

    private static final Set<String> ENSEMBLES =
            Set.of("TreeEnsembleRegressor", "TreeEnsembleClassifier", "TreeEnsemble");

    private final Map<String, GraphInput> inputs = new HashMap<>();
    private final List<OnnxOperator> operators = new ArrayList<>();
    private final Map<String, OnnxOperator> producers = new HashMap<>();
    private final Map<String, Double> scalars = new HashMap<>();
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
                case ModelProto.GRAPH_FIELD_NUMBER -> readGraph(in);
                case ModelProto.OPSET_IMPORT_FIELD_NUMBER ->
                    in.messageField(
                            OperatorSetIdProto.DOMAIN_FIELD_NUMBER,
                            domain -> importsMlOperators |= in.text().equals("ai.onnx.ml"));
            }
        });
    }

    private void readGraph(ProtobufReader in) throws IOException {
        in.message(field -> {
            switch (field) {
                case GraphProto.NODE_FIELD_NUMBER -> add(new OnnxOperator(in));
                case GraphProto.INITIALIZER_FIELD_NUMBER -> readInitializer(in);
                case GraphProto.INPUT_FIELD_NUMBER -> readInput(in);
            }
        });
    }

    private void readInitializer(ProtobufReader in) throws IOException {
        NumberList values = new NumberList("a constant");
        OnnxTensor tensor = new OnnxTensor(in, values);
        if (tensor.wasRead()) {
            keepIfScalar(tensor.name(), values);
        }
    }

    private void keepIfScalar(String name, NumberList values) {
        if (values.size() == 1 && scalars.size() < MAX_SCALARS && name.length() <= MAX_SCALAR_NAME_CHARS) {
            scalars.put(name, values.number(0));
        }
    }

    private void add(OnnxOperator operator) {
        if (operators.size() == MAX_OPERATORS) {
            throw ModelRefusal.unsupported("the graph has more than " + MAX_OPERATORS + " operators");
        }
        if (isEnsemble(operator) && operators.stream().anyMatch(OnnxGraph::isEnsemble)) {
            throw ModelRefusal.unsupported("the graph has several tree ensembles");
        }
        operators.add(operator);
        if (operator.type().equals("Constant") && operator.outputs().size() == 1) {
            keepIfScalar(operator.outputs().get(0), operator.numbers("value"));
        }
        operator.outputs().forEach(output -> producers.put(output, operator));
    }

    private void readInput(ProtobufReader in) throws IOException {
        GraphInput input = new GraphInput();
        in.message(field -> {
            switch (field) {
                case ValueInfoProto.NAME_FIELD_NUMBER -> input.name = in.text();
                case ValueInfoProto.TYPE_FIELD_NUMBER ->
                    in.messageField(TypeProto.TENSOR_TYPE_FIELD_NUMBER, tensor -> readTensorType(in, input));
            }
        });
        inputs.put(input.name, input);
        ModelLimit.FEATURES.check(inputs.size());
    }

    private static void readTensorType(ProtobufReader in, GraphInput input) throws IOException {
        in.message(field -> {
            switch (field) {
                case TypeProto.Tensor.ELEM_TYPE_FIELD_NUMBER -> input.elementType = (int) in.integer();
                case TypeProto.Tensor.SHAPE_FIELD_NUMBER ->
                    in.messageField(TensorShapeProto.DIM_FIELD_NUMBER, dimension -> {
                        input.rank++;
                        input.width = 0;
                        in.messageField(
                                TensorShapeProto.Dimension.DIM_VALUE_FIELD_NUMBER, value -> input.width = in.integer());
                    });
            }
        });
    }

    private static boolean isEnsemble(OnnxOperator operator) {
        return ENSEMBLES.contains(operator.type());
    }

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
        return ensemble;
    }

    /** What the scores are multiplied by on their way out, as a forest's sum is divided by its trees. */
    double outputFactor(OnnxOperator ensemble) {
        Map<String, Double> factors =
                new HashMap<>(Map.of(ensemble.outputs().get(ensemble.outputs().size() - 1), 1.0));
        Set<String> passedOn = new HashSet<>();
        for (OnnxOperator operator : operators) {
            for (String input : operator.inputs()) {
                Double factor = factors.get(input);
                if (factor != null) {
                    double after = factor * factorOf(operator, input);
                    passedOn.add(input);
                    operator.outputs().forEach(output -> factors.put(output, after));
                }
            }
        }
        factors.keySet().removeAll(passedOn);
        Set<Double> leaving = Set.copyOf(factors.values());
        if (leaving.size() != 1) {
            throw ModelRefusal.unsupported("the graph does not give the trees' output on one scale");
        }
        return leaving.iterator().next();
    }

    private double factorOf(OnnxOperator operator, String scores) {
        if (keepsValues(operator) || Set.of("ZipMap", "Reshape").contains(operator.type())) {
            return 1;
        }
        List<String> operands = operator.inputs();
        boolean first = operands.get(0).equals(scores);
        Double constant = operands.size() == 2 ? scalars.get(operands.get(first ? 1 : 0)) : null;
        if (constant != null && constant != 0 && Double.isFinite(constant)) {
            if (operator.type().equals("Mul")) {
                return constant;
            } else if (operator.type().equals("Div") && first) {
                return 1 / constant;
            }
        }
        throw ModelRefusal.unsupported("a " + ModelRefusal.quote(operator.type()) + " node changes the trees' output");
    }

    private static boolean keepsValues(OnnxOperator operator) {
        return operator.type().equals("Identity")
                || castsTo(operator, DataType.FLOAT_VALUE)
                || castsTo(operator, DataType.DOUBLE_VALUE);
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
            // Older files list their constants among the inputs.
            named &= inputs.size()
                    > scalars.keySet().stream().filter(inputs::containsKey).count() + 1;
        } else if (keepsValues(producer)) {
            collect(producer.inputs().get(0), float32 || castsTo(producer, DataType.FLOAT_VALUE), level + 1, features);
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
        boolean integers = input.elementType == DataType.INT32_VALUE || input.elementType == DataType.INT64_VALUE;
        boolean reals = input.elementType == DataType.FLOAT_VALUE || input.elementType == DataType.DOUBLE_VALUE;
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
            features.add(SourceFeature.number(tensor, float32 || input.elementType == DataType.FLOAT_VALUE));
        }
    }
}
