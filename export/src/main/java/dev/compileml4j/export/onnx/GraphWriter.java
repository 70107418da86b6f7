package dev.compileml4j.export.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import dev.compileml4j.export.problems.ExportCode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects a graph's nodes and constants, and gives each value a name that no column has. */
final class GraphWriter {
    /** It keeps the file far below the 2 GB that a protocol buffer can have, and within a modest heap. */
    private static final long MOST_CONSTANT_BYTES = 128L << 20;

    private final GraphProto.Builder graph = GraphProto.newBuilder().setName("decision");
    private final Map<TensorProto, Tensor> constants = new HashMap<>();
    private final Set<String> names;
    private long constantBytes;
    private int values;

    /** No value will take one of these names. */
    GraphWriter(List<String> inputNames) {
        this.names = new HashSet<>(inputNames);
    }

    /**
     * A column of the user's record, as a matrix of one column. It has a spare last row, which no output shows, because
     * some of ONNX Runtime's operators end the whole process when they are given no rows.
     */
    Tensor input(String name, DataType type) {
        graph.addInput(vector(name, type));
        return withSpareRow(new Tensor(this, name), type == DataType.STRING ? texts(List.of("")) : reals(0));
    }

    /** Each record's number, from 1, and 0 in the spare row. */
    Tensor rowNumbers() {
        Tensor rows = node("Size", List.of(new Tensor(this, graph.getInput(0).getName())));
        return withSpareRow(node("Range", List.of(scalar(0), rows, scalar(1))).plus(1), integers(0));
    }

    private Tensor withSpareRow(Tensor vector, Tensor spare) {
        return node("Unsqueeze", List.of(node("Concat", List.of(vector, spare), attribute("axis", 0)), integers(1)));
    }

    /** Gives out a matrix of one column. Where an input has its name, it gets an underscore more. */
    String output(String name, DataType type, Tensor column) {
        String free = name;
        while (!names.add(free)) {
            free += "_";
        }
        Tensor vector = node("Squeeze", List.of(column, integers(1)));
        graph.addNode(
                described("Slice", List.of(vector, integers(0), integers(-1))).addOutput(free));
        graph.addOutput(vector(free, type));
        return free;
    }

    private static ValueInfoProto vector(String name, DataType type) {
        TensorShapeProto.Builder rows = TensorShapeProto.newBuilder()
                .addDim(TensorShapeProto.Dimension.newBuilder().setDimParam("rows"));
        TypeProto.Tensor.Builder tensor =
                TypeProto.Tensor.newBuilder().setElemType(type.getNumber()).setShape(rows);
        return ValueInfoProto.newBuilder()
                .setName(name)
                .setType(TypeProto.newBuilder().setTensorType(tensor))
                .build();
    }

    Tensor node(String operator, List<Tensor> inputs, AttributeProto... attributes) {
        return add(described(operator, inputs, attributes));
    }

    /** A runtime quotes a node's name when the node fails. */
    Tensor namedNode(String name, String operator, List<Tensor> inputs) {
        return add(described(operator, inputs).setName(name));
    }

    /** The largest values along the last axis, with ties to the lower index, as the standard requires. */
    Ranked topK(Tensor matrix, int count) {
        Ranked ranked = new Ranked(fresh(), fresh());
        graph.addNode(described("TopK", List.of(matrix, integers(count)))
                .addOutput(ranked.values().name())
                .addOutput(ranked.indices().name()));
        return ranked;
    }

    record Ranked(Tensor values, Tensor indices) {}

    /** Matrices side by side. */
    Tensor beside(List<Tensor> matrices) {
        return node("Concat", matrices, attribute("axis", 1));
    }

    private Tensor add(NodeProto.Builder node) {
        Tensor result = fresh();
        graph.addNode(node.addOutput(result.name()));
        return result;
    }

    private static NodeProto.Builder described(String operator, List<Tensor> inputs, AttributeProto... attributes) {
        return NodeProto.newBuilder()
                .setOpType(operator)
                .addAllInput(inputs.stream().map(Tensor::name).toList())
                .addAllAttribute(List.of(attributes));
    }

    private Tensor fresh() {
        String name = "t" + values++;
        return names.add(name) ? new Tensor(this, name) : fresh();
    }

    static AttributeProto attribute(String name, long value) {
        return AttributeProto.newBuilder()
                .setName(name)
                .setType(AttributeProto.AttributeType.INT)
                .setI(value)
                .build();
    }

    static AttributeProto attribute(String name, String value) {
        return AttributeProto.newBuilder()
                .setName(name)
                .setType(AttributeProto.AttributeType.STRING)
                .setS(ByteString.copyFromUtf8(value))
                .build();
    }

    /** A vector. Against a matrix, one value stands for every cell, and several for one column each. */
    Tensor integers(long... cells) {
        return constant(integerTensor(cells).addDims(cells.length));
    }

    Tensor integerMatrix(int rows, long... cells) {
        return constant(integerTensor(cells).addDims(rows).addDims(cells.length / rows));
    }

    Tensor scalar(long value) {
        return constant(integerTensor(value));
    }

    private static TensorProto.Builder integerTensor(long... cells) {
        TensorProto.Builder tensor = TensorProto.newBuilder().setDataType(DataType.INT64_VALUE);
        Arrays.stream(cells).forEach(tensor::addInt64Data);
        return tensor;
    }

    Tensor reals(double... cells) {
        TensorProto.Builder tensor = TensorProto.newBuilder().setDataType(DataType.DOUBLE_VALUE);
        Arrays.stream(cells).forEach(tensor::addDoubleData);
        return constant(tensor.addDims(cells.length));
    }

    Tensor texts(List<String> cells) {
        if (cells.stream().anyMatch(text -> text.indexOf(0) >= 0)) {
            throw ExportCode.TEXT_HAS_NUL.refusal(
                    "a name, code or message holds the character NUL, at which ONNX Runtime's callers cut text off."
                            + " Remove it, and compile again");
        }
        return constant(TensorProto.newBuilder()
                .setDataType(DataType.STRING_VALUE)
                .addAllStringData(cells.stream().map(ByteString::copyFromUtf8).toList())
                .addDims(cells.size()));
    }

    private Tensor constant(TensorProto.Builder tensor) {
        return constants.computeIfAbsent(tensor.build(), unnamed -> {
            Tensor named = fresh();
            constantBytes += unnamed.getSerializedSize();
            requireRoom(constantBytes);
            graph.addInitializer(unnamed.toBuilder().setName(named.name()));
            return named;
        });
    }

    static void requireRoom(long bytes) {
        if (bytes > MOST_CONSTANT_BYTES) {
            throw ExportCode.ONNX_TOO_LARGE.refusal("the model's tables would take more than the limit of "
                    + (MOST_CONSTANT_BYTES >> 20) + " MiB in ONNX. Use fewer trees or pairs");
        }
    }

    GraphProto build() {
        return graph.build();
    }
}
