package dev.compileml4j.compiler.table;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.stats.sample.ColumnStore;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/** Rows as they were written, kept in the table's store in case they have to be set aside. */
final class RowTexts {
    /**
     * One such row.
     *
     * @param taken its position among the rows that went to the columns
     */
    record WrittenRow(int taken, long index, long line, List<String> cells) {}

    private record Batch(ColumnStore.Piece bytes, int length) {}

    private final ColumnStore store;
    private final List<Batch> batches = new ArrayList<>();

    RowTexts(ColumnStore store) {
        this.store = store;
    }

    /** Keeps those of a block's taken rows whose positions are wanted. The first of them has the position given. */
    void add(Records block, int[] rows, int firstTaken, IntPredicate wanted) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int at = 0; at < rows.length; at++) {
            if (wanted.test(firstTaken + at)) {
                int row = rows[at];
                bytes.writeBytes(
                        encode(new WrittenRow(firstTaken + at, block.index(row), block.line(row), block.texts(row))));
            }
        }
        if (bytes.size() > 0) {
            batches.add(new Batch(store.add(bytes.toByteArray()), bytes.size()));
        }
    }

    /** In the table's order. */
    void forEach(Consumer<WrittenRow> action) {
        for (Batch batch : batches) {
            for (ByteBuffer bytes = batch.bytes().read(0, batch.length()); bytes.hasRemaining(); ) {
                action.accept(decode(bytes));
            }
        }
    }

    private static byte[] encode(WrittenRow row) {
        List<byte[]> cells = row.cells().stream()
                .map(cell -> cell.getBytes(StandardCharsets.UTF_8))
                .toList();
        int cellBytes =
                cells.stream().mapToInt(cell -> Integer.BYTES + cell.length).sum();
        ByteBuffer bytes = ByteBuffer.allocate(2 * Integer.BYTES + 2 * Long.BYTES + cellBytes);
        bytes.putInt(row.taken()).putLong(row.index()).putLong(row.line()).putInt(cells.size());
        cells.forEach(cell -> bytes.putInt(cell.length).put(cell));
        return bytes.array();
    }

    private static WrittenRow decode(ByteBuffer bytes) {
        int taken = bytes.getInt();
        long index = bytes.getLong();
        long line = bytes.getLong();
        String[] cells = new String[bytes.getInt()];
        for (int column = 0; column < cells.length; column++) {
            byte[] cell = new byte[bytes.getInt()];
            bytes.get(cell);
            cells[column] = new String(cell, StandardCharsets.UTF_8);
        }
        return new WrittenRow(taken, index, line, List.of(cells));
    }
}
