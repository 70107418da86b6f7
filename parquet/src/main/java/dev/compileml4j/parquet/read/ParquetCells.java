package dev.compileml4j.parquet.read;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.CellBlock;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.block.TableCode;
import dev.compileml4j.data.number.NumberSyntax;
import dev.compileml4j.parquet.column.StoredType;
import dev.compileml4j.parquet.column.StoredValues;
import dev.compileml4j.parquet.page.ParquetFault;
import dev.compileml4j.parquet.read.RowGroupReader.Stretch;
import java.time.DateTimeException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of a Parquet table, by columns. A column that nobody asks for is never decoded, so asking for a cell may throw
 * the {@link TableException} of a column that cannot be read.
 */
public final class ParquetCells implements CellBlock {
    private static final int ROW_BITS = 14;
    static final int MAX_ROWS = 1 << ROW_BITS;

    /** What a copy of a whole row shows for a column that is not read. */
    private static final String NOT_READ = "(not read)";

    private final ParquetSchema schema;
    private final RowGroupReader reader;
    private final Stretch stretch;
    private final long firstIndex;
    private final int weight;

    /** Threads may look without the lock, since the values have only final fields. */
    private final @Nullable StoredValues[] columns;

    ParquetCells(ParquetSchema schema, RowGroupReader reader, Stretch stretch, long firstIndex, int weight) {
        this.schema = schema;
        this.reader = reader;
        this.stretch = stretch;
        this.firstIndex = firstIndex;
        this.weight = weight;
        this.columns = reader.readUsed(stretch);
    }

    /** A column exactly as it is stored. */
    public StoredValues stored(int column) {
        StoredValues values = columns[column];
        return values != null ? values : readOnce(column);
    }

    private synchronized StoredValues readOnce(int column) {
        StoredValues values = columns[column];
        if (values == null) {
            values = reader.read(stretch, column);
            columns[column] = values;
        }
        return values;
    }

    @Override
    public int rows() {
        return stretch.rows();
    }

    @Override
    public int weight() {
        return weight;
    }

    @Override
    public long line(int row) {
        return 0;
    }

    @Override
    public @Nullable Problem fault(int row) {
        return null;
    }

    /** A row of nothing but nulls is a record like any other, since Parquet has no spacing. */
    @Override
    public boolean isBlank(int row) {
        return false;
    }

    @Override
    public List<String> texts(int row) {
        return IntStream.range(0, columns.length)
                .mapToObj(column -> schema.isRead(column) ? text(cell(row, column)) : NOT_READ)
                .toList();
    }

    @Override
    public int cell(int row, int column) {
        return column << ROW_BITS | row;
    }

    private static int columnOf(int cell) {
        return cell >>> ROW_BITS;
    }

    private static int rowOf(int cell) {
        return cell & (MAX_ROWS - 1);
    }

    @Override
    public String text(int cell) {
        int column = columnOf(cell);
        String text;
        try {
            text = schema.type(column).text(stored(column), rowOf(cell));
        } catch (DateTimeException | ArithmeticException e) {
            throw ParquetFault.damaged("a date lies beyond any calendar").in(schema.table(), schema.name(column));
        }
        if (text == null) {
            String words = "column " + Records.quote(schema.name(column))
                    + ": the text is not valid UTF-8, as Parquet's must be. Copy or write the file again";
            throw new TableException(Problem.of(TableCode.WRONG_ENCODING, words)
                    .inFile(schema.table())
                    .atRow(firstIndex + rowOf(cell))
                    .inColumn(schema.name(column)));
        }
        return text;
    }

    @Override
    public boolean isMissing(int cell) {
        return schema.type(columnOf(cell)).isMissing(stored(columnOf(cell)), rowOf(cell));
    }

    @Override
    public boolean isTypedNumber(int cell) {
        return schema.type(columnOf(cell)).isNumber() && !isMissing(cell);
    }

    @Override
    public double number(int cell, NumberSyntax syntax) {
        StoredType type = schema.type(columnOf(cell));
        if (type.isNumber()) {
            return type.number(stored(columnOf(cell)), rowOf(cell));
        }
        return syntax.parse(text(cell));
    }

    @Override
    public void numbers(int firstRow, int count, int column, NumberSyntax syntax, double[] into) {
        StoredType type = schema.type(column);
        if (type.isNumber()) {
            type.numbers(stored(column), firstRow, count, into);
        } else {
            CellBlock.super.numbers(firstRow, count, column, syntax, into);
        }
    }
}
