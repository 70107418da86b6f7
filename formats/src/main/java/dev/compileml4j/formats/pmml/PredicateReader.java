package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ValueSet;
import java.util.ArrayList;
import java.util.List;
import org.dmg.pmml.Array;
import org.dmg.pmml.CompoundPredicate;
import org.dmg.pmml.DataType;
import org.dmg.pmml.HasPredicate;
import org.dmg.pmml.PMMLObject;
import org.dmg.pmml.Predicate;
import org.dmg.pmml.SimplePredicate;
import org.dmg.pmml.SimpleSetPredicate;
import org.dmg.pmml.True;

/** Turns PMML's predicates into calculations, in its logic of true, false and unknown. */
record PredicateReader(FieldScope fields) {
    /** The predicate of a Node, a Segment or an Attribute. */
    <E extends PMMLObject & HasPredicate<E>> Calculation of(E owner) {
        return read(Markup.required(owner, owner.getPredicate(), "predicate"));
    }

    private Calculation read(Predicate predicate) {
        if (predicate instanceof SimplePredicate simple) {
            return simple(simple);
        }
        if (predicate instanceof SimpleSetPredicate set) {
            Array array = Markup.required(set, set.getArray(), "Array");
            Calculation isIn = fields.resolve(set, set.getField()).isOneOf(array, Markup.words(array));
            return switch (Markup.required(set, set.getBooleanOperator(), "booleanOperator")) {
                case IS_IN -> isIn;
                case IS_NOT_IN -> not(isIn);
            };
        }
        if (predicate instanceof CompoundPredicate compound) {
            return compound(compound);
        }
        return predicate instanceof True ? inputs -> Datum.of(true) : inputs -> Datum.of(false);
    }

    private Calculation simple(SimplePredicate predicate) {
        Operand field = fields.resolve(predicate, predicate.getField());
        SimplePredicate.Operator operator = Markup.required(predicate, predicate.getOperator(), "operator");
        return switch (operator) {
            case IS_MISSING -> isMissing(field);
            case IS_NOT_MISSING -> not(isMissing(field));
            default ->
                comparison(
                        predicate,
                        field,
                        operator.value(),
                        Markup.required(predicate, predicate.getValue(), "value")
                                .toString());
        };
    }

    static Calculation isMissing(Operand operand) {
        return inputs -> Datum.of(operand.value().of(inputs).isMissing());
    }

    /** @param operator as both a SimplePredicate and an Apply spell it */
    static Calculation comparison(PMMLObject asker, Operand operand, String operator, String constant) {
        if (operator.equals("equal") || operator.equals("notEqual")) {
            Calculation equal = operand.isOneOf(asker, List.of(constant));
            return operator.equals("equal") ? equal : not(equal);
        }
        if (operand.type() == DataType.STRING) {
            throw Markup.unsupported(asker, "puts texts in order");
        }
        return operand.isIn(
                asker,
                numbersThatAre(
                        operator,
                        Operand.constant(asker, constant, operand.type()).number()));
    }

    static ValueSet numbersThatAre(String operator, double other) {
        return switch (operator) {
            case "equal" -> ValueSet.of(other);
            case "notEqual" -> ValueSet.of(other).complement();
            case "lessThan" -> ValueSet.below(other);
            case "lessOrEqual" -> ValueSet.atMost(other);
            case "greaterThan" -> ValueSet.above(other);
            case "greaterOrEqual" -> ValueSet.atLeast(other);
            default -> throw new IllegalArgumentException(operator);
        };
    }

    static Calculation not(Calculation condition) {
        return inputs -> {
            Datum truth = condition.of(inputs);
            return truth.isMissing() ? truth : Datum.of(!truth.isTrue());
        };
    }

    private Calculation compound(CompoundPredicate predicate) {
        ModelLimit.CATEGORIES.check(predicate.getPredicates().size());
        List<Calculation> parts = new ArrayList<>();
        for (Predicate part : predicate.getPredicates()) {
            parts.add(read(part));
        }
        if (parts.isEmpty()) {
            throw Markup.corrupt(predicate, "is empty");
        }
        return switch (Markup.required(predicate, predicate.getBooleanOperator(), "booleanOperator")) {
            case AND -> all(parts);
            case OR -> decidedBy(true, parts);
            case XOR -> oddCount(parts);
            case SURROGATE -> firstKnown(parts);
        };
    }

    static Calculation all(List<Calculation> parts) {
        return decidedBy(false, parts);
    }

    /** One part with the decisive truth settles it, even beside an unknown one. */
    private static Calculation decidedBy(boolean decisive, List<Calculation> parts) {
        return inputs -> {
            Datum result = Datum.of(!decisive);
            for (Calculation part : parts) {
                Datum truth = part.of(inputs);
                if (truth.isMissing()) {
                    result = truth;
                } else if (truth.isTrue() == decisive) {
                    return truth;
                }
            }
            return result;
        };
    }

    private static Calculation oddCount(List<Calculation> parts) {
        return inputs -> {
            boolean odd = false;
            for (Calculation part : parts) {
                Datum truth = part.of(inputs);
                if (truth.isMissing()) {
                    return truth;
                }
                odd ^= truth.isTrue();
            }
            return Datum.of(odd);
        };
    }

    private static Calculation firstKnown(List<Calculation> parts) {
        return inputs -> {
            for (Calculation part : parts) {
                Datum truth = part.of(inputs);
                if (!truth.isMissing()) {
                    return truth;
                }
            }
            return Datum.missing();
        };
    }
}
