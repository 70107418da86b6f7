package dev.compileml4j.export.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelTable;
import dev.compileml4j.runtime.contract.NumberRange;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.output.DecisionColumns;
import dev.compileml4j.scoring.output.DecisionField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** The input contract: from a record's columns to its features, as the runtime's {@link Encoder} goes. */
final class InputNodes {
    /** Beside a code, and the {@link LabelTable}'s missing and refused: a label that the category does not know. */
    private static final int UNMATCHED = -3;

    /** A column's state when it has a plain value. A special code with a flag has {@link #FIRST_SPECIAL} and its position. */
    static final int PLAIN = 0;

    static final int GAP = 1;
    static final int FIRST_SPECIAL = 2;

    private final GraphWriter graph;
    private final Features contract;
    private final Map<Integer, Tensor> features = new TreeMap<>();
    private final List<Tensor> states = new ArrayList<>();
    private final List<Tensor> guards = new ArrayList<>();
    private final Map<DecisionField, Map<String, Tensor>> unusual = Map.of(
            DecisionField.MISSING, new LinkedHashMap<>(),
            DecisionField.UNSEEN, new LinkedHashMap<>(),
            DecisionField.OUT_OF_RANGE, new LinkedHashMap<>());

    InputNodes(GraphWriter graph, Features contract) {
        this.graph = graph;
        this.contract = contract;
        for (Input input : contract.inputs()) {
            Tensor column = graph.input(input.column(), typeOf(input));
            if (input instanceof Input.TextCategory text) {
                addCategory(text, codesOfLabels(text, column));
            } else if (input instanceof Input.NumericCategory numbers) {
                addCategory(numbers, codesOfNumbers(numbers, column));
            } else {
                addNumber(input, column);
            }
        }
    }

    static DataType typeOf(Input input) {
        return input instanceof Input.TextCategory ? DataType.STRING : DataType.DOUBLE;
    }

    /** One column for each feature, with the baseline in place of a gap. */
    Tensor features() {
        return graph.beside(List.copyOf(features.values()));
    }

    /** One column for each input. */
    Tensor states() {
        return graph.beside(states);
    }

    /** A column of zeros, which cannot be worked out if a record is refused. Every output must depend on it. */
    Tensor zeros() {
        return guards.stream().reduce(states.get(0).times(0), Tensor::plus);
    }

    /** The names of the inputs that were unusual in one way, as a table's cell has them. */
    Tensor names(DecisionField field, Tensor zeros) {
        Tensor names = graph.texts(List.of("")).at(zeros);
        Tensor any = zeros.above(0);
        for (Map.Entry<String, Tensor> input :
                Objects.requireNonNull(unusual.get(field)).entrySet()) {
            Tensor pieces = graph.texts(List.of("", input.getKey(), DecisionColumns.NAME_SEPARATOR + input.getKey()));
            names = names.followedBy(pieces.at(any.asInteger().plus(1).onlyIf(input.getValue(), 0)));
            any = any.or(input.getValue());
        }
        return names;
    }

    private void note(DecisionField field, Input input, Tensor condition) {
        Objects.requireNonNull(unusual.get(field)).put(input.column(), condition);
    }

    private void addNumber(Input input, Tensor value) {
        Tensor gap = value.isNaN();
        Tensor apart = gap;
        Tensor state = gap.asInteger();
        for (int position = 0; position < input.specialValues().size(); position++) {
            Input.SpecialValue special = input.specialValues().get(position);
            Tensor isSpecial = value.is(graph.reals(special.value()));
            apart = apart.or(isSpecial);
            if (special.flag().isPresent()) {
                features.put(special.flag().getAsInt(), isSpecial.asReal());
                state = isSpecial.choose(graph.integers(FIRST_SPECIAL + (long) position), state);
            }
        }
        if (input.range().isPresent()) {
            NumberRange range = input.range().get();
            Tensor outside = graph.reals(range.least()).above(value).or(value.above(graph.reals(range.greatest())));
            note(DecisionField.OUT_OF_RANGE, input, outside.and(apart.not()));
        }
        note(DecisionField.MISSING, input, gap);
        put(input, value, apart, gap, state);
    }

    private void addCategory(Input.Category input, Tensor found) {
        Tensor unseen = found.is(UNMATCHED);
        long unmatched = input.unmatched() instanceof Unmatched.Other other
                ? other.code()
                : input.unmatched() instanceof Unmatched.AsMissing ? LabelTable.MISSING : LabelTable.REFUSED;
        Tensor code = unseen.choose(graph.integers(unmatched), found);
        Tensor gap = code.is(LabelTable.MISSING);
        refuse(code.is(LabelTable.REFUSED), input, "has a value that is none of its labels");
        note(DecisionField.MISSING, input, found.is(LabelTable.MISSING));
        note(DecisionField.UNSEEN, input, unseen);
        put(input, code.asReal(), gap, gap, gap.asInteger());
    }

    private void put(Input input, Tensor value, Tensor takesBaseline, Tensor gap, Tensor state) {
        features.put(
                input.feature(),
                takesBaseline.choose(graph.reals(contract.baseline().get(input.feature())), value));
        input.missingFlag().ifPresent(flag -> features.put(flag, gap.asReal()));
        states.add(state);
        if (contract.requires(input)) {
            refuse(gap, input, "is required, and has no value that the model knows");
        }
    }

    /**
     * ONNX has no operator that fails, but an index outside its table is an error. So a refused record looks up its own
     * row's number in a table of one zero, and the runtime's message then has the cause and that number.
     */
    private void refuse(Tensor condition, Input input, String cause) {
        guards.add(graph.namedNode(
                "refused: \"" + input.column() + "\" " + cause + ", in the row that idx gives, counted from 1",
                "Gather",
                List.of(graph.integers(0), graph.rowNumbers().onlyIf(condition, 0))));
    }

    private Tensor codesOfNumbers(Input.NumericCategory category, Tensor value) {
        Map<Double, Integer> codes = new TreeMap<>();
        category.values().forEach(known -> codes.put(known + 0.0, category.code(codes.size())));
        double[] known =
                codes.keySet().stream().mapToDouble(Double::doubleValue).toArray();
        Tensor nearest = new BinSearch(List.<double[]>of(known)).binsOf(value);
        // The bin above the last known value leads to no code, whatever it is compared with.
        Tensor isKnown =
                value.is(graph.reals(Arrays.copyOf(known, known.length + 1)).at(nearest));
        Tensor code = graph.integers(LongStream.concat(
                                codes.values().stream().mapToLong(Integer::longValue), LongStream.of(UNMATCHED))
                        .toArray())
                .at(nearest);
        return value.isNaN().choose(graph.integers(LabelTable.MISSING), code.onlyIf(isKnown, UNMATCHED));
    }

    /** One match for each bit of the code, and not one for each label. */
    private Tensor codesOfLabels(Input.TextCategory category, Tensor label) {
        LabelTable table = new LabelTable(category);
        LabelPatterns patterns = new LabelPatterns(category, table);
        Tensor found = graph.integers(UNMATCHED);
        for (long bit = 1; bit < category.codes() - (long) UNMATCHED; bit *= 2) {
            List<String> keys = new ArrayList<>();
            for (Map.Entry<String, Integer> key : table.codes().entrySet()) {
                if (((key.getValue() - UNMATCHED) & bit) != 0) {
                    keys.add(key.getKey());
                }
            }
            for (String pattern : patterns.matching(keys)) {
                found = found.plus(label.matches(pattern).asInteger().times(bit));
            }
        }
        return found;
    }
}
