package dev.compileml4j.compiler.table;

import dev.compileml4j.data.Problem;
import dev.compileml4j.model.provenance.DateSpan;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Sha256;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.sample.Sampling;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The rows to compile from. Its arrays have one entry a row, are shared, and nobody changes them. An aggregated row of the
 * file is up to five rows here, one for each fold.
 *
 * @param source what messages call the table
 * @param weights of an aggregated row, that of all its cases
 * @param teacher another model's predictions
 * @param latest the rows for an out-of-time test, if the table has dates and both periods have enough outcomes
 * @param dates of the rows, if a column of them was named
 */
@SuppressWarnings("ArrayRecordComponent") // Columns are large, and are never compared.
public record TrainingTable(
        String source,
        List<Column> columns,
        Optional<Outcome> outcome,
        double[] weights,
        Optional<double[]> teacher,
        Sampling sampling,
        Optional<LatestPeriod> latest,
        Optional<DateSpan> dates) {

    private static final int ROWS_DIGESTED_AT_ONCE = 1024;

    /** The outcome column, with a flag of 1 for a bad row and 0 for a good one. */
    public record Outcome(String column, String badValue, double[] flags) {}

    /** By row, 1 for a bad outcome and 0 for a good one. */
    public Optional<double[]> flags() {
        return outcome.map(Outcome::flags);
    }

    public int rows() {
        return weights.length;
    }

    /** By row, the independent cases that it stands for: 1, an aggregated row's count, or 1/k for each of k copies. */
    public double[] cases() {
        return sampling.cases();
    }

    public TrainingTable withTeacher(double[] predictions) {
        return new TrainingTable(source, columns, outcome, weights, Optional.of(predictions), sampling, latest, dates);
    }

    /** The same rows, with each column of numbers as quantities or as codes, whichever its input takes it for. */
    public TrainingTable typedAs(List<Input> inputs) {
        Map<String, Input> byColumn = inputs.stream().collect(Collectors.toMap(Input::column, input -> input));
        List<Column> typed = columns.stream()
                .map(column -> typedAs(column, byColumn.get(column.name())))
                .toList();
        return withColumns(typed);
    }

    /** The same rows, with their columns described otherwise. */
    public TrainingTable withColumns(List<Column> others) {
        return new TrainingTable(source, List.copyOf(others), outcome, weights, teacher, sampling, latest, dates);
    }

    private static Column typedAs(Column column, @Nullable Input input) {
        if (column instanceof Column.Codes codes && input instanceof Input.Numeric) {
            return new Column.Numbers(codes.name(), codes.values());
        }
        if (column instanceof Column.Numbers numbers && input instanceof Input.NumericCategory) {
            return new Column.Codes(numbers.name(), numbers.values());
        }
        return column;
    }

    /** Columns that may be identifiers, spell a label in two ways or give the outcome away, as warnings. */
    public List<Problem> columnWarnings(TablePlan plan, int threads) {
        Set<String> askedFor = plan.features().stream()
                .filter(TablePlan.Feature::askedFor)
                .map(TablePlan.Feature::name)
                .collect(Collectors.toSet());
        try (FoldPool pool = new FoldPool(threads)) {
            return pool
                    .mapColumns(columns, rows(), column -> warnings(column, askedFor.contains(column.name())))
                    .stream()
                    .flatMap(List::stream)
                    .toList();
        }
    }

    private List<Problem> warnings(Column column, boolean askedFor) {
        List<Problem> warnings = new ArrayList<>();
        if (!askedFor) {
            ColumnWarnings.identifier(column, sampling).ifPresent(warnings::add);
        }
        ColumnWarnings.lookAlikes(column, sampling).ifPresent(warnings::add);
        flags().flatMap(flags -> ColumnWarnings.giveaway(column, flags, sampling))
                .ifPresent(warnings::add);
        return warnings;
    }

    /** The SHA-256 of the values as parsed, which does not depend on how the file was saved. */
    public String digest() {
        MessageDigest sha = Sha256.newDigest();
        for (Column column : columns) {
            add(sha, column.name());
            if (column instanceof Column.Labels labels) {
                labels.labels().forEach(label -> add(sha, label));
                add(sha, Arrays.stream(labels.labelOfRow()).asDoubleStream().toArray());
            } else {
                add(sha, Column.numbersOf(column).toArray());
            }
        }
        add(sha, flags().orElse(new double[0]));
        add(sha, weights);
        add(sha, teacher.orElse(new double[0]));
        if (sampling.records() != rows()) {
            add(sha, sampling.counts());
        }
        return HexFormat.of().formatHex(sha.digest());
    }

    private static void add(MessageDigest sha, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        sha.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
        sha.update(bytes);
    }

    private static void add(MessageDigest sha, double[] values) {
        sha.update(ByteBuffer.allocate(Integer.BYTES).putInt(values.length).array());
        ByteBuffer bytes = ByteBuffer.allocate(ROWS_DIGESTED_AT_ONCE * Long.BYTES);
        for (int from = 0; from < values.length; from += ROWS_DIGESTED_AT_ONCE) {
            int rows = Math.min(ROWS_DIGESTED_AT_ONCE, values.length - from);
            for (int at = 0; at < rows; at++) {
                bytes.putLong(at * Long.BYTES, Double.doubleToLongBits(values[from + at]));
            }
            sha.update(bytes.array(), 0, rows * Long.BYTES);
        }
    }
}
