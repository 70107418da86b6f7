package dev.compileml4j.formats.pmml;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.dmg.pmml.Apply;
import org.dmg.pmml.DataType;

/** The standard's functions of numbers and truths. */
final class NumberFunctions {
    private static final Map<String, DoubleUnaryOperator> OF_ONE = Map.ofEntries(
            Map.entry("ln", StrictMath::log),
            Map.entry("log10", StrictMath::log10),
            Map.entry("ln1p", StrictMath::log1p),
            Map.entry("exp", StrictMath::exp),
            Map.entry("expm1", StrictMath::expm1),
            Map.entry("sqrt", StrictMath::sqrt),
            Map.entry("tanh", StrictMath::tanh),
            Map.entry("abs", Math::abs),
            Map.entry("floor", Math::floor),
            Map.entry("ceil", Math::ceil),
            Map.entry("rint", Math::rint),
            Map.entry("round", x -> Math.abs(x) < 0x1p52 ? (double) Math.round(x) : x),
            Map.entry("not", x -> 1 - x));

    private static final Map<String, DoubleBinaryOperator> OF_TWO = Map.of(
            "+", (x, y) -> x + y,
            "-", (x, y) -> x - y,
            "*", (x, y) -> x * y,
            "/", (x, y) -> x / y,
            "pow", StrictMath::pow,
            "threshold", (x, y) -> x > y ? 1 : 0);

    private static final Map<String, DoubleBinaryOperator> OF_MANY = Map.of(
            "min", Math::min,
            "max", Math::max,
            "sum", (x, y) -> x + y,
            "product", (x, y) -> x * y,
            "and", Math::min,
            "or", Math::max);

    /** They pass over a missing argument, where any other function is then missing itself. */
    private static final Set<String> AGGREGATES = Set.of("min", "max", "sum", "product");

    private static final Set<String> LOGICAL = Set.of("and", "or", "not");
    private static final Set<String> ROUNDING = Set.of("floor", "ceil", "round", "rint");
    private static final Set<String> KEEPING_TYPE =
            Set.of("+", "-", "*", "/", "abs", "min", "max", "sum", "product", "pow", "threshold");

    private NumberFunctions() {}

    static void requireKnown(Apply apply) {
        String name = apply.getFunction();
        if (!OF_ONE.containsKey(name) && !OF_TWO.containsKey(name) && !OF_MANY.containsKey(name)) {
            throw Markup.unsupported(apply, "function", name);
        }
    }

    static Operand apply(Apply apply, List<Operand> arguments) {
        String name = apply.getFunction();
        int count = arguments.size();
        if (OF_ONE.containsKey(name) ? count != 1 : OF_TWO.containsKey(name) ? count != 2 : count == 0) {
            throw Markup.corrupt(apply, "has the wrong number of arguments");
        }
        List<Calculation> values =
                arguments.stream().map(argument -> argument.number(apply)).toList();
        DataType type = resultType(name, widest(arguments));
        if (name.equals("/") && type == DataType.INTEGER) {
            throw Markup.unsupported(apply, "divides one integer by another, where engines differ on the remainder");
        }
        DoubleUnaryOperator ofOne = OF_ONE.get(name);
        if (ofOne != null) {
            DoubleUnaryOperator function = x -> Operand.rounded(ofOne.applyAsDouble(x), type);
            return new Operand(type, inputs -> map(values.get(0).of(inputs), function, ROUNDING.contains(name)));
        }
        DoubleBinaryOperator ofTwo = Objects.requireNonNull(OF_TWO.getOrDefault(name, OF_MANY.get(name)));
        DoubleBinaryOperator function = (x, y) ->
                Operand.rounded(ofTwo.applyAsDouble(Operand.rounded(x, type), Operand.rounded(y, type)), type);
        return new Operand(type, inputs -> {
            Datum result = values.get(0).of(inputs);
            for (Calculation value : values.subList(1, count)) {
                result = combine(name, function, result, value.of(inputs));
            }
            return result;
        });
    }

    private static DataType resultType(String name, DataType widest) {
        if (LOGICAL.contains(name)) {
            return DataType.BOOLEAN;
        }
        if (ROUNDING.contains(name) && !name.equals("rint")) {
            return DataType.INTEGER;
        }
        if (widest == DataType.BOOLEAN) {
            return DataType.DOUBLE;
        }
        return KEEPING_TYPE.contains(name) || widest == DataType.FLOAT ? widest : DataType.DOUBLE;
    }

    /** The type that holds the results of all. */
    static DataType widest(List<Operand> operands) {
        return Stream.of(DataType.STRING, DataType.DOUBLE, DataType.FLOAT, DataType.INTEGER)
                .filter(type -> operands.stream().anyMatch(operand -> operand.type() == type))
                .findFirst()
                .orElse(DataType.BOOLEAN);
    }

    private static Datum combine(String name, DoubleBinaryOperator function, Datum left, Datum right) {
        if (left.isMissing() || right.isMissing()) {
            return !AGGREGATES.contains(name) ? Datum.missing() : left.isMissing() ? right : left;
        }
        boolean leftVaries = left instanceof Datum.Varying;
        double fixed = (leftVaries ? right : left).number();
        boolean monotone = Double.isFinite(fixed)
                && switch (name) {
                    case "+", "-", "sum", "min", "max" -> true;
                    case "*", "product" -> fixed != 0;
                    case "/" -> leftVaries && fixed != 0;
                    default -> false;
                };
        return leftVaries
                ? map(left, x -> function.applyAsDouble(x, fixed), monotone)
                : map(right, y -> function.applyAsDouble(fixed, y), monotone);
    }

    /** A monotone function of an input keeps it comparable with a constant, so that a table can still hold it. */
    private static Datum map(Datum argument, DoubleUnaryOperator function, boolean monotone) {
        if (argument.isMissing()) {
            return argument;
        }
        if (monotone && argument instanceof Datum.Varying varying) {
            return varying.then(function);
        }
        double result = function.applyAsDouble(argument.number());
        if (Double.isNaN(result) || (Double.isInfinite(result) && !monotone)) {
            throw new Halt.Invalid();
        }
        return new Datum.Known(result);
    }
}
