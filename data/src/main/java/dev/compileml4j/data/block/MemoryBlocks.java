package dev.compileml4j.data.block;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Table;
import java.util.ArrayList;
import java.util.List;

/** The blocks of a {@link Table}. Every row of it is a record: it has no title, spacing or footer. */
public final class MemoryBlocks implements BlockSource {
    private final Table table;
    private final Header header;
    private int nextRow;

    public MemoryBlocks(String name, Table table) {
        this.table = table;
        this.header = Header.of(name, table.columnNames());
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public CellBlock read(int maxRows, int maxWeight) {
        List<Object> values = new ArrayList<>();
        int end = nextRow + Math.min(maxRows, table.rowCount() - nextRow);
        for (long weight = 0; nextRow < end && weight < maxWeight; nextRow++) {
            for (int column = 0; column < header.size(); column++) {
                Object value = TypedCells.hold(table.value(nextRow, column));
                values.add(value);
                weight += TypedCells.weight(value);
            }
        }
        return new TypedCells(values.toArray(), header.size());
    }

    @Override
    public List<Problem> notes() {
        return List.of();
    }

    @Override
    public double fractionRead() {
        return (double) nextRow / Math.max(table.rowCount(), 1);
    }

    @Override
    public void close() {}
}
