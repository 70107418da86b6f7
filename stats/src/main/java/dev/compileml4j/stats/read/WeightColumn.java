package dev.compileml4j.stats.read;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.math.BigDecimal;
import java.util.OptionalInt;

/** Reads rows' sample weights. Without a column, each is 1. */
public record WeightColumn(OptionalInt column) {
    private static final double LEAST = 1e-100;
    private static final double GREATEST = 1e100;

    /**
     * Positive, or 0 for a row to leave out.
     *
     * @throws BadRowException if it is negative, missing or no number
     */
    public double of(Records block, int row) {
        double weight = column.isPresent() ? block.number(row, column.getAsInt()) : 1;
        if (weight != 0 && !(weight >= LEAST && weight <= GREATEST)) {
            throw block.badCell(
                    row,
                    column.getAsInt(),
                    OutcomeCode.NOT_A_WEIGHT,
                    Sentence.of("is not a weight. Give a positive number, or 0 to leave the row out"));
        }
        return weight;
    }

    /** A weight as the decimal that was written, on every JDK, for sums that may not round. */
    public static BigDecimal exactly(double weight) {
        return weight == 1 ? BigDecimal.ONE : new BigDecimal(ShortestDouble.toString(weight));
    }
}
