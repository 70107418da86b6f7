package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.pmml.PmmlBinder.InlineCell;
import dev.compileml4j.formats.source.ModelRefusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.dmg.pmml.Apply;
import org.dmg.pmml.Constant;
import org.dmg.pmml.DataType;
import org.dmg.pmml.DerivedField;
import org.dmg.pmml.Discretize;
import org.dmg.pmml.DiscretizeBin;
import org.dmg.pmml.Expression;
import org.dmg.pmml.FieldColumnPair;
import org.dmg.pmml.FieldRef;
import org.dmg.pmml.Interval;
import org.dmg.pmml.LinearNorm;
import org.dmg.pmml.MapValues;
import org.dmg.pmml.NormContinuous;
import org.dmg.pmml.NormDiscrete;
import org.dmg.pmml.OutlierTreatmentMethod;
import org.dmg.pmml.Row;
import org.jspecify.annotations.Nullable;

/** Turns PMML's transformations into calculations. {@link ApplyReader} has the functions. */
record ExpressionReader(FieldScope fields, boolean inFunction) {
    ExpressionReader(FieldScope fields) {
        this(fields, false);
    }

    Operand derive(DerivedField field) {
        Optional<String> column = OwnExtensions.labelOf(field);
        if (column.isPresent()) {
            Operand label = fields.budget().nested(() -> fields.resolve(field, column.get()));
            return TextFunctions.matchedByContract(field, label);
        }
        DataType type = field.getDataType();
        return read(Markup.required(field, field.getExpression(), "expression"), type)
                .castTo(field, type);
    }

    /** @param wanted the type of the constants that state none; null if that is not known */
    Operand read(Expression expression, @Nullable DataType wanted) {
        if (inFunction) {
            fields.budget().countInCall();
        }
        return fields.budget().nested(() -> readNested(expression, wanted));
    }

    private Operand readNested(Expression expression, @Nullable DataType wanted) {
        if (expression instanceof Constant constant) {
            return constant(constant, wanted);
        }
        if (expression instanceof FieldRef reference) {
            return fields.resolve(reference, reference.getField()).orElse(reference, reference.getMapMissingTo());
        }
        if (expression instanceof NormDiscrete flag) {
            String label = Markup.required(flag, flag.getValue(), "value").toString();
            Calculation isLabel = fields.resolve(flag, flag.getField()).isOneOf(flag, List.of(label));
            return new Operand(DataType.DOUBLE, isLabel).orElse(flag, flag.getMapMissingTo());
        }
        if (expression instanceof NormContinuous line) {
            return normContinuous(line);
        }
        if (expression instanceof Discretize bins) {
            return discretize(bins, typeOf(bins, bins.getDataType(), wanted));
        }
        if (expression instanceof MapValues table) {
            return mapValues(table, typeOf(table, table.getDataType(), wanted));
        }
        if (expression instanceof Apply apply) {
            return new ApplyReader(this, apply).read(wanted);
        }
        throw Markup.unsupported(expression, "is a kind of transformation that is not known here");
    }

    /** Numbers that stand for the labels of a text field stay texts. */
    private static DataType typeOf(Expression owner, @Nullable DataType stated, @Nullable DataType wanted) {
        boolean statedServes =
                stated != null && (wanted == null || (stated == DataType.STRING) == (wanted == DataType.STRING));
        DataType type = statedServes ? stated : wanted;
        return type == null ? DataType.DOUBLE : Operand.typeOf(owner, type);
    }

    private static Operand constant(Constant constant, @Nullable DataType wanted) {
        String text = Objects.toString(constant.getValue(), "");
        DataType type = constant.getDataType();
        if (type == null || wanted == DataType.STRING) {
            boolean isNumber = wanted != DataType.STRING && !Double.isNaN(Markup.numberOrNaN(text));
            DataType number = text.strip().matches("[-+]?\\d+") ? DataType.INTEGER : DataType.DOUBLE;
            type = isNumber ? number : wanted == null ? DataType.STRING : wanted;
        }
        boolean missing = constant.isMissing() || (text.isEmpty() && type != DataType.STRING);
        Datum value = Operand.constant(constant, missing ? null : text, Operand.typeOf(constant, type));
        return new Operand(type, inputs -> value);
    }

