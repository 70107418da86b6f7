package dev.compileml4j.parquet.write;

import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;

/**
 * One column of a row group, ready to be written.
 *
 * @param metadata has positions that count from the chunk's own start
 * @param pieces the headers and pages, in their order
 */
record EncodedChunk(ColumnMetaData metadata, List<byte[]> pieces) {
    /** What the footer says of it, if it starts at this position of the file. */
    ColumnChunk at(long offset) {
        ColumnMetaData placed = metadata.deepCopy().setData_page_offset(offset + metadata.getData_page_offset());
        if (placed.isSetDictionary_page_offset()) {
            placed.setDictionary_page_offset(offset);
        }
        return new ColumnChunk(0).setMeta_data(placed);
    }
}
