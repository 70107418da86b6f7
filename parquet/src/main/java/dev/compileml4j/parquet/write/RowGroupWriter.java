package dev.compileml4j.parquet.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.compileml4j.data.block.WorkAhead;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.parquet.stated.PandasMetadata;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * Lays rows out as a Parquet file. A row group ends at a row that depends only on the rows before it, so the bytes are
 * the same however the rows arrive. One thread uses it.
 */
final class RowGroupWriter {
    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);
    private static final int MAX_GROUP_ROWS = 100_000;
    private static final long MAX_GROUP_BYTES = 1 << 25;

    /** One column of some rows, which can be added to its buffer a stretch at a time. */
    @FunctionalInterface
    interface Piece {
        void add(int from, int to);
    }

    private final List<ColumnBuffer> columns;
    private final Queue<ChunkEncoder> idleEncoders = new ConcurrentLinkedQueue<>();
    private final List<RowGroup> groups = new ArrayList<>();
    private Executor workers = task -> {};
    private long offset = MAGIC.length;
    private int groupRows;
    private long groupBytes;

    RowGroupWriter(List<ColumnBuffer> columns) {
        this.columns = columns;
    }

    /** Whatever these threads do not get to, the writing thread encodes. */
    void encodeOn(Executor workers) {
        this.workers = workers;
    }

    void begin(OutputFile out) {
        out.write(MAGIC);
    }

    /**
     * Adds rows, given as a piece for each column.
     *
     * @param textBytes for each row, about the memory that it takes beyond a word a column
     */
    void add(List<Piece> pieces, long[] textBytes, OutputFile out) {
        for (int from = 0, to; from < textBytes.length; from = to) {
            to = takeRows(textBytes, from);
            for (Piece piece : pieces) {
                piece.add(from, to);
            }
            if (isFull()) {
                writeGroup(out);
            }
        }
    }

    /** Counts rows into the group until it is full, and returns the first that is left. */
    private int takeRows(long[] textBytes, int from) {
        long wordBytes = (long) Long.BYTES * columns.size();
        int row = from;
        while (row < textBytes.length && !isFull()) {
            groupBytes += wordBytes + textBytes[row++];
            groupRows++;
        }
        return row;
    }

    private boolean isFull() {
        return groupRows == MAX_GROUP_ROWS || groupBytes >= MAX_GROUP_BYTES;
    }

    private void writeGroup(OutputFile out) {
        List<FutureTask<EncodedChunk>> tasks = new ArrayList<>();
        columns.forEach(column -> tasks.add(new FutureTask<>(() -> encode(column))));
        tasks.forEach(workers::execute);
        tasks.forEach(FutureTask::run);
        long start = offset;
        long unpackedBytes = 0;
        List<ColumnChunk> chunks = new ArrayList<>();
        for (FutureTask<EncodedChunk> task : tasks) {
            EncodedChunk chunk = WorkAhead.resultOf(task);
            chunk.pieces().forEach(out::write);
            chunks.add(chunk.at(offset));
            offset += chunk.metadata().getTotal_compressed_size();
            unpackedBytes += chunk.metadata().getTotal_uncompressed_size();
        }
        groups.add(new RowGroup(chunks, unpackedBytes, groupRows)
                .setFile_offset(start)
                .setTotal_compressed_size(offset - start));
        groupRows = 0;
        groupBytes = 0;
    }

    private EncodedChunk encode(ColumnBuffer column) throws IOException {
        ChunkEncoder encoder = Objects.requireNonNullElseGet(idleEncoders.poll(), ChunkEncoder::new);
        EncodedChunk chunk = encoder.encode(column);
        idleEncoders.add(encoder);
        column.clear();
        return chunk;
    }

    void end(OutputFile out) {
        if (groupRows > 0) {
            writeGroup(out);
        }
        List<SchemaElement> schema = new ArrayList<>();
        schema.add(new SchemaElement("schema").setNum_children(columns.size()));
        columns.forEach(column -> schema.addAll(column.schema()));
        long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
        FileMetaData metadata = new FileMetaData(1, schema, rows, groups).setCreated_by("compileml4j");
        Map<String, ZoneId> zones = new LinkedHashMap<>();
        columns.forEach(column -> column.type().statedZone().ifPresent(zone -> zones.put(column.name(), zone)));
        if (!zones.isEmpty()) {
            metadata.addToKey_value_metadata(PandasMetadata.ofZones(zones));
        }
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        try {
            Util.writeFileMetaData(metadata, footer);
            footer.writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        out.write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(footer.size())
                .array());
        out.write(MAGIC);
    }
}
