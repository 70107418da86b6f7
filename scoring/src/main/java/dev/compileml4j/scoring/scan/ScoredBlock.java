package dev.compileml4j.scoring.scan;

import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.Unusual;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of a table with their features and results. Rows count from 0, as in {@link #batch()}, and leave
 * out rejected ones. A block is reused: it is valid only until the in-order callback for it returns.
 */
public final class ScoredBlock {
    /** Is told of a row that cannot be scored. */
    @FunctionalInterface
    public interface RejectionHandler {
        void reject(Records records, int recordRow, BadRowException fault);
    }

    private record Rejection(int recordRow, BadRowException fault) {}

    private final Binding binding;
    private final List<Input> inputs;
    private final Batch batch;
    private final BoundRows bound;
    private final boolean[] leftOut;
    private final int[] recordRows;
    private final FeedCounts counts;
    private final List<Rejection> rejections = new ArrayList<>();
    private @Nullable Records records;
    private int size;

    ScoredBlock(Decider decider, Binding binding, FeedCheck check, int capacity) {
        this.binding = binding;
        this.inputs = binding.features().inputs();
        this.batch = decider.newBatch(capacity);
        this.bound = new BoundRows(binding, capacity);
        this.leftOut = new boolean[capacity];
        this.recordRows = new int[capacity];
        this.counts = new FeedCounts(check);
    }

    void fill(Records next, List<ObjIntConsumer<Records>> rowChecks, ScanDepth depth) {
        checkRows(next, rowChecks);
        bind(next, (row, fault) -> rejections.add(new Rejection(row, fault)));
        rejections.sort(Comparator.comparingInt(Rejection::recordRow));
        if (depth == ScanDepth.EXPLAIN) {
            batch.decide(bound.columns(), 0, size);
        } else if (depth == ScanDepth.SCORE) {
            batch.score(bound.columns(), 0, size);
        }
    }

    private void checkRows(Records next, List<ObjIntConsumer<Records>> rowChecks) {
        for (int row = 0; row < next.size(); row++) {
            try {
                for (int check = 0; check < rowChecks.size(); check++) {
                    rowChecks.get(check).accept(next, row);
                }
                next.requireWhole(row);
                leftOut[row] = false;
            } catch (BadRowException e) {
                leftOut[row] = true;
                rejections.add(new Rejection(row, e));
            }
        }
    }

    /** Decides the rows that another block kept. None of them may be bad here. */
    void fillWithRowsOf(ScoredBlock other) {
        System.arraycopy(other.leftOut, 0, leftOut, 0, other.records().size());
        bind(other.records(), (row, fault) -> {
            throw fault;
        });
        batch.decide(bound.columns(), 0, size);
    }

    private void bind(Records next, BoundRows.FaultHandler handler) {
        records = next;
        bound.read(next, leftOut, handler);
        closeGaps(next);
    }

    private void closeGaps(Records next) {
        for (int recordRow = 0; recordRow < next.size(); recordRow++) {
            if (!leftOut[recordRow]) {
                if (size < recordRow) {
                    bound.move(recordRow, size);
                }
                bound.count(size, next, recordRow, counts);
                recordRows[size++] = recordRow;
            }
        }
    }

    /** Empties the block for reuse, and lets go of the table's text, which may be large. */
    void release() {
        records = null;
        rejections.clear();
        counts.clear();
        size = 0;
    }

    /** Tells the handler of each row that was rejected, and returns their number. */
    int handRejectionsTo(RejectionHandler handler) {
        rejections.forEach(rejection -> handler.reject(records(), rejection.recordRow(), rejection.fault()));
        return rejections.size();
    }

    FeedCounts counts() {
        return counts;
    }

    public int size() {
        return size;
    }

    /** The runtime's results for these rows. It is empty under {@link ScanDepth#PARSE}. */
    public Batch batch() {
        return batch;
    }

    /** A numeric feature as the artifact saw it: NaN if missing, before the baseline takes its place. */
    public double feature(int row, int feature) {
        return bound.columns()[feature][Objects.checkIndex(row, size)];
    }

    /**
     * An input's number as it was written, so that a special code is itself, or its category's code. NaN if it is missing.
     * In a table of features, a special code that has no flag cannot be told from the baseline.
     */
    public double value(int row, int input) {
        Input column = inputs.get(input);
        double value = reading(row, input) == Reading.MISSING ? Double.NaN : feature(row, column.feature());
        if (column.specialValues().isEmpty()
                || value != binding.features().baseline().get(column.feature())) {
            return value;
        }
        for (Input.SpecialValue special : column.specialValues()) {
            if (special.flag().isPresent() && feature(row, special.flag().getAsInt()) == 1) {
                return special.value();
            }
        }
        return binding.cell(input)
                .map(cell -> cell.number(records(), recordRow(row)))
                .orElse(value);
    }

    /** Whether the table holds numeric features, and not records. */
    public boolean holdsFeatures() {
        return binding.holdsFeatures();
    }

    /** The column of {@link #records()} that holds an input's value. */
    public int column(int input) {
        return binding.column(input);
    }

    /** For a table of records. */
    public PortableCell portableCell(int row, int input) {
        return binding.cell(input).orElseThrow().portable(records(), recordRow(row), reading(row, input));
    }

    /** What an input, numbered as in the artifact's {@code Features.inputs()}, found in this row. */
    public Reading reading(int row, int input) {
        return bound.reading(Objects.checkIndex(row, size), input);
    }

    public Unusual unusual(int row) {
        return bound.unusual(Objects.checkIndex(row, size));
    }

    public Score score(int row) {
        return batch.toScore(row, unusual(row));
    }

    /** Needs {@link ScanDepth#EXPLAIN}. */
    public Decision decision(int row) {
        return batch.toDecision(row, unusual(row));
    }

    /** The table's own cells, such as an outcome, a weight or a group. Address them by {@link #recordRow}. */
    public Records records() {
        return Objects.requireNonNull(records, "the block was used after its callback returned");
    }

    /** Where a row is in {@link #records()}, which also holds the rejected rows. */
    public int recordRow(int row) {
        return recordRows[Objects.checkIndex(row, size)];
    }

    /** The row's position among the table's records, from 0. */
    public long index(int row) {
        return records().index(recordRow(row));
    }

    /** The line of the file on which the row starts. */
    public long line(int row) {
        return records().line(recordRow(row));
    }
}
