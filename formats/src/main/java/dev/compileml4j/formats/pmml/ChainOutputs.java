package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.Link;
import java.util.Optional;
import org.dmg.pmml.Apply;
import org.dmg.pmml.Constant;
import org.dmg.pmml.DataType;
import org.dmg.pmml.Expression;
import org.dmg.pmml.FieldRef;
import org.dmg.pmml.OutputField;
import org.dmg.pmml.PMMLObject;

/** The outputs that a model of a chain gives to later ones: its prediction, and straight lines drawn from it. */
record ChainOutputs(FieldScope chain) {
    /** A prediction times a factor, plus a constant. Its terms are scaled only when it is used. */
    record ScaledOutput(ModelSum prediction, double factor, double constant) {
        ScaledOutput times(double number) {
            return new ScaledOutput(prediction, factor * number, constant * number);
        }

        ScaledOutput plus(double number) {
            return new ScaledOutput(prediction, factor, constant + number);
        }

        ModelSum toSum(PMMLObject user) {
            return prediction.times(user, factor).plus(constant);
        }
    }

    /** Any other output is left out, so that a model which uses it is refused. */
    void publish(OutputField output, ModelSum prediction) {
        Optional<ScaledOutput> value = switch (output.getResultFeature()) {
            case PREDICTED_VALUE -> Optional.of(new ScaledOutput(prediction, 1, 0));
            case TRANSFORMED_VALUE ->
                Optional.ofNullable(output.getExpression()).flatMap(this::line);
            default -> Optional.empty();
        };
        if (output.getSegmentId() == null && output.getDataType() != DataType.INTEGER) {
            value.ifPresent(sum -> chain.addOutput(Markup.required(output, output.getName(), "name"), sum));
        }
    }

    private Optional<ScaledOutput> line(Expression expression) {
        if (expression instanceof FieldRef reference && reference.getMapMissingTo() == null) {
            return chain.outputNamed(Markup.required(reference, reference.getField(), "field"));
        }
        if (!(expression instanceof Apply apply)
                || apply.getExpressions().size() != 2
                || apply.getMapMissingTo() != null
                || apply.getDefaultValue() != null) {
            return Optional.empty();
        }
        int constantAt = apply.getExpressions().get(0) instanceof Constant ? 0 : 1;
        if (!(apply.getExpressions().get(constantAt) instanceof Constant constant)) {
            return Optional.empty();
        }
        double number = Markup.numberOrNaN(String.valueOf(constant.getValue()));
        return line(apply.getExpressions().get(1 - constantAt))
                .filter(sum -> sum.prediction.link() == Link.IDENTITY && Double.isFinite(number))
                .flatMap(sum -> switch (String.valueOf(apply.getFunction())) {
                    case "+" -> Optional.of(sum.plus(number));
                    case "-" -> Optional.of(constantAt == 0 ? sum.times(-1).plus(number) : sum.plus(-number));
                    case "*" -> Optional.of(sum.times(number));
                    default -> Optional.<ScaledOutput>empty();
                });
    }
}
