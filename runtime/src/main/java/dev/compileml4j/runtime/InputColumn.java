package dev.compileml4j.runtime;

import java.util.List;
import java.util.Optional;

/** One column that a record must give, and what the artifact expects of it. Immutable. */
public sealed interface InputColumn permits DescribedInput {
    /** What a column holds. */
    enum Type {
        /** A quantity. */
        NUMBER,
        /** True or false, which may also be written t/f, yes/no, y/n or 1/0. */
        BOOLEAN,
        /** A label, written as text or as a number. */
        CATEGORY
    }

    /** The least and the greatest value seen in training, special codes aside. */
    record Range(double least, double greatest) {
        /** Whether a value lies between the two, or on one. */
        public boolean contains(double value) {
            return value >= least && value <= greatest;
        }
    }

    /** The column's name. */
    String name();

    /** What it holds. */
    Type type();

    /** Whether a missing value refuses the record, by the artifact's missing policy or by this column's own. */
    boolean required();

    /** The numeric features that it becomes: its own, and then its flags. */
    List<String> featureNames();

    /** A number's unit, such as {@code %}. A {@link Row} gives the number in that unit: 19 for 19%. */
    Optional<String> unit();

    /** A number's range, if the artifact records it. */
    Optional<Range> range();

    /** The codes of a number that are no quantities, such as -9. */
    List<Double> specialValues();

    /** The known labels of a category or a boolean. Those that were rare in training are not among them. */
    List<String> labels();
}
