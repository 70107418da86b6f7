package dev.compileml4j.export.pmml;

import static dev.compileml4j.export.pmml.PmmlMarkup.halves;
import static java.util.Objects.requireNonNullElse;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.dmg.pmml.CompoundPredicate.BooleanOperator;
import org.dmg.pmml.DataField;
import org.dmg.pmml.DataType;
import org.dmg.pmml.DerivedField;
import org.dmg.pmml.Discretize;
import org.dmg.pmml.DiscretizeBin;
import org.dmg.pmml.Expression;
import org.dmg.pmml.False;
import org.dmg.pmml.Interval;
import org.dmg.pmml.OpType;
import org.dmg.pmml.Predicate;
import org.dmg.pmml.SimplePredicate;
import org.dmg.pmml.SimplePredicate.Operator;

/** A category's or a boolean's lines: each known label, then any other label, and last the gap. */
final class CategoryLines implements ColumnLines {
    private final DataField dataField;
    private final List<Double> misplacedFloats;
    private final List<DerivedField> derivedFields;
    /** The field that holds one of the known labels. */
    private final String field;
    /** The labels, or the digits of a category that is stored as numbers. */
    private final List<String> known;

    /** Likewise, what the field holds for a value that is neither known nor "other". */
    private final List<String> refused;

    private final List<List<Double>> features = new ArrayList<>();
    private final OptionalInt otherLine;
    private final OptionalInt gapLine;

    CategoryLines(Features all, Input.Category category, DistinctNames names) {
        LineEncoder encoder = new LineEncoder(all, category);
        if (category instanceof Input.TextCategory text) {
            LabelFields labels = new LabelFields(text, names);
            dataField = new DataField(text.column(), OpType.CATEGORICAL, DataType.STRING);
            misplacedFloats = List.of();
            derivedFields = labels.fields();
            field = derivedFields.get(derivedFields.size() - 1).requireName();
            known = labels.labels();
            refused = labels.refusedLabel().stream().toList();
            text.labels().forEach(label -> features.add(encoder.label(label).orElseThrow()));
        } else {
            List<Double> values = ((Input.NumericCategory) category)
                    .values().stream().map(value -> value + 0.0).toList();
            Set<Double> distinct = new HashSet<>(values);
            dataField = PmmlMarkup.numberField(category.column());
            misplacedFloats = WidenedFloats.misplaced(
                    category,
                    0,
                    values.stream().mapToDouble(value -> value).sorted().toArray(),
                    value -> distinct.contains(value) ? value : Double.NaN);
            derivedFields = List.of();
            field = category.column();
            known = digits(values);
            refused = digits(misplacedFloats);
            values.forEach(value -> features.add(encoder.number(value).orElseThrow()));
        }
        otherLine = add(encoder.unmatched());
        gapLine = add(encoder.gap());
    }

    private static List<String> digits(List<Double> numbers) {
        return numbers.stream()
                .map(number -> PmmlMarkup.decimal(number).toString())
                .toList();
    }

    private OptionalInt add(Optional<List<Double>> line) {
        line.ifPresent(features::add);
        return line.isPresent() ? OptionalInt.of(features.size() - 1) : OptionalInt.empty();
    }

    @Override
    public DataField dataField() {
        return dataField;
    }

    @Override
    public List<Double> misplacedFloats() {
        return misplacedFloats;
    }

    @Override
    public List<DerivedField> derivedFields() {
        return derivedFields;
    }

    @Override
    public List<List<Double>> features() {
        return features;
    }

    @Override
    public List<LineGroup> groups(long[] valueByLine) {
        List<LineGroup> groups = new ArrayList<>();
        gapLine.ifPresent(line -> groups.add(new LineGroup(test(Operator.IS_MISSING), valueByLine[line])));
        if (!linesUnlikeOther(valueByLine).isEmpty()) {
            Map<Long, List<Predicate>> labelsByValue = new LinkedHashMap<>();
            for (int line = 0; line < known.size(); line++) {
                labelsByValue
                        .computeIfAbsent(valueByLine[line], value -> new ArrayList<>())
                        .add(new SimplePredicate(field, Operator.EQUAL, known.get(line)));
            }
            labelsByValue.forEach(
                    (value, labels) -> groups.add(new LineGroup(PmmlMarkup.joined(BooleanOperator.OR, labels), value)));
        }
        otherLine.ifPresent(line -> groups.add(new LineGroup(isAccepted(), valueByLine[line])));
        if (groups.isEmpty()) {
            // A characteristic must have an attribute, even where every record is refused.
            groups.add(new LineGroup(new False(), 0));
        }
        return groups;
    }

    private Predicate isAccepted() {
        List<Predicate> tests = new ArrayList<>();
        refused.forEach(label -> tests.add(new SimplePredicate(field, Operator.NOT_EQUAL, label)));
        return tests.isEmpty() ? test(Operator.IS_NOT_MISSING) : PmmlMarkup.joined(BooleanOperator.AND, tests);
    }

    private Predicate test(Operator operator) {
        return new SimplePredicate(field, operator, null);
    }

    private List<Integer> linesUnlikeOther(long[] valueByLine) {
        return IntStream.range(0, known.size())
                .filter(line -> otherLine.isEmpty() || valueByLine[line] != valueByLine[otherLine.getAsInt()])
                .boxed()
                .toList();
    }

    @Override
    public Expression lookUp(long[] halfMicroByLine, EntryBudget budget) {
        BigDecimal other = otherLine.isPresent() ? halves(halfMicroByLine[otherLine.getAsInt()]) : null;
        BigDecimal gap = gapLine.isPresent() ? halves(halfMicroByLine[gapLine.getAsInt()]) : null;
        Map<String, BigDecimal> table = new LinkedHashMap<>();
        linesUnlikeOther(halfMicroByLine).forEach(line -> table.put(known.get(line), halves(halfMicroByLine[line])));
        if (table.isEmpty()) {
            // A table must have a row, and here any label will do.
            table.put(known.isEmpty() ? "1" : known.get(0), requireNonNullElse(other, BigDecimal.ZERO));
        }
        budget.spend(table.size());
        if (!derivedFields.isEmpty()) {
            return PmmlMarkup.mapping(field, table, DataType.DOUBLE)
                    .setDefaultValue(other)
                    .setMapMissingTo(gap);
        }
        // An engine may compare a table's cells as text, and then 10 is not 10.0.
        Discretize points = new Discretize(field).setDataType(DataType.DOUBLE);
        table.forEach((label, micro) -> points.addDiscretizeBins(new DiscretizeBin(
                micro, new Interval(Interval.Closure.CLOSED_CLOSED, new BigDecimal(label), new BigDecimal(label)))));
        return points.setDefaultValue(other).setMapMissingTo(gap);
    }
}
