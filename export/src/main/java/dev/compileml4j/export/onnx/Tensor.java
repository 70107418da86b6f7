package dev.compileml4j.export.onnx;

import static dev.compileml4j.export.onnx.GraphWriter.attribute;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * A value in the graph: a constant table, or a matrix with one row for each record. Integers go only through operators
 * that are exact in 64 bits, so there is no ReduceSum, Min or Max, which a runtime may work out in floating point.
 */
record Tensor(GraphWriter graph, String name) {
    private Tensor with(String operator, Tensor other) {
        return graph.node(operator, List.of(this, other));
    }

    Tensor plus(Tensor other) {
        return with("Add", other);
    }

    Tensor plus(long... amounts) {
        return plus(graph.integers(amounts));
    }

    Tensor minus(Tensor other) {
        return with("Sub", other);
    }

    Tensor times(Tensor other) {
        return with("Mul", other);
    }

    Tensor times(long... factors) {
        return times(graph.integers(factors));
    }

    Tensor over(Tensor divisor) {
        return with("Div", divisor);
    }

    /** From 0 to below a positive divisor, for a negative number too. */
    Tensor modulo(Tensor divisor) {
        return with("Mod", divisor);
    }

    /** The specification's division: to the nearest integer, and a half away from zero. */
    Tensor overRounded(Tensor divisor) {
        Tensor sign = below(0).choose(graph.integers(-1), graph.integers(1));
        return times(sign).times(2).plus(divisor).over(divisor.times(2)).times(sign);
    }

    Tensor above(Tensor other) {
        return with("Greater", other);
    }

    Tensor above(long bar) {
        return above(graph.integers(bar));
    }

    Tensor below(long bar) {
        return graph.integers(bar).above(this);
    }

    Tensor is(Tensor other) {
        return with("Equal", other);
    }

    Tensor is(long value) {
        return is(graph.integers(value));
    }

    Tensor isNaN() {
        return graph.node("IsNaN", List.of(this));
    }

    Tensor matches(String pattern) {
        return graph.node("RegexFullMatch", List.of(this), attribute("pattern", pattern));
    }

    Tensor followedBy(Tensor text) {
        return with("StringConcat", text);
    }

    Tensor and(Tensor other) {
        return with("And", other);
    }

    Tensor or(Tensor other) {
        return with("Or", other);
    }

    Tensor not() {
        return graph.node("Not", List.of(this));
    }

    Tensor choose(Tensor ifTrue, Tensor ifFalse) {
        return graph.node("Where", List.of(this, ifTrue, ifFalse));
    }

    /** These integers where the condition holds, and the one value elsewhere. */
    Tensor onlyIf(Tensor condition, long otherwise) {
        return condition.choose(this, graph.integers(otherwise));
    }

    Tensor atMost(Tensor ceiling) {
        return above(ceiling).choose(ceiling, this);
    }

    Tensor asInteger() {
        return graph.node("Cast", List.of(this), attribute("to", DataType.INT64_VALUE));
    }

    Tensor asReal() {
        return graph.node("Cast", List.of(this), attribute("to", DataType.DOUBLE_VALUE));
    }

    /** This table's cell at each position. */
    Tensor at(Tensor positions) {
        return with("Gather", positions);
    }

    Tensor columns(long... indices) {
        return columns(graph.integers(indices));
    }

    Tensor columns(Tensor indices) {
        return graph.node("Gather", List.of(this, indices), attribute("axis", 1));
    }

    /** In each row, the cells that the same row of {@code indices} names along the last axis. */
    Tensor picking(Tensor indices) {
        return graph.node("GatherElements", List.of(this, indices), attribute("axis", -1));
    }

    private Tensor runningSum() {
        return with("CumSum", graph.scalar(1));
    }

    /** One column for each group, with the sum of the group's columns: the difference of two running sums. */
    Tensor sums(List<List<Integer>> groups) {
        // The running sum starts with any one column, so that an empty group has a place too.
        LongStream.Builder order = LongStream.builder().add(0);
        long[] ends = new long[groups.size() + 1];
        for (int group = 0; group < groups.size(); group++) {
            groups.get(group).forEach(order::add);
            ends[group + 1] = ends[group] + groups.get(group).size();
        }
        Tensor running = columns(order.build().toArray()).runningSum();
        return running.columns(Arrays.copyOfRange(ends, 1, ends.length))
                .minus(running.columns(Arrays.copyOf(ends, groups.size())));
    }

    /** The sum of each row, of a matrix with this many columns. */
    Tensor total(int width) {
        return runningSum().columns(width - 1L);
    }
}
