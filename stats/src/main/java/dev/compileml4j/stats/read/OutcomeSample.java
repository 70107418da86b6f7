package dev.compileml4j.stats.read;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Gathers the outcomes and weights of the rows that something will be fitted to, in the table's order. Rows without an
 * outcome, and rows of weight 0, are counted and left out. Not thread-safe.
 */
public final class OutcomeSample {
    private final Optional<OutcomeValues> values;
    private final WeightColumn weightColumn;
    private final BitSet isSecondValue = new BitSet();
    private final DoubleStream.Builder weights = DoubleStream.builder();
    private int rows;
    private long withoutOutcome;
    private long withoutWeight;
    private long thirdValues;
    private Optional<Problem> firstThirdValue = Optional.empty();

    /** Without an outcome column only weights are gathered, and without a weight column each is 1. */
    public OutcomeSample(
            Header header, OptionalInt outcomeColumn, Optional<String> badValue, OptionalInt weightColumn) {
        this.values = outcomeColumn.stream()
                .mapToObj(column -> new OutcomeValues(header, column, badValue))
                .findFirst();
        this.weightColumn = new WeightColumn(weightColumn);
    }

    /** Takes the row if it belongs in the sample, and says whether it did. Throws as {@link #admits} and {@link #add} do. */
    public boolean offer(Records block, int row) {
        boolean admitted = admits(block, row);
        if (admitted) {
            add(block, row);
        }
        return admitted;
    }

    /**
     * Whether the row has an outcome and a weight, and so belongs in the sample. Ask once for each row.
     *
     * @throws BadRowException if its weight is negative, missing or no number
     */
    public boolean admits(Records block, int row) {
        if (values.isPresent() && values.get().isMissing(block, row)) {
            withoutOutcome++;
            return false;
        }
        double weight = weightColumn.of(block, row);
        if (weight == 0) {
            withoutWeight++;
        }
        return weight > 0;
    }

    /**
     * Takes a row that the sample {@link #admits}.
     *
     * @throws BadRowException if its outcome is a third value, in which case nothing is taken
     */
    public void add(Records block, int row) {
        try {
            isSecondValue.set(rows, values.isPresent() && values.get().add(block, row) == 1);
        } catch (BadRowException third) {
            firstThirdValue = firstThirdValue.or(() -> Optional.of(third.problem()));
            thirdValues++;
            throw third;
        }
        weights.add(weightColumn.of(block, row));
        rows++;
    }

    /** The number of rows taken. */
    public int rows() {
        return rows;
    }

    /** The weight of each row taken. It hands them over, so call it once, after the last row. */
    public double[] takeWeights() {
        return weights.build().toArray();
    }

    /** For each row taken, 1 if it is bad and 0 if it is good. Throws as {@link #badValue} does. */
    public double[] flags() {
        int bad = values.orElseThrow().badIndex();
        return IntStream.range(0, rows)
                .mapToDouble(row -> (isSecondValue.get(row) ? 1 : 0) == bad ? 1 : 0)
                .toArray();
    }

    /**
     * The bad value in lower case, or as a plain number.
     *
     * @throws TableException if it is not clear which value is the bad one
     */
    public String badValue() {
        return values.orElseThrow().badValue();
    }

    /** Refuses a column in which good or bad never occurs. */
    public void requireBothClasses() {
        values.orElseThrow().requireBothClasses();
    }

    /** The fault of the first row whose outcome was a third value. */
    public Optional<Problem> firstThirdValue() {
        return firstThirdValue;
    }

    /**
     * Refuses to go on without the rows of a third value unless they are fewer than the good rows and than the bad ones. A
     * value that only happened to come third may be a real outcome.
     */
    public void requireOnlySlips() {
        if (firstThirdValue.isEmpty()) {
            return;
        }
        try {
            badValue();
        } catch (TableException unclear) {
            throw new TableException(firstThirdValue.get(), unclear);
        }
        int second = isSecondValue.cardinality();
        if (thirdValues >= Math.min(second, rows - second)) {
            throw new TableException(firstThirdValue
                    .get()
                    .then(Sentence.of(". " + thirdValues + " such rows are too many to set aside")));
        }
    }

    /** A warning for each reason that rows were left out. */
    public List<Problem> notes() {
        List<Problem> notes = new ArrayList<>();
        if (withoutOutcome > 0) {
            notes.add(leftOut("they have no outcome", withoutOutcome));
        }
        if (withoutWeight > 0) {
            notes.add(leftOut("their weight is 0", withoutWeight));
        }
        return notes;
    }

    private static Problem leftOut(String reason, long count) {
        return Problem.of(OutcomeCode.ROWS_LEFT_OUT, "Rows left out because " + reason + ": " + count + ".");
    }
}
