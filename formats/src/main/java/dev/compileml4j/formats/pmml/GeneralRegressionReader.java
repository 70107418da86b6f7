package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.ModelRefusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dmg.pmml.Array;
import org.dmg.pmml.Matrix;
import org.dmg.pmml.general_regression.GeneralRegressionModel;
import org.dmg.pmml.general_regression.GeneralRegressionModel.ModelType;
import org.dmg.pmml.general_regression.PCell;
import org.dmg.pmml.general_regression.PPCell;
import org.dmg.pmml.general_regression.Parameter;
import org.dmg.pmml.general_regression.ParameterCell;
import org.dmg.pmml.general_regression.Predictor;

/** A GeneralRegressionModel, as R and SPSS write one. Each parameter is a product of covariates and factors' levels. */
final class GeneralRegressionReader {
    private final GeneralRegressionModel model;
    private final ModelContext context;
    private final Map<String, Predictor> factors = new HashMap<>();
    private final Set<String> covariates = new HashSet<>();
    private final Map<String, List<PPCell>> cellsOfParameter = new HashMap<>();
    private final List<PCell> coefficients;

    GeneralRegressionReader(GeneralRegressionModel model, ModelContext context) {
        this.model = model;
        this.context = context;
        if (model.getFactorList() != null) {
            model.getFactorList().getPredictors().forEach(factor -> factors.put(factor.getField(), factor));
        }
        if (model.getCovariateList() != null) {
            model.getCovariateList().getPredictors().forEach(covariate -> covariates.add(covariate.getField()));
        }
        for (Parameter parameter : Markup.required(model, model.getParameterList(), "ParameterList")
                .getParameters()) {
            cellsOfParameter.put(parameter.getName(), new ArrayList<>());
        }
        for (PPCell cell :
                Markup.required(model, model.getPPMatrix(), "PPMatrix").getPPCells()) {
            Markup.forbid(cell, cell.getTargetCategory(), "targetCategory");
            cellsOf(cell).add(cell);
        }
        coefficients =
                Markup.required(model, model.getParamMatrix(), "ParamMatrix").getPCells();
    }

    private List<PPCell> cellsOf(ParameterCell cell) {
        return Markup.required(cell, cellsOfParameter.get(cell.getParameterName()), "known parameterName");
    }

    ModelSum read() {
        String link = link();
        Markup.forbid(model, model.getTrialsVariable(), "trialsVariable");
        if (model.getTrialsValue() != null && model.getTrialsValue() != 1) {
            throw Markup.unsupported(model, "trialsValue", model.getTrialsValue());
        }
        LinearPredictor line = new LinearPredictor(model, context);
        if (model.getModelType() == ModelType.GENERALIZED_LINEAR
                || model.getModelType() == ModelType.ORDINAL_MULTINOMIAL) {
            addOffset(line);
        }
        if (!ModelContext.isClassifier(model)) {
            coefficients.forEach(cell -> add(cell, line));
            return link.equals("identity") ? line.sum() : line.probability(link, true);
        }
        if (link.equals("identity")) {
            throw Markup.unsupported(model, "is a classifier with no link");
        }
        TargetClasses classes = context.classes();
        classes.learn(Stream.concat(
                Stream.ofNullable(model.getTargetReferenceCategory()),
                coefficients.stream().map(PCell::getTargetCategory)));
        boolean ofPositive = modelsPositiveClass();
        for (PCell cell : coefficients) {
            boolean ofReference = cell.getTargetCategory() != null
                    && classes.isPositive(cell, cell.getTargetCategory()) != ofPositive;
            if (!ofReference) {
                add(cell, line);
            } else if (Markup.number(cell, cell.getBeta(), "beta") != 0) {
                throw Markup.unsupported(cell, "gives the reference class a coefficient");
            }
        }
        return line.probability(link, ofPositive);
    }

