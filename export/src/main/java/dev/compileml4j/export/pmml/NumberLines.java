package dev.compileml4j.export.pmml;

import static dev.compileml4j.export.pmml.PmmlMarkup.decimal;
import static dev.compileml4j.export.pmml.PmmlMarkup.halves;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.dmg.pmml.CompoundPredicate;
import org.dmg.pmml.DataField;
import org.dmg.pmml.DataType;
import org.dmg.pmml.DerivedField;
import org.dmg.pmml.Discretize;
import org.dmg.pmml.DiscretizeBin;
import org.dmg.pmml.Expression;
import org.dmg.pmml.Interval;
import org.dmg.pmml.Predicate;
import org.dmg.pmml.SimplePredicate;
import org.dmg.pmml.SimplePredicate.Operator;

/** A quantity's lines: the stretches between its thresholds and special codes, each code, and last the gap. */
final class NumberLines implements ColumnLines {
    /** An infinite end is no end, so the first and the last stretch hold the infinities too. */
    private record NumberSpan(double low, boolean withLow, double high, boolean withHigh) {
        double member() {
            return withHigh ? high : Math.nextDown(high);
        }

        boolean holds(double value) {
            return (withLow ? value >= low : value > low) && (withHigh ? value <= high : value < high);
        }
    }

    private record SpanValue(NumberSpan stretch, long value) {}

    private final Input input;
    private final List<Double> misplacedFloats;
    private final List<NumberSpan> stretches = new ArrayList<>();
    private final List<List<Double>> features = new ArrayList<>();
    private final boolean takesGaps;

    /** The thresholds are those of the column's own feature, with any rounding to float32 folded in. */
    NumberLines(Features all, Input.Numeric input, double[] thresholds) {
        Set<Double> codes = input.specialValues().stream()
                .map(special -> special.value() + 0.0)
                .collect(Collectors.toSet());
        this.input = input;
        double[] edges = DoubleStream.concat(
                        Arrays.stream(thresholds), codes.stream().mapToDouble(code -> code))
                .distinct()
                .sorted()
                .toArray();
        double low = Double.NEGATIVE_INFINITY;
        for (double edge : edges) {
            stretches.add(new NumberSpan(low, Double.isInfinite(low), edge, !codes.contains(edge)));
            if (codes.contains(edge)) {
                stretches.add(new NumberSpan(edge, true, edge, true));
            }
            low = edge;
        }
        stretches.add(new NumberSpan(low, Double.isInfinite(low), Double.POSITIVE_INFINITY, true));
        stretches.removeIf(stretch -> !stretch.holds(stretch.member()));

        LineEncoder encoder = new LineEncoder(all, input);
        stretches.forEach(
                stretch -> features.add(encoder.number(stretch.member()).orElseThrow()));
        Optional<List<Double>> gap = encoder.gap();
        gap.ifPresent(features::add);
        this.takesGaps = gap.isPresent();

        double[] tops = stretches.stream().mapToDouble(NumberSpan::member).toArray();
        this.misplacedFloats = WidenedFloats.misplaced(input, all.baseline().get(input.feature()), edges, value -> {
            int found = Arrays.binarySearch(tops, value);
            return found >= 0 ? found : -found - 1;
        });
    }

    @Override
    public DataField dataField() {
        return PmmlMarkup.numberField(input.column());
    }

    @Override
    public List<Double> misplacedFloats() {
        return misplacedFloats;
    }

    @Override
    public List<DerivedField> derivedFields() {
        return List.of();
    }

    @Override
    public List<List<Double>> features() {
        return features;
    }

    @Override
    public List<LineGroup> groups(long[] valueByLine) {
        List<LineGroup> groups = new ArrayList<>();
        if (takesGaps) {
            groups.add(new LineGroup(
                    new SimplePredicate(input.column(), Operator.IS_MISSING, null), valueByLine[stretches.size()]));
        }
        runs(valueByLine).forEach(run -> groups.add(new LineGroup(condition(run.stretch()), run.value())));
        return groups;
    }

    private Predicate condition(NumberSpan stretch) {
        if (stretch.low() == stretch.high()) {
            return comparison(Operator.EQUAL, stretch.low());
        }
        List<Predicate> tests = new ArrayList<>();
        if (Double.isFinite(stretch.low())) {
            tests.add(comparison(stretch.withLow() ? Operator.GREATER_OR_EQUAL : Operator.GREATER_THAN, stretch.low()));
        }
        if (Double.isFinite(stretch.high())) {
            tests.add(comparison(stretch.withHigh() ? Operator.LESS_OR_EQUAL : Operator.LESS_THAN, stretch.high()));
        }
        misplacedFloats.stream()
                .filter(stretch::holds)
                .forEach(value -> tests.add(comparison(Operator.NOT_EQUAL, value)));
        return tests.isEmpty()
                ? new SimplePredicate(input.column(), Operator.IS_NOT_MISSING, null)
                : PmmlMarkup.joined(CompoundPredicate.BooleanOperator.AND, tests);
    }

    private Predicate comparison(Operator operator, double value) {
        return new SimplePredicate(input.column(), operator, decimal(value));
    }

    @Override
    public Expression lookUp(long[] halfMicroByLine, EntryBudget budget) {
        Discretize bins = new Discretize(input.column()).setDataType(DataType.DOUBLE);
        if (takesGaps) {
            bins.setMapMissingTo(halves(halfMicroByLine[stretches.size()]));
        }
        List<SpanValue> runs = runs(halfMicroByLine);
        budget.spend(runs.size());
        if (runs.size() == 1) {
            // There must be a bin, and its interval must have an end.
            long value = runs.get(0).value();
            runs = List.of(
                    new SpanValue(new NumberSpan(Double.NEGATIVE_INFINITY, true, 0, true), value),
                    new SpanValue(new NumberSpan(0, false, Double.POSITIVE_INFINITY, true), value));
        }
        runs.forEach(run -> bins.addDiscretizeBins(new DiscretizeBin(halves(run.value()), interval(run.stretch()))));
        return bins;
    }

    private static Interval interval(NumberSpan stretch) {
        Interval interval = new Interval();
        if (stretch.withLow()) {
            interval.setClosure(stretch.withHigh() ? Interval.Closure.CLOSED_CLOSED : Interval.Closure.CLOSED_OPEN);
        } else {
            interval.setClosure(stretch.withHigh() ? Interval.Closure.OPEN_CLOSED : Interval.Closure.OPEN_OPEN);
        }
        if (Double.isFinite(stretch.low())) {
            interval.setLeftMargin(decimal(stretch.low()));
        }
        return Double.isFinite(stretch.high()) ? interval.setRightMargin(decimal(stretch.high())) : interval;
    }

    /** Neighbours of one value are joined. */
    private List<SpanValue> runs(long[] valueByLine) {
        List<SpanValue> runs = new ArrayList<>();
        int start = 0;
        for (int line = 0; line < stretches.size(); line++) {
            if (line + 1 == stretches.size() || valueByLine[line + 1] != valueByLine[line]) {
                NumberSpan first = stretches.get(start);
                NumberSpan last = stretches.get(line);
                runs.add(new SpanValue(
                        new NumberSpan(first.low(), first.withLow(), last.high(), last.withHigh()), valueByLine[line]));
                start = line + 1;
            }
        }
        return runs;
    }
}