    private Operand discretize(Discretize bins, DataType type) {
        Operand field = fields.resolve(bins, bins.getField());
        List<Calculation> conditions = new ArrayList<>(List.of(PredicateReader.isMissing(field)));
        List<Datum> results = new ArrayList<>(List.of(Operand.constant(bins, bins.getMapMissingTo(), type)));
        for (DiscretizeBin bin : bins.getDiscretizeBins()) {
            Interval interval = Markup.required(bin, bin.getInterval(), "Interval");
            conditions.add(field.isIn(bins, Operand.numbersIn(interval, field.type())));
            results.add(Operand.constant(bin, Markup.required(bin, bin.getBinValue(), "binValue"), type));
        }
        results.add(Operand.constant(bins, bins.getDefaultValue(), type));
        return new Operand(type, inputs -> results.get(inputs.firstTrue(conditions)));
    }

    private Operand mapValues(MapValues table, DataType type) {
        if (table.getTableLocator() != null) {
            throw Markup.unsupported(table, "takes its rows from outside the file");
        }
        List<FieldColumnPair> pairs = table.getFieldColumnPairs();
        List<Operand> keys = pairs.stream()
                .map(pair -> fields.resolve(pair, pair.getField()))
                .toList();
        List<Calculation> conditions = new ArrayList<>();
        List<Datum> results = new ArrayList<>();
        for (Operand key : keys) {
            conditions.add(PredicateReader.isMissing(key));
            results.add(Operand.constant(table, table.getMapMissingTo(), type));
        }
        for (Row row : table.getInlineTable() == null
                ? List.<Row>of()
                : table.getInlineTable().getRows()) {
            List<Calculation> matches = new ArrayList<>(keys.size());
            for (int i = 0; i < keys.size(); i++) {
                matches.add(keys.get(i)
                        .isOneOf(row, List.of(cell(row, pairs.get(i).getColumn()))));
                if (inFunction) {
                    fields.budget().countInCall();
                }
            }
            conditions.add(PredicateReader.all(matches));
            results.add(Operand.constant(row, cell(row, table.getOutputColumn()), type));
        }
        results.add(Operand.constant(table, table.getDefaultValue(), type));
        return new Operand(type, inputs -> results.get(inputs.firstTrue(conditions)));
    }

    /** A column's name may have the prefix of a namespace. */
    private static String cell(Row row, @Nullable String column) {
        String name = Markup.required(row, column, "named column");
        String local = name.substring(name.indexOf(':') + 1);
        for (Object content : row.getContent()) {
            if (content instanceof InlineCell cell && cell.column().equals(local)) {
                return cell.text();
            }
        }
        throw Markup.corrupt(row, "has no " + ModelRefusal.quote(name));
    }

    private Operand normContinuous(NormContinuous line) {
        Calculation field = fields.resolve(line, line.getField()).number(line);
        List<LinearNorm> points = line.getLinearNorms();
        double[] from = points.stream()
                .mapToDouble(point -> Markup.number(point, point.getOrig(), "orig"))
                .toArray();
        double[] to = points.stream()
                .mapToDouble(point -> Markup.number(point, point.getNorm(), "norm"))
                .toArray();
        int last = points.size() - 1;
        if (last < 1 || IntStream.range(0, last).anyMatch(at -> from[at] >= from[at + 1])) {
            throw Markup.corrupt(line, "does not have two or more points in ascending order");
        }
        Datum whenMissing = Operand.constant(line, line.getMapMissingTo(), DataType.DOUBLE);
        OutlierTreatmentMethod outliers = line.getOutlierTreatment();
        return new Operand(DataType.DOUBLE, inputs -> {
            double number = field.of(inputs).number();
            if (Double.isNaN(number)) {
                return whenMissing;
            }
            if (outliers != OutlierTreatmentMethod.AS_IS && (number < from[0] || number > from[last])) {
                return outliers == OutlierTreatmentMethod.AS_MISSING_VALUES
                        ? Datum.missing()
                        : new Datum.Known(to[number < from[0] ? 0 : last]);
            }
            int at = 0;
            while (at < last - 1 && number > from[at + 1]) {
                at++;
            }
            return new Datum.Known(to[at] + (number - from[at]) / (from[at + 1] - from[at]) * (to[at + 1] - to[at]));
        });
    }
}
