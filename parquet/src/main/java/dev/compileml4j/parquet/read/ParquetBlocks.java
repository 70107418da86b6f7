package dev.compileml4j.parquet.read;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BlockSource;
import dev.compileml4j.data.block.CellBlock;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.data.text.PeekedText;
import dev.compileml4j.parquet.read.RowGroupReader.Stretch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;

/** The blocks of a Parquet table. Every row is a record, and no block reaches beyond its row group. */
final class ParquetBlocks implements BlockSource {
    private final TableSource source;
    private final List<ParquetPart> parts;
    private final List<Problem> notes;
    private final ParquetSchema schema;
    private final Header header;
    private final RowGroupReader reader;
    private final long rows;

    private ParquetFooter footer;
    private int part;
    private int group;
    private long rowInGroup;
    private long rowInPart;
    private long rowWeight;
    private long rowsRead;

    /** Reads every part's footer, so that a broken or unlike part is refused before any work is done. */
    private ParquetBlocks(TableSource source, PartFinder found) {
        this.source = source;
        parts = found.parts();
        footer = parts.get(0).readFooter();
        schema = new ParquetSchema(source.toString(), parts.get(0), footer.columns());
        header = schema.header();
        long total = footer.rows();
        for (ParquetPart other : parts.subList(1, parts.size())) {
            ParquetFooter its = other.readFooter();
            schema.admit(other, its.columns());
            total += its.rows();
        }
        rows = total;
        notes = Stream.concat(found.notes().stream(), schema.warning().stream()).toList();
        reader = new RowGroupReader(schema);
    }

    static BlockSource open(TableSource source) throws IOException {
        try {
            return new ParquetBlocks(source, new PartFinder(source));
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public void readAheadOn(Executor workers, int threads) {
        reader.unpackOn(workers);
    }

    @Override
    public CellBlock read(int maxRows, int maxWeight) {
        while (group == footer.groups().size()) {
            if (part + 1 == parts.size()) {
                return new TextCells(0, 0);
            }
            footer = parts.get(++part).readFooter();
            group = 0;
            rowInPart = 0;
        }
        RowGroup rowGroup = footer.groups().get(group);
        if (rowInGroup == 0) {
            rowWeight = rowWeight(rowGroup);
        }
        long fitting = Math.max(1, Math.min(Math.min(maxRows, ParquetCells.MAX_ROWS), maxWeight / rowWeight));
        int count = (int) Math.min(fitting, rowGroup.getNum_rows() - rowInGroup);
        Stretch stretch = new Stretch(parts.get(part), footer, rowGroup, rowInGroup, rowInPart, count);
        int weight = (int) Math.min(Integer.MAX_VALUE, count * rowWeight);
        CellBlock block = new ParquetCells(schema, reader, stretch, rowsRead, weight);
        rowsRead += count;
        rowInPart += count;
        rowInGroup += count;
        if (rowInGroup == rowGroup.getNum_rows()) {
            rowInGroup = 0;
            group++;
        }
        return block;
    }

    /** A cell takes a word, and the bytes of the mean row stand for its text. */
    private long rowWeight(RowGroup rowGroup) {
        double bytes = 0;
        for (ColumnChunk chunk : rowGroup.getColumns()) {
            bytes += chunk.isSetMeta_data() ? (double) chunk.getMeta_data().getTotal_uncompressed_size() : 0;
        }
        long meanBytes = (int) (bytes / (double) rowGroup.getNum_rows());
        return Math.max(1, Math.max(meanBytes, (long) Long.BYTES * schema.size()));
    }

    @Override
    public List<Problem> notes() {
        return notes;
    }

    @Override
    public double fractionRead() {
        return (double) rowsRead / (double) Math.max(rows, 1);
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw PeekedText.failure(source, 0, e);
        }
    }
}
