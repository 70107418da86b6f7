package dev.compileml4j.data;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A table held in memory. Through {@link TableSource#of(Table)} it gives the same results as a comma-separated file of
 * the same values. Immutable.
 *
 * <pre>{@code
 * Table loans = Table.builder()
 *         .numbers("income", 52_000, Double.NaN)
 *         .text("home", "rent", "own")
 *         .booleans("bad", true, false)
 *         .build();
 * }</pre>
 *
 * Null and NaN are missing values. A {@code Float} means its shortest decimal, so {@code 22.2f} is 22.2. Text is read as
 * a file's cell is: {@code " 12 "} is a number, and {@code "NA"} is missing. Rows count from 0, in messages too.
 */
@SuppressWarnings("exports") // Callers need not have the nullness annotations.
public final class Table {
    private static final Set<Class<?>> VALUE_TYPES = Set.of(
            Double.class,
            Float.class,
            Long.class,
            Integer.class,
            Short.class,
            Byte.class,
            BigDecimal.class,
            BigInteger.class,
            Boolean.class,
            String.class,
            Character.class,
            LocalDate.class);

    private final List<String> names;
    private final List<IntFunction<@Nullable Object>> columns;
    private final int rowCount;

    private Table(Builder builder) {
        names = List.copyOf(builder.columns.keySet());
        columns = List.copyOf(builder.columns.values());
        rowCount = builder.rowCount;
    }

    /** Starts a table that is given a column at a time. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * A table of records by name, whose values are as for {@link Builder#column}. A name that a record lacks is missing
     * there. The columns come in the order of {@code names}, and other keys are left out.
     */
    public static Table ofRecords(List<String> names, List<? extends Map<String, ?>> records) {
        Builder table = builder();
        for (String name : names) {
            if (!records.isEmpty() && records.stream().noneMatch(record -> record.containsKey(name))) {
                throw new IllegalArgumentException("no record has the key \"" + name + "\"");
            }
            table.column(name, records.stream().map(record -> record.get(name)).toList());
        }
        return table.build();
    }

    /**
     * The same with every key as a column. They come in alphabetical order, since the order of a map may change from
     * run to run, and that of the columns is part of an artifact.
     */
    public static Table ofRecords(List<? extends Map<String, ?>> records) {
        Set<String> names = new LinkedHashSet<>();
        records.forEach(record -> names.addAll(record.keySet()));
        return ofRecords(names.stream().sorted().toList(), records);
    }

    /** The names of the columns, in order. */
    public List<String> columnNames() {
        return names;
    }

    /** The number of rows. */
    public int rowCount() {
        return rowCount;
    }

    /** A cell as it was given. */
    public @Nullable Object value(int row, int column) {
        return columns.get(column).apply(Objects.checkIndex(row, rowCount));
    }

    @Override
    public String toString() {
        return "Table of " + rowCount + " rows with the columns " + names;
    }

    /**
     * Collects columns, and copies their values. A name that is taken, or a column of another length than the first, is
     * an {@link IllegalArgumentException}.
     */
    public static final class Builder {
        private final Map<String, IntFunction<@Nullable Object>> columns = new LinkedHashMap<>();
        private int rowCount;

        private Builder() {}

        /** Adds a column of numbers, in which NaN is missing. */
        public Builder numbers(String name, double... values) {
            double[] copy = values.clone();
            return add(name, copy.length, row -> copy[row]);
        }

        /** Adds a column of whole numbers, which keep all their digits. */
        public Builder integers(String name, long... values) {
            long[] copy = values.clone();
            return add(name, copy.length, row -> copy[row]);
        }

        /** Adds a column of true and false. For one with missing values, use {@link #column}. */
        public Builder booleans(String name, boolean... values) {
            boolean[] copy = values.clone();
            return add(name, copy.length, row -> copy[row]);
        }

        /** Adds a column of text, in which null is missing. */
        public Builder text(String name, @Nullable String... values) {
            return column(name, Arrays.asList(values));
        }

        /**
         * Adds a column of boxed numbers, {@code BigDecimal}s, {@code BigInteger}s, booleans, text or nulls. A
         * character, an enum's name and a {@code LocalDate} are text.
         */
        public Builder column(String name, List<?> values) {
            @Nullable Object[] copy = values.toArray();
            for (int row = 0; row < copy.length; row++) {
                Object value = copy[row];
                if (value != null && !(value instanceof Enum<?>) && !VALUE_TYPES.contains(value.getClass())) {
                    throw new IllegalArgumentException("row " + row + " of column \"" + name + "\" is a "
                            + value.getClass().getName() + ". Give a number, a boolean, text or null");
                }
            }
            return add(name, copy.length, row -> copy[row]);
        }

        private Builder add(String name, int length, IntFunction<@Nullable Object> values) {
            if (!columns.isEmpty() && length != rowCount) {
                throw new IllegalArgumentException(
                        "column \"" + name + "\" has " + length + " values, but those before it have " + rowCount);
            }
            if (columns.putIfAbsent(name.strip(), values) != null) {
                throw new IllegalArgumentException("there is already a column \"" + name + "\"");
            }
            rowCount = length;
            return this;
        }

        /** The table, which needs at least one column. */
        public Table build() {
            if (columns.isEmpty()) {
                throw new IllegalArgumentException("a table needs at least one column");
            }
            return new Table(this);
        }
    }
}
