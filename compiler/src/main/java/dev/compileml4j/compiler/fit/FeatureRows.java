package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.stats.sample.Column;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The training rows as the artifact's numeric features, with NaN where a value is missing. The runtime's own encoders make them,
 * a block of rows or one column at a time, so that the table is never held as doubles. Thread-safe.
 */
public final class FeatureRows {
    /** A block's doubles take at most a megabyte, however wide the table is. */
    private static final int CELLS_OF_A_BLOCK = 1 << 17;

    private static final int MOST_ROWS_OF_A_BLOCK = 2048;

    private final int rows;
    private final int features;
    private final List<Encoder> encoders;
    private final List<Column> columns;
    private final int blockRows;

    public FeatureRows(TrainingTable table, Features features) {
        Map<String, Column> byName =
                table.columns().stream().collect(Collectors.toMap(Column::name, Function.identity()));
        this.rows = table.rows();
        this.features = features.count();
        encoders = features.encoders();
        columns = features.inputs().stream()
                .map(input -> Objects.requireNonNull(byName.get(input.column())))
                .toList();
        blockRows = Math.min(MOST_ROWS_OF_A_BLOCK, Integer.highestOneBit(CELLS_OF_A_BLOCK / (this.features + 1)));
    }

    public int size() {
        return rows;
    }

    /** The rows of every block but the last. */
    int blockRows() {
        return blockRows;
    }

    /** The features of the rows from this one on, by row. */
    double[][] block(int from) {
        return block(from, Math.min(blockRows, rows - from));
    }

    /** This may read the disk for each cell, so it is for a sample of the rows. */
    double[] get(int row) {
        return block(row, 1)[0];
    }

    private double[][] block(int from, int size) {
        double[][] block = new double[size][features];
        double[] written = new double[block.length];
        for (int input = 0; input < columns.size(); input++) {
            read(input, from, written);
            encode(input, from, written, block);
        }
        return block;
    }

    private void encode(int input, int from, double[] written, double[][] block) {
        Encoder encoder = encoders.get(input);
        Column column = columns.get(input);
        boolean quantity = isQuantity(input);
        int feature = encoder.input().feature();
        for (int at = 0; at < block.length; at++) {
            if (quantity && encoder.isOrdinary(written[at])) {
                block[at][feature] = written[at];
            } else {
                put(encoder, column, from + at, written[at], block[at]);
            }
        }
    }

    /** The table's column that an input reads. Inputs are counted in the artifact's order. */
    Column column(int input) {
        return columns.get(input);
    }

    /** For each of {@link Input#features}, the values of all the rows. */
    public double[][] ofInput(int input) {
        Encoder encoder = encoders.get(input);
        Column column = columns.get(input);
        boolean quantity = isQuantity(input);
        int[] own =
                encoder.input().features().stream().mapToInt(Integer::intValue).toArray();
        double[][] values = new double[own.length][rows];
        // The column's own feature comes first, and takes the place of what was written.
        read(input, 0, values[0]);
        double[] ofRow = new double[features];
        for (int row = 0; row < rows; row++) {
            if (!(quantity && encoder.isOrdinary(values[0][row]))) {
                put(encoder, column, row, values[0][row], ofRow);
                for (int each = 0; each < own.length; each++) {
                    values[each][row] = ofRow[own[each]];
                    ofRow[own[each]] = 0;
                }
            }
        }
        return values;
    }

    private boolean isQuantity(int input) {
        return encoders.get(input).input() instanceof Input.Numeric && !(columns.get(input) instanceof Column.Labels);
    }

    private void read(int input, int from, double[] written) {
        if (!(columns.get(input) instanceof Column.Labels)) {
            Column.numbersOf(columns.get(input)).copy(from, from + written.length, written);
        }
    }

    private static void put(Encoder encoder, Column column, int row, double written, double[] features) {
        if (column instanceof Column.Labels text) {
            int label = text.labelOfRow()[row];
            if (label == Column.Labels.MISSING) {
                encoder.putMissing(features);
            } else {
                encoder.putText(text.labels().get(label), features);
            }
        } else if (column instanceof Column.Numbers flags
                && flags.trueOrFalse()
                && encoder.input() instanceof Input.Category) {
            encoder.putText(Double.isNaN(written) ? "" : String.valueOf(written == 1), features);
        } else {
            encoder.putNumber(written, features);
        }
    }
}
