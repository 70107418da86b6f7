package dev.compileml4j.runtime.contract;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One column of a user's record, and the features that it becomes, by index. {@link Encoder} applies it. */
public sealed interface Input {
    String column();

    /** The feature that holds the number or the category's code. It is missing when the column is. */
    int feature();

    /** The feature that is 1 when the column is missing, and otherwise 0. */
    OptionalInt missingFlag();

    /** Empty for an artifact that does not record its training rows. */
    Optional<TrainingShares> training();

    /** The codes that are no quantities. A category has none. */
    default List<SpecialValue> specialValues() {
        return List.of();
    }

    /** How a number is written. A category has the plain form. */
    default NumberForm form() {
        return NumberForm.PLAIN;
    }

    /** The least and the greatest ordinary value of a quantity in training, if they are recorded. */
    default Optional<NumberRange> range() {
        return Optional.empty();
    }

    /** Every 0/1 feature that this column gives. */
    default List<Integer> flags() {
        IntStream special = specialValues().stream().flatMapToInt(value -> value.flag().stream());
        return IntStream.concat(missingFlag().stream(), special).boxed().toList();
    }

    /** Its own feature, and then its flags. */
    default List<Integer> features() {
        return Stream.concat(Stream.of(feature()), flags().stream()).toList();
    }

    /** A column that is its feature and nothing more. */
    static Input plain(String column, int feature) {
        return new Numeric(column, feature, OptionalInt.empty(), List.of());
    }

    /** The shares of the training rows in which the column was missing, and in which its label was pooled. */
    record TrainingShares(double missing, double other) {}

    /** A code such as -9: the feature takes its baseline, under either missing policy, and the flag is 1. */
    record SpecialValue(double value, OptionalInt flag) {}

    /** A quantity. */
    record Numeric(
            String column,
            int feature,
            OptionalInt missingFlag,
            List<SpecialValue> specialValues,
            NumberForm form,
            Optional<NumberRange> range,
            Optional<TrainingShares> training)
            implements Input {
        public Numeric {
            specialValues = List.copyOf(specialValues);
        }

        /** A plain number, of whose training nothing is known. */
        public Numeric(String column, int feature, OptionalInt missingFlag, List<SpecialValue> specialValues) {
            this(column, feature, missingFlag, specialValues, NumberForm.PLAIN, Optional.empty(), Optional.empty());
        }
    }

    /** A column of labels. Codes count from 0 through the known labels, and skip the code of "other". */
    sealed interface Category extends Input {
        Unmatched unmatched();

        /** The number of known labels. */
        int size();

        /** The number of codes, that of "other" included. */
        default int codes() {
            return size() + (unmatched() instanceof Unmatched.Other ? 1 : 0);
        }

        /** The code of the known label at a position. */
        default int code(int position) {
            return unmatched() instanceof Unmatched.Other other && position >= other.code() ? position + 1 : position;
        }

        /** Whether training met labels that are not stored. */
        default boolean pooled() {
            return training().map(shares -> shares.other() > 0).orElse(false);
        }
    }

    /** Categories written as text, or true and false. {@link LabelTable} matches them. */
    record TextCategory(
            String column,
            int feature,
            OptionalInt missingFlag,
            List<String> labels,
            LabelRule rule,
            Unmatched unmatched,
            Optional<TrainingShares> training)
            implements Category {
        public TextCategory {
            labels = List.copyOf(labels);
        }

        /** As encoding 1 means it: an unknown label counts as missing, and no two stored labels may merge. */
        public TextCategory(String column, int feature, OptionalInt missingFlag, List<String> labels) {
            this(
                    column,
                    feature,
                    missingFlag,
                    labels,
                    LabelRule.keepingApart(labels),
                    Unmatched.MISSING,
                    Optional.empty());
        }

        @Override
        public int size() {
            return labels.size();
        }

        public boolean isBoolean() {
            return rule == LabelRule.BOOLEAN;
        }
    }

    /** Categories written as numbers, which match by numeric equality. */
    record NumericCategory(
            String column,
            int feature,
            OptionalInt missingFlag,
            List<Double> values,
            Unmatched unmatched,
            Optional<TrainingShares> training)
            implements Category {
        public NumericCategory {
            values = List.copyOf(values);
        }

        /** As encoding 1 means it: an unknown value counts as missing. */
        public NumericCategory(String column, int feature, OptionalInt missingFlag, List<Double> values) {
            this(column, feature, missingFlag, values, Unmatched.MISSING, Optional.empty());
        }

        @Override
        public int size() {
            return values.size();
        }
    }
}
