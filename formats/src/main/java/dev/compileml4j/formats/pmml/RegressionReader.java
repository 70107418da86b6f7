package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.ModelRefusal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.dmg.pmml.regression.CategoricalPredictor;
import org.dmg.pmml.regression.NumericPredictor;
import org.dmg.pmml.regression.PredictorTerm;
import org.dmg.pmml.regression.RegressionModel;
import org.dmg.pmml.regression.RegressionTable;

/** A RegressionModel: alone, or as the end of a chain, where the earlier models' predictions are among its terms. */
record RegressionReader(RegressionModel model, ModelContext context) {
    ModelSum read() {
        List<RegressionTable> tables = model.getRegressionTables();
        if (tables.isEmpty()) {
            throw Markup.corrupt(model, "has no RegressionTable");
        }
        String method = model.getNormalizationMethod().value();
        LinearPredictor line = new LinearPredictor(model, context);
        add(tables.get(0), 1, line);
        if (!ModelContext.isClassifier(model)) {
            if (tables.size() > 1) {
                throw ModelRefusal.wrongCount(tables.size(), "outputs");
            }
            return method.equals("none") ? line.sum() : line.probability(link(method), true);
        }
        if (tables.size() > 2) {
            throw ModelRefusal.wrongCount(tables.size(), "classes");
        }
        RegressionTable other = tables.get(tables.size() - 1);
        context.classes()
                .learn(Stream.of(other.getTargetCategory(), tables.get(0).getTargetCategory()));
        boolean ofPositive =
                context.classes().isPositive(tables.get(0), tables.get(0).getTargetCategory());
        if (tables.size() == 2 && method.equals("softmax")) {
            add(other, -1, line);
        } else if (!hasTerms(tables.get(0)) && hasTerms(other)) {
            // The standard reads only the first table, and engines differ on what such a file means.
            throw Markup.unsupported(model, "has its terms in the second RegressionTable, and none in the first");
        }
        return line.probability(link(method), ofPositive);
    }

    /** Between two classes, softmax is the logit of the difference. */
    private String link(String method) {
        String link = method.equals("softmax") ? "logit" : method;
        if (!LinearPredictor.givesProbability(link)) {
            throw Markup.unsupported(model, "normalizationMethod", method);
        }
        return link;
    }

    private static boolean hasTerms(RegressionTable table) {
        return table.hasNumericPredictors() || table.hasCategoricalPredictors() || table.hasPredictorTerms();
    }

    private void add(RegressionTable table, int sign, LinearPredictor line) {
        FieldScope fields = context.fields();
        line.addConstant(sign * Markup.number(table, table.getIntercept(), "intercept"));
        for (NumericPredictor term : table.getNumericPredictors()) {
            double coefficient = sign * Markup.number(term, term.getCoefficient(), "coefficient");
            Optional<ChainOutputs.ScaledOutput> earlier =
                    fields.outputNamed(Markup.required(term, term.getField(), "name"));
            if (earlier.isPresent() && term.getExponent() == 1) {
                line.add(earlier.get().times(coefficient).toSum(term));
            } else {
                Calculation number = fields.resolve(term, term.getField()).number(term);
                line.add(coefficient, List.of(LinearPredictor.power(number, term.getExponent())));
            }
        }
        for (CategoricalPredictor term : table.getCategoricalPredictors()) {
            String label = Markup.required(term, term.getValue(), "value").toString();
            Calculation isLabel = fields.resolve(term, term.getField()).isOneOf(term, List.of(label));
            // The standard leaves out the term of a missing category, where a missing number leaves no prediction.
            line.add(
                    sign * Markup.number(term, term.getCoefficient(), "coefficient"),
                    List.of(inputs -> Datum.of(isLabel.of(inputs).isTrue())));
        }
        for (PredictorTerm term : table.getPredictorTerms()) {
            List<Calculation> factors = term.getFieldRefs().stream()
                    .map(factor ->
                            new ExpressionReader(fields).read(factor, null).number(term))
                    .toList();
            line.add(sign * Markup.number(term, term.getCoefficient(), "coefficient"), factors);
        }
    }
}
