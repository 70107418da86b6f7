package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.LabelSpelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.dmg.pmml.Apply;
import org.dmg.pmml.Constant;
import org.dmg.pmml.DataType;
import org.dmg.pmml.DefineFunction;
import org.dmg.pmml.InvalidValueTreatmentMethod;
import org.dmg.pmml.ParameterField;
import org.jspecify.annotations.Nullable;

/** One call of a function: one of the standard's, or one that the file defines. */
record ApplyReader(ExpressionReader expressions, Apply apply) {
    /** Each comparison, and the one that says the same with its sides swapped. */
    private static final Map<String, String> MIRRORED = Map.of(
            "equal", "equal",
            "notEqual", "notEqual",
            "lessThan", "greaterThan",
            "lessOrEqual", "greaterOrEqual",
            "greaterThan", "lessThan",
            "greaterOrEqual", "lessOrEqual");

    Operand read(@Nullable DataType wanted) {
        String name = Markup.required(apply, apply.getFunction(), "function");
        List<Operand> watched = new ArrayList<>();
        Operand result = call(name, wanted, watched);
        Datum whenAnyIsMissing = Operand.constant(apply, apply.getMapMissingTo(), result.type());
        boolean invalidIsMissing = apply.getInvalidValueTreatment() == InvalidValueTreatmentMethod.AS_MISSING;
        // With "if", the branch that was taken is an argument too.
        Operand called = name.equals("if") ? result.orElse(apply, apply.getMapMissingTo()) : result;
        return called.with(inputs -> {
                    boolean anyIsMissing = false;
                    for (Operand argument : watched) {
                        anyIsMissing |= argument.value().of(inputs).isMissing();
                    }
                    if (anyIsMissing && !whenAnyIsMissing.isMissing()) {
                        return whenAnyIsMissing;
                    }
                    try {
                        return called.value().of(inputs);
                    } catch (Halt.Invalid e) {
                        if (!invalidIsMissing || name.equals("if")) {
                            throw e;
                        }
                        return Datum.missing();
                    }
                })
                .orElse(apply, apply.getDefaultValue());
    }

    /** @param watched takes the arguments that are always worked out */
    private Operand call(String name, @Nullable DataType wanted, List<Operand> watched) {
        Optional<DefineFunction> defined = expressions.fields().function(name);
        if (defined.isPresent()) {
            return defined(defined.get(), watched);
        }
        if (MIRRORED.containsKey(name)) {
            return new Operand(DataType.BOOLEAN, comparison(name, watched));
        }
        return switch (name) {
            case "if" -> choice(wanted, watched);
            case "isMissing" -> truth(PredicateReader.isMissing(only(watched)));
            case "isNotMissing" -> truth(PredicateReader.not(PredicateReader.isMissing(only(watched))));
            case "isIn" -> truth(membership(watched));
            case "isNotIn" -> truth(PredicateReader.not(membership(watched)));
            case "uppercase", "lowercase", "trimBlanks" -> TextFunctions.respelt(apply, only(watched), name);
            case "formatNumber" -> formatted(watched);
            case "substring" -> substring(watched);
            default -> {
                NumberFunctions.requireKnown(apply);
                IntStream.range(0, count()).forEach(at -> argument(at, null, watched));
                yield NumberFunctions.apply(apply, List.copyOf(watched));
            }
        };
    }

    private static Operand truth(Calculation condition) {
        return new Operand(DataType.BOOLEAN, condition);
    }

    private int count() {
        return apply.getExpressions().size();
    }

    private void requireCount(int least, int most) {
        if (count() < least || count() > most) {
            throw Markup.corrupt(apply, "has the wrong number of arguments");
        }
    }

    private Operand argument(int at, @Nullable DataType wanted, List<Operand> watched) {
        Operand read = expressions.read(apply.getExpressions().get(at), wanted);
        Operand once = read.with(read.value().remembered());
        watched.add(once);
        return once;
    }

    private Operand only(List<Operand> watched) {
        requireCount(1, 1);
        return argument(0, null, watched);
    }

    private Optional<String> literal(int at) {
        return apply.getExpressions().get(at) instanceof Constant constant && !constant.isMissing()
                ? Optional.of(Objects.toString(constant.getValue(), ""))
                : Optional.empty();
    }

