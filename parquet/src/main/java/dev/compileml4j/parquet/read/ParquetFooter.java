package dev.compileml4j.parquet.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.compileml4j.parquet.page.ColumnCursor.Chunk;
import dev.compileml4j.parquet.page.FileBytes;
import dev.compileml4j.parquet.page.ParquetCode;
import dev.compileml4j.parquet.page.ParquetFault;
import dev.compileml4j.parquet.read.ParquetColumn.Form;
import dev.compileml4j.parquet.stated.RangeIndex;
import dev.compileml4j.parquet.stated.StatedColumns;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** What the end of a file says of its columns and rows. A refusal is a {@link ParquetFault}. */
record ParquetFooter(
        FileBytes file, List<ParquetColumn> columns, Optional<RangeIndex> index, List<RowGroup> groups, long rows) {
    private static final int MAX_FOOTER_BYTES = 1 << 26;
    private static final int MAX_COLUMNS = 16_384;
    private static final int MAGIC_BYTES = 4;
    private static final int TAIL_BYTES = Integer.BYTES + MAGIC_BYTES;

    static ParquetFooter of(FileBytes file) {
        byte[] bytes = footerBytes(file);
        FileMetaData metadata = parse(bytes);
        if (metadata.isSetEncryption_algorithm()) {
            throw encrypted();
        }
        StatedColumns stated = StatedColumns.of(metadata);
        List<ParquetColumn> columns = ParquetColumn.listOf(metadata.getSchema(), stated);
        if (columns.size() > MAX_COLUMNS) {
            throw ParquetFault.pastLimit("the table", MAX_COLUMNS, "columns", "Remove those that are not needed");
        }
        List<RowGroup> groups = metadata.getRow_groups().stream()
                .filter(group -> group.getNum_rows() != 0)
                .toList();
        long rows = 0;
        for (RowGroup group : groups) {
            check(group, columns);
            rows += group.getNum_rows();
        }
        if (rows != metadata.getNum_rows() || rows < 0) {
            throw ParquetFault.damaged("its row groups do not add up to its rows");
        }
        JoinedFiles.refuse(file, metadata, file.size() - TAIL_BYTES - bytes.length);
        return new ParquetFooter(file, columns, stated.index(), groups, rows);
    }

    private static byte[] footerBytes(FileBytes file) {
        long room = file.size() - MAGIC_BYTES - TAIL_BYTES;
        byte[] tail = room > 0 ? file.read(file.size() - TAIL_BYTES, TAIL_BYTES) : new byte[TAIL_BYTES];
        String magic = new String(tail, Integer.BYTES, MAGIC_BYTES, ISO_8859_1);
        if (magic.equals("PARE")) {
            throw encrypted();
        }
        int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
        if (!magic.equals("PAR1") || length <= 0 || length > room) {
            throw ParquetFault.damaged("the file does not end with its footer");
        }
        if (length > MAX_FOOTER_BYTES) {
            throw ParquetFault.pastLimit(
                    "its footer", MAX_FOOTER_BYTES >> 20, "MB", "Write the file with fewer, larger row groups");
        }
        return file.read(file.size() - TAIL_BYTES - length, length);
    }

    private static FileMetaData parse(byte[] footer) {
        try {
            // The limit keeps a damaged count from reserving memory for what the footer cannot hold.
            return Util.readFileMetaData(new ByteArrayInputStream(footer), footer.length);
        } catch (IOException | RuntimeException e) {
            throw ParquetFault.damaged("its footer cannot be read");
        }
    }

    private static ParquetFault encrypted() {
        return new ParquetFault(
                ParquetCode.ENCRYPTED_PARQUET,
                "is encrypted Parquet, which is not read. Write a copy without encryption");
    }

    private static void check(RowGroup group, List<ParquetColumn> columns) {
        if (group.getColumns().stream().anyMatch(ColumnChunk::isSetFile_path)) {
            throw new ParquetFault(
                    ParquetCode.UNSUPPORTED_PARQUET,
                    "only lists the Parquet files that hold its rows. Name their folder");
        }
        boolean sound = group.getNum_rows() > 0;
        for (ParquetColumn column : columns) {
            if (sound && column.type().isPresent() && column.form() != Form.RANGE) {
                ColumnChunk chunk = column.chunk() < group.getColumnsSize()
                        ? group.getColumns().get(column.chunk())
                        : new ColumnChunk();
                sound = chunk.isSetMeta_data()
                        && chunk.getMeta_data().getNum_values() == group.getNum_rows()
                        && chunk.getMeta_data().getType() == column.type().get().physical();
            }
        }
        if (!sound) {
            throw ParquetFault.damaged("a row group does not fit its schema");
        }
    }

    /** For a column that has a type. */
    Chunk chunk(RowGroup group, int column) {
        ParquetColumn stored = columns.get(column);
        return new Chunk(file, group.getColumns().get(stored.chunk()).getMeta_data(), stored.form() != Form.REQUIRED);
    }
}
