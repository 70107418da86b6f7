package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.FoldPool;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The training rows as the artifact's numeric features, encoded a block at a time by the runtime's own encoders. */
public final class FeatureRows {
    /** A block's doubles take about a megabyte, however wide the table is. */
    private static final int CELLS_OF_A_BLOCK = 1 << 17;

    private static final int MOST_ROWS_OF_A_BLOCK = 2048;
    private static final int MOST_BLOCKS_AT_ONCE = 32;

    private final int rows;
    private final int features;
    private final Encoder[] encoders;
    private final Column[] columns;
    private final int blockRows;
    private @Nullable Block latest;

    public FeatureRows(TrainingTable table, Features features) {
        Map<String, Column> byName =
                table.columns().stream().collect(Collectors.toMap(Column::name, Function.identity()));
        this.rows = table.rows();
        this.features = features.count();
        encoders = features.encoders().toArray(Encoder[]::new);
        columns = features.inputs().stream()
                .map(input -> Objects.requireNonNull(byName.get(input.column())))
                .toArray(Column[]::new);
        blockRows = Math.min(MOST_ROWS_OF_A_BLOCK, Integer.highestOneBit(CELLS_OF_A_BLOCK / (columns.length + 1)));
    }

    public int size() {
        return rows;
    }

    /** A new array, with NaN where a value is missing. It is for one thread, which should ask for the rows in order. */
    public double[] get(int row) {
        if (latest == null || row < latest.from() || row >= latest.to()) {
            latest = new Block(row / blockRows);
        }
        return latest.features(row).clone();
    }

    /** Works on the blocks side by side. */
    void forEachBlock(int threads, Consumer<Block> work) {
        try (FoldPool pool = new FoldPool(threads)) {
            pool.each(blocks(), block -> work.accept(new Block(block)));
        }
    }

    /** The same, and this thread takes the results in the order of the rows, so that the threads change no sum. */
    <R> void inOrder(int threads, Function<Block, R> work, Consumer<R> results) {
        List<Integer> blocks = blocks();
        int atOnce = 2 * Math.min(threads, MOST_BLOCKS_AT_ONCE / 2);
        try (FoldPool pool = new FoldPool(threads)) {
            for (int first = 0; first < blocks.size(); first += atOnce) {
                List<Integer> some = blocks.subList(first, Math.min(blocks.size(), first + atOnce));
                pool.map(some, block -> work.apply(new Block(block))).forEach(results);
            }
        }
    }

    private List<Integer> blocks() {
        return IntStream.range(0, (rows + blockRows - 1) / blockRows).boxed().toList();
    }

    /** Consecutive rows, which keep their numbers in the table. Not thread-safe. */
    final class Block {
        private final int from;
        private final int to;
        private final double[][] numbers = new double[columns.length][];
        private final double[] values = new double[features];

        private Block(int index) {
            from = index * blockRows;
            to = Math.min(rows, from + blockRows);
            for (int input = 0; input < columns.length; input++) {
                if (!(columns[input] instanceof Column.Labels)) {
                    numbers[input] = new double[to - from];
                    Column.numbersOf(columns[input]).copy(from, to, numbers[input]);
                }
            }
        }

        int from() {
            return from;
        }

        /** The row after its last. */
        int to() {
            return to;
        }

        /** The position of the input that reads this column of quantities, or -1 if it holds anything else. */
        int positionOfNumbers(String column) {
            return IntStream.range(0, columns.length)
                    .filter(input -> columns[input] instanceof Column.Numbers quantities
                            && quantities.name().equals(column))
                    .findFirst()
                    .orElse(-1);
        }

        /** The number in the table, before it is encoded. */
        double written(int input, int row) {
            return numbers[input][row - from];
        }

        /** With NaN where a value is missing. The next call writes over the array. */
        double[] features(int row) {
            // An encoder writes nothing for a value that it refuses.
            Arrays.fill(values, 0);
            for (int input = 0; input < encoders.length; input++) {
                Encoder encoder = encoders[input];
                Column column = columns[input];
                if (column instanceof Column.Labels text) {
                    int label = text.labelOfRow()[row];
                    if (label == Column.Labels.MISSING) {
                        encoder.putMissing(values);
                    } else {
                        encoder.putText(text.labels().get(label), values);
                    }
                } else if (column instanceof Column.Numbers flags
                        && flags.trueOrFalse()
                        && encoder.input() instanceof Input.Category) {
                    double value = written(input, row);
                    encoder.putText(Double.isNaN(value) ? "" : String.valueOf(value == 1), values);
                } else {
                    encoder.putNumber(written(input, row), values);
                }
            }
            return values;
        }
    }
}