    private Calculation comparison(String name, List<Operand> watched) {
        requireCount(2, 2);
        boolean swapped = literal(1).isEmpty() && literal(0).isPresent();
        String operator = swapped ? MIRRORED.getOrDefault(name, name) : name;
        Operand left = argument(swapped ? 1 : 0, null, watched);
        Optional<String> constant = literal(swapped ? 0 : 1);
        if (constant.isPresent()) {
            return PredicateReader.comparison(apply, left, operator, constant.get());
        }
        Calculation first = left.number(apply);
        Calculation second = argument(1, null, watched).number(apply);
        return inputs -> {
            double other = second.of(inputs).number();
            return Double.isNaN(other)
                    ? Datum.missing()
                    : first.of(inputs).isIn(PredicateReader.numbersThatAre(operator, other), inputs);
        };
    }

    private Calculation membership(List<Operand> watched) {
        requireCount(2, Integer.MAX_VALUE);
        List<String> members = IntStream.range(1, count())
                .mapToObj(at -> literal(at).orElseThrow(() -> Markup.unsupported(apply, "lists more than constants")))
                .toList();
        return argument(0, null, watched).isOneOf(apply, members);
    }

    private Operand choice(@Nullable DataType wanted, List<Operand> watched) {
        requireCount(2, 3);
        Calculation condition = argument(0, DataType.BOOLEAN, watched).number(apply);
        Operand yes = expressions.read(apply.getExpressions().get(1), wanted);
        Operand no = count() == 3
                ? expressions.read(apply.getExpressions().get(2), wanted == null ? yes.type() : wanted)
                : new Operand(yes.type(), inputs -> Datum.missing());
        Map<InputField, LabelSpelling> labels = new LinkedHashMap<>(yes.labels());
        boolean twoSpellings = no.labels().entrySet().stream()
                .anyMatch(label -> !labels.computeIfAbsent(label.getKey(), unused -> label.getValue())
                        .equals(label.getValue()));
        if (twoSpellings || (yes.type() == DataType.STRING) != (no.type() == DataType.STRING)) {
            throw Markup.unsupported(apply, "chooses between a text and something else");
        }
        Calculation chosen = inputs -> {
            Datum truth = condition.of(inputs);
            return truth.isMissing()
                    ? truth
                    : (truth.number() == 1 ? yes : no).value().of(inputs);
        };
        return new Operand(NumberFunctions.widest(List.of(yes, no)), chosen, labels);
    }

    private Operand substring(List<Operand> watched) {
        requireCount(3, 3);
        if (wholeNumber(1) != 1) {
            throw Markup.unsupported(apply, "takes a part from the middle of a text");
        }
        return TextFunctions.start(apply, argument(0, null, watched), wholeNumber(2));
    }

    /** SAS gives a width in place of a format, to make a label of a category's number. It is then matched by value. */
    private Operand formatted(List<Operand> watched) {
        requireCount(2, 2);
        if (literal(1).filter(expressions.fields()::has).isEmpty() || !expressions.inFunction()) {
            throw Markup.unsupported(apply, "function", "formatNumber");
        }
        return new Operand(DataType.STRING, argument(0, null, watched).number(apply));
    }

    /** SAS writes a parameter's name as a Constant, where it means a FieldRef. */
    private int wholeNumber(int at) {
        FieldScope fields = expressions.fields();
        Operand operand = literal(at)
                .filter(name -> expressions.inFunction() && fields.has(name))
                .map(name -> fields.resolve(apply, name))
                .orElseGet(() -> expressions.read(apply.getExpressions().get(at), DataType.INTEGER));
        try {
            double number = operand.number(apply).numberOf(new RecordRegion());
            if (number >= 0) {
                return (int) number;
            }
            throw Markup.corrupt(apply, "has no position or length");
        } catch (Halt e) {
            throw Markup.unsupported(apply, "takes a part of a text that depends on the record");
        }
    }

    private Operand defined(DefineFunction function, List<Operand> watched) {
        List<ParameterField> parameters = function.getParameterFields();
        requireCount(parameters.size(), parameters.size());
        if (function.hasDerivedFields()) {
            throw Markup.unsupported(function, "has fields of its own");
        }
        ExpressionBudget budget = expressions.fields().budget();
        int mark = budget.startMeasuring();
        Map<String, Operand> arguments = new HashMap<>();
        for (int at = 0; at < count(); at++) {
            ParameterField parameter = parameters.get(at);
            DataType type = parameter.getDataType();
            arguments.put(parameter.getName(), argument(at, type, watched).castTo(parameter, type));
        }
        FieldScope inside = expressions.fields().withArguments(arguments, budget.heightSince(mark));
        return new ExpressionReader(inside, true)
                .read(Markup.required(function, function.getExpression(), "expression"), function.getDataType())
                .castTo(function, function.getDataType());
    }
}
