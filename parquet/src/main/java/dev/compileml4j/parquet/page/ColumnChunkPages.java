package dev.compileml4j.parquet.page;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** Finds, checks and unpacks the pages that one column has in one row group. */
final class ColumnChunkPages {
    private static final int MAX_PAGE_BYTES = 1 << 28;
    private static final int MAGIC_BYTES = 4;

    /** A header is short, unless it quotes the page's least and greatest value. */
    private static final int[] HEADER_BYTES = {1 << 9, 1 << 14, 1 << 23};

    /** A page's header, and where its bytes are in the file. */
    record Page(PageHeader header, long start) {
        long end() {
            return start + header.getCompressed_page_size();
        }
    }

    private final FileBytes file;
    private final ColumnMetaData chunk;
    private final long start;

    ColumnChunkPages(FileBytes file, ColumnMetaData chunk) {
        this.file = file;
        this.chunk = chunk;
        // A writer may give 0 for a page that is absent.
        long dictionary = chunk.getDictionary_page_offset();
        long data = chunk.getData_page_offset();
        start = dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
        if (start < MAGIC_BYTES || chunk.getTotal_compressed_size() > file.size() - start) {
            throw ParquetFault.damaged("its pages lie outside the file");
        }
    }

    long start() {
        return start;
    }

    /** The page whose header is at this position. */
    Page at(long position) {
        long room = start + chunk.getTotal_compressed_size() - position;
        if (room <= 0) {
            throw ParquetFault.damaged("its pages end before its rows do");
        }
        for (int guess : HEADER_BYTES) {
            byte[] bytes = file.read(position, (int) Math.min(guess, room));
            ByteArrayInputStream stream = new ByteArrayInputStream(bytes);
            PageHeader header;
            try {
                header = Util.readPageHeader(stream);
            } catch (IOException | RuntimeException cutOffOrDamaged) {
                continue;
            }
            int headerBytes = bytes.length - stream.available();
            return new Page(checked(header, room - headerBytes), position + headerBytes);
        }
        throw ParquetFault.damaged("a page's header cannot be read");
    }

    private PageHeader checked(PageHeader header, long room) {
        int packed = header.getCompressed_page_size();
        int unpacked = header.getUncompressed_page_size();
        if (packed < 0 || packed > room || unpacked < 0 || unpacked > chunk.getTotal_uncompressed_size()) {
            throw ParquetFault.damaged("a page is larger than its column");
        }
        if (Math.max(packed, unpacked) > MAX_PAGE_BYTES) {
            throw ParquetFault.pastLimit(
                    "a page", MAX_PAGE_BYTES >> 20, "MB", "Write the file with smaller pages or row groups");
        }
        return header;
    }

    /** Puts the unpacked page at the start of an array that has room for it. */
    void unpack(Page page, byte[] into) {
        PageHeader header = page.header();
        byte[] packed = file.read(page.start(), header.getCompressed_page_size());
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(packed);
            if ((int) checksum.getValue() != header.getCrc()) {
                throw ParquetFault.damaged("a page does not match its checksum");
            }
        }
        CompressionCodec codec = chunk.getCodec();
        long levelBytes = 0;
        if (header.isSetData_page_header_v2()) {
            levelBytes = Integer.toUnsignedLong(header.getData_page_header_v2().getDefinition_levels_byte_length())
                    + Integer.toUnsignedLong(header.getData_page_header_v2().getRepetition_levels_byte_length());
            codec = header.getData_page_header_v2().isIs_compressed() ? codec : CompressionCodec.UNCOMPRESSED;
        }
        if (levelBytes > Math.min(packed.length, header.getUncompressed_page_size())) {
            throw ParquetFault.damaged("a page ends before its values do");
        }
        PageCodec.unpack(codec, packed, (int) levelBytes, into, header.getUncompressed_page_size());
    }
}
