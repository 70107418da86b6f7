package dev.compileml4j.compiler.table;

import dev.compileml4j.data.block.Records;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** What to take from a table, with columns by their position in its header. */
public record TablePlan(
        List<Feature> features,
        OptionalInt outcome,
        Optional<String> badValue,
        OptionalInt weight,
        Optional<Teacher> teacher,
        SamplingColumns sampling) {
    /** The columns that give each row's customer, its date, and the number of cases that it stands for. */
    public record SamplingColumns(OptionalInt entity, OptionalInt date, OptionalInt count) {}

    /**
     * A column, and the name that it will have in the artifact.
     *
     * @param askedFor whether an option names it as a feature
     * @param ownCodes the special values stated for it
     * @param unownedCodes those stated for no column, which may be its own
     */
    public record Feature(
            String name,
            int column,
            ColumnType type,
            boolean askedFor,
            List<Double> ownCodes,
            List<Double> unownedCodes,
            ModelLabels modelLabels) {
        /** Whether it goes if it turns out to hold dates or identifiers. */
        boolean mayBeLeftOut() {
            return type == ColumnType.INFERRED && !askedFor;
        }

        boolean mayBeCode(double value) {
            return ownCodes.contains(value) || unownedCodes.contains(value);
        }
    }

    /** Another model's prediction for a row. */
    @FunctionalInterface
    public interface Teacher {
        double predict(Records block, int row);
    }
}
