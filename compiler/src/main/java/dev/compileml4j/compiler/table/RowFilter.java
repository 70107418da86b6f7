package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.read.Records;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Weighs each row, and counts those that are left out for want of an outcome or a weight. */
public final class RowFilter {
    private static final double LEAST_WEIGHT = 1e-100;
    private static final double GREATEST_WEIGHT = 1e100;

    private final OptionalInt outcomeColumn;
    private final OptionalInt weightColumn;
    private long withoutOutcome;
    private long withoutWeight;

    public RowFilter(OptionalInt outcomeColumn, OptionalInt weightColumn) {
        this.outcomeColumn = outcomeColumn;
        this.weightColumn = weightColumn;
    }

    /** Positive, or 0 for a row that is left out. Ask once for each row. */
    public double weight(Records block, int row) {
        if (outcomeColumn.isPresent() && block.isMissing(row, outcomeColumn.getAsInt())) {
            withoutOutcome++;
            return 0;
        }
        if (weightColumn.isEmpty()) {
            return 1;
        }
        double weight = block.number(row, weightColumn.getAsInt());
        if (weight == 0) {
            withoutWeight++;
        } else if (!(weight >= LEAST_WEIGHT && weight <= GREATEST_WEIGHT)) {
            throw block.badCell(
                    row,
                    weightColumn.getAsInt(),
                    CompileCode.NOT_A_WEIGHT,
                    Sentence.of("is not a weight. Give a positive number, or 0 to leave the row out"));
        }
        return weight;
    }

    /** A sentence for each reason that rows were left out. */
    public List<Problem> notes() {
        List<Problem> notes = new ArrayList<>();
        if (withoutOutcome > 0) {
            notes.add(CompileCode.ROWS_LEFT_OUT.of(
                    "Rows left out because they have no outcome: " + withoutOutcome + "."));
        }
        if (withoutWeight > 0) {
            notes.add(CompileCode.ROWS_LEFT_OUT.of("Rows left out because their weight is 0: " + withoutWeight + "."));
        }
        return notes;
    }
}
