package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.Link;
import java.util.List;
import java.util.Set;

/** The RegressionModel that ends a chain: a straight line on the trees' output, and then a link. */
record FinalRegression(Rescaling line, Link link) {
    static FinalRegression read(XmlElement regression, XmlElement ensemble, ModelFields fields) {
        regression.allowChildren(Set.of("MiningSchema", "Output", "RegressionTable"));
        ModelParts.check(regression);
        List<XmlElement> tables = regression.children("RegressionTable");
        if (regression.get("functionName").equals("regression")) {
            boolean logit =
                    regression.oneOf("normalizationMethod", "none", "logit").equals("logit");
            return new FinalRegression(
                    line(regression.child("RegressionTable"), ensemble), logit ? Link.LOGIT : Link.IDENTITY);
        }
        // With a second table of zero, softmax is the logit link too.
        if (!Set.of("logit", "softmax").contains(regression.get("normalizationMethod", "none"))) {
            throw regression.unsupported("has a normalizationMethod other than logit");
        }
        if (tables.size() != 2
                || !tables.get(1).children().isEmpty()
                || tables.get(1).number("intercept", 0) != 0) {
            throw regression.unsupported("does not have one RegressionTable followed by an empty one");
        }
        String category = fields.classIn(tables.get(0), "targetCategory");
        Rescaling line = line(tables.get(0), ensemble);
        double sign = category.equals(fields.positiveClass()) ? 1 : -1;
        return new FinalRegression(new Rescaling(sign * line.factor(), sign * line.constant()), Link.LOGIT);
    }

    private static Rescaling line(XmlElement table, XmlElement ensemble) {
        table.allowChildren(Set.of("NumericPredictor"));
        if (table.children().size() != 1) {
            throw table.unsupported("does not have exactly one NumericPredictor");
        }
        XmlElement predictor = table.children().get(0);
        predictor.oneOf("exponent", "1");
        XmlElement output = ensemble.within("Output").stream()
                .filter(field -> field.get("name").equals(predictor.get("name")))
                .findFirst()
                .orElseThrow(() -> predictor.unsupported("is not the output of the trees before it"));
        output.oneOf("feature", "predictedValue");
        output.oneOf("dataType", "double", "float");
        output.forbid("segmentId");
        return new Rescaling(predictor.number("coefficient"), table.number("intercept"));
    }
}
