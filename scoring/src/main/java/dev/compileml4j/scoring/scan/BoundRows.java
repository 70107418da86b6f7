package dev.compileml4j.scoring.scan;

import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.Unusual;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A block's features, and what each input found in each row. It is filled a column at a time: most numbers are their own
 * features and are copied in bulk, and only the other cells go through the binding one by one.
 */
final class BoundRows {
    /** Is told of a row's first fault. */
    interface FaultHandler {
        void fault(int row, BadRowException fault);
    }

    private final Binding binding;
    private final List<Input> inputs;
    private final double[][] columns;
    private final double[] rowFeatures;

    /** Row after row. All are PRESENT, except in the unusual rows. */
    private final Reading[] readings;

    private final boolean[] unusual;

    BoundRows(Binding binding, int capacity) {
        this.binding = binding;
        inputs = binding.features().inputs();
        columns = new double[binding.features().count()][capacity];
        rowFeatures = new double[columns.length];
        readings = new Reading[capacity * inputs.size()];
        Arrays.fill(readings, Reading.PRESENT);
        unusual = new boolean[capacity];
    }

    /** Reads the rows that are not left out, each into its own place. A row with a fault is then left out too. */
    void read(Records records, boolean[] leftOut, FaultHandler handler) {
        for (int row = 0; row < unusual.length; row++) {
            if (unusual[row]) {
                Arrays.fill(readings, row * inputs.size(), (row + 1) * inputs.size(), Reading.PRESENT);
                unusual[row] = false;
            }
        }
        for (int input = 0; input < inputs.size(); input++) {
            readColumn(records, input, leftOut, handler);
        }
    }

    private void readColumn(Records records, int input, boolean[] leftOut, FaultHandler handler) {
        int rows = records.size();
        int feature = inputs.get(input).feature();
        int[] flags = binding.flags(input);
        Optional<RecordCell> number = binding.cell(input).filter(RecordCell::holdsQuantity);
        if (number.isPresent()) {
            records.numbersOrNaN(binding.column(input), columns[feature]);
            for (int flag : flags) {
                Arrays.fill(columns[flag], 0, rows, 0);
            }
        }
        for (int row = 0; row < rows; row++) {
            row = number.isPresent() ? number.get().firstToRead(columns[feature], row, rows) : row;
            if (row == rows || leftOut[row]) {
                continue;
            }
            try {
                note(row, input, binding.read(input, records, row, rowFeatures));
                columns[feature][row] = rowFeatures[feature];
                for (int flag : flags) {
                    columns[flag][row] = rowFeatures[flag];
                }
            } catch (BadRowException e) {
                leftOut[row] = true;
                handler.fault(row, e);
            }
        }
    }

    private void note(int row, int input, Reading reading) {
        if (reading != Reading.PRESENT) {
            readings[row * inputs.size() + input] = reading;
            unusual[row] = true;
        }
    }

    /** Moves a row up to the place of one that was left out. */
    void move(int from, int to) {
        for (double[] column : columns) {
            column[to] = column[from];
        }
        System.arraycopy(readings, from * inputs.size(), readings, to * inputs.size(), inputs.size());
        unusual[to] = unusual[from];
    }

    /** Counts what was odd in a row, which is {@code recordRow} of the records. */
    void count(int row, Records records, int recordRow, FeedCounts counts) {
        if (!unusual[row] && !counts.watchesOrdinaryValues()) {
            counts.addOrdinaryRow();
            return;
        }
        for (int feature = 0; feature < columns.length; feature++) {
            rowFeatures[feature] = columns[feature][row];
        }
        counts.add(binding, records, recordRow, rowFeatures, readings, row * inputs.size());
    }

    /** By feature, and then by row. */
    double[][] columns() {
        return columns;
    }

    Reading reading(int row, int input) {
        return readings[row * inputs.size() + input];
    }

    Unusual unusual(int row) {
        return unusual[row]
                ? Reading.unusual(inputs, readings, row * inputs.size(), Unusual.NONE, Unusual::new)
                : Unusual.NONE;
    }
}