    private String link() {
        ModelType type = Markup.required(model, model.getModelType(), "modelType");
        String link = switch (type) {
            case REGRESSION, GENERAL_LINEAR -> "identity";
            case MULTINOMIAL_LOGISTIC -> "logit";
            case ORDINAL_MULTINOMIAL ->
                Markup.required(model, model.getCumulativeLinkFunction(), "cumulativeLink")
                        .value();
            case GENERALIZED_LINEAR ->
                Markup.required(model, model.getLinkFunction(), "linkFunction").value();
            case COX_REGRESSION -> throw Markup.unsupported(model, "modelType", type);
        };
        if (!link.equals("identity") && !LinearPredictor.givesProbability(link)) {
            throw Markup.unsupported(model, "linkFunction", link);
        }
        return link;
    }

    /** The coefficients are those of the class that is not the reference. */
    private boolean modelsPositiveClass() {
        if (model.getTargetReferenceCategory() != null) {
            return !context.classes().isPositive(model, model.getTargetReferenceCategory());
        }
        PCell named = coefficients.stream()
                .filter(cell -> cell.getTargetCategory() != null && Markup.number(cell, cell.getBeta(), "beta") != 0)
                .findFirst()
                .orElseThrow(() -> Markup.unsupported(model, "does not say which class its coefficients are for"));
        return context.classes().isPositive(named, named.getTargetCategory());
    }

    private void addOffset(LinearPredictor line) {
        if (model.getOffsetVariable() != null) {
            line.add(
                    1,
                    List.of(context.fields()
                            .resolve(model, model.getOffsetVariable())
                            .number(model)));
        } else if (model.getOffsetValue() != null) {
            line.addConstant(Markup.number(model, model.getOffsetValue(), "offsetValue"));
        }
    }

    private void add(PCell coefficient, LinearPredictor line) {
        line.add(
                Markup.number(coefficient, coefficient.getBeta(), "beta"),
                cellsOf(coefficient).stream().map(this::factorOf).toList());
    }

    private Calculation factorOf(PPCell cell) {
        Operand field = context.fields().resolve(cell, cell.getField());
        String value = Markup.required(cell, cell.getValue(), "value").toString();
        Predictor factor = factors.get(cell.getField());
        if (factor != null) {
            return factor.getMatrix() == null
                    ? field.isOneOf(cell, List.of(value))
                    : contrast(factor, field, cell, value);
        }
        if (!covariates.contains(cell.getField())) {
            throw Markup.corrupt(cell, "names neither a factor nor a covariate");
        }
        return LinearPredictor.power(field.number(cell), Markup.number(cell, value, "value"));
    }

    /** The entry of the factor's matrix in the row of the record's category and the column of the cell's. */
    private static Calculation contrast(Predictor factor, Operand field, PPCell cell, String value) {
        if (factor.getCategories() == null) {
            throw Markup.unsupported(factor, "has a contrast matrix, and does not list its Categories");
        }
        List<String> categories = factor.getCategories().getCategories().stream()
                .map(category ->
                        Markup.required(category, category.getValue(), "value").toString())
                .toList();
        Matrix matrix = factor.getMatrix();
        if (matrix.getKind() != Matrix.Kind.ANY || matrix.getArrays().size() != categories.size()) {
            throw Markup.unsupported(matrix, "is not one Array for each category");
        }
        Datum wanted = Operand.constant(cell, value, field.type());
        int column = IntStream.range(0, categories.size())
                .filter(at ->
                        Operand.constant(cell, categories.get(at), field.type()).equals(wanted))
                .findFirst()
                .orElseThrow(() -> Markup.corrupt(cell, "names a category that its factor does not have"));
        List<Calculation> conditions = new ArrayList<>();
        List<Datum> entries = new ArrayList<>();
        for (int row = 0; row < categories.size(); row++) {
            Array array = matrix.getArrays().get(row);
            List<String> words = Markup.words(array);
            if (column >= words.size()) {
                throw Markup.corrupt(array, "has no column for " + ModelRefusal.quote(value));
            }
            conditions.add(field.isOneOf(cell, List.of(categories.get(row))));
            entries.add(new Datum.Known(Markup.number(array, words.get(column), "value")));
        }
        entries.add(Datum.missing());
        return inputs -> entries.get(inputs.firstTrue(conditions));
    }
}
