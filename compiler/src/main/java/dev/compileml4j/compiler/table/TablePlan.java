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
        Optional<Teacher> teacher) {

    /**
     * A column, and the name that it will have in the artifact.
     *
     * @param askedFor whether an option names it as a feature
     */
    public record Feature(String name, int column, ColumnType type, boolean askedFor, Codes codes) {
        /** Whether it goes if it turns out to hold dates or identifiers. */
        boolean mayBeLeftOut() {
            return type == ColumnType.INFERRED && !askedFor;
        }
    }

    /**
     * The special values that bear on a column.
     *
     * @param own those stated for it
     * @param unowned those stated for no column, which may be its own
     */
    public record Codes(List<Double> own, List<Double> unowned) {
        boolean names(double value) {
            return own.contains(value) || unowned.contains(value);
        }
    }

    /** Another model's prediction for a row. */
    @FunctionalInterface
    public interface Teacher {
        double predict(Records block, int row);
    }
}
