package dev.compileml4j.parquet.write;

import dev.compileml4j.parquet.column.StoredBytes;
import dev.compileml4j.parquet.column.StoredType;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/**
 * Encodes a column of one row group in the forms that every reader knows: a dictionary if its values repeat, one page of
 * the first version, Snappy and a checksum.
 */
final class ChunkEncoder {
    private final ByteSink page = new ByteSink();
    private final WordDictionary dictionary = new WordDictionary();
    private final SnappyCompressor snappy = new SnappyCompressor();
    private int[] positions = {};
    private int[] levels = {};
    private byte[] packed = {};

    EncodedChunk encode(ColumnBuffer column) throws IOException {
        List<byte[]> out = new ArrayList<>();
        if (levels.length < column.levelCount()) {
            levels = new int[column.levelCount()];
            positions = new int[column.levelCount()];
        }
        ColumnMetaData chunk = new ColumnMetaData()
                .setType(column.type().physical())
                .setPath_in_schema(
                        column.schema().stream().map(SchemaElement::getName).toList())
                .setCodec(CompressionCodec.SNAPPY)
                .setNum_values(column.levelCount());
        int distinct = encodeDictionary(column);
        if (distinct > 0) {
            DictionaryPageHeader header = new DictionaryPageHeader(distinct, Encoding.PLAIN);
            writePage(new PageHeader().setType(PageType.DICTIONARY_PAGE).setDictionary_page_header(header), chunk, out);
            chunk.setDictionary_page_offset(0);
        }
        chunk.setData_page_offset(chunk.getTotal_compressed_size());

        encodeLevels(column);
        if (distinct > 0) {
            int bits = Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(distinct - 1));
            page.word(bits, 1);
            page.runs(positions, column.wordCount(), bits);
        } else {
            encodePlain(column);
        }
        Encoding encoding = distinct > 0 ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
        DataPageHeader header = new DataPageHeader(column.levelCount(), encoding, Encoding.RLE, Encoding.RLE);
        writePage(new PageHeader().setType(PageType.DATA_PAGE).setData_page_header(header), chunk, out);
        chunk.setEncodings(
                distinct > 0 ? List.of(Encoding.PLAIN, Encoding.RLE, encoding) : List.of(Encoding.PLAIN, Encoding.RLE));
        return new EncodedChunk(chunk, out);
    }

    /** Returns the number of its entries, or 0 if the column is better off without one. */
    private int encodeDictionary(ColumnBuffer column) {
        StoredType type = column.type();
        if (type.isBytes()) {
            if (column.distinct().size() > column.wordCount() / 2) {
                return 0;
            }
            takeWordsAsPositions(column);
            column.distinct().forEach(entry -> encodeEntry(type, entry));
            return column.distinct().size();
        }
        if (type.physical() == Type.BOOLEAN || !dictionary.build(column.words(), column.wordCount(), positions)) {
            return 0;
        }
        page.words(dictionary.words(), dictionary.size(), type.width());
        return dictionary.size();
    }

    private void takeWordsAsPositions(ColumnBuffer column) {
        long[] words = column.words();
        for (int at = 0; at < column.wordCount(); at++) {
            positions[at] = (int) words[at];
        }
    }

    private void encodeEntry(StoredType type, StoredBytes entry) {
        if (type.physical() == Type.BYTE_ARRAY) {
            page.word(entry.bytes().length, Integer.BYTES);
        }
        page.bytes(entry.bytes());
    }

    private void encodeLevels(ColumnBuffer column) {
        if (column.isList()) {
            takeLevels(column, ColumnBuffer.CONTINUES_BIT);
            page.levels(levels, column.levelCount(), 1);
        }
        takeLevels(column, 0);
        page.levels(levels, column.levelCount(), column.isList() ? 2 : 1);
    }

    /** Takes two bits of each level. */
    private void takeLevels(ColumnBuffer column, int lowestBit) {
        int count = column.levelCount();
        byte[] both = column.levels();
        if (column.wordCount() == 0 || (column.wordCount() == count && !column.isList())) {
            Arrays.fill(levels, 0, count, both[0]);
            return;
        }
        for (int at = 0; at < count; at++) {
            levels[at] = both[at] >> lowestBit & 3;
        }
    }

    private void encodePlain(ColumnBuffer column) {
        StoredType type = column.type();
        long[] words = column.words();
        if (type.physical() == Type.BOOLEAN) {
            takeWordsAsPositions(column);
            page.packed(positions, 0, column.wordCount(), 1);
        } else if (type.isBytes()) {
            for (int at = 0; at < column.wordCount(); at++) {
                encodeEntry(type, column.distinct().get((int) words[at]));
            }
        } else {
            page.words(words, column.wordCount(), type.width());
        }
    }

    /** Writes what has been encoded, and adds its sizes to the chunk's. */
    private void writePage(PageHeader header, ColumnMetaData chunk, List<byte[]> out) throws IOException {
        int room = snappy.maxCompressedLength(page.size());
        if (packed.length < room) {
            packed = new byte[room];
        }
        int packedSize = snappy.compress(page.array(), 0, page.size(), packed, 0, packed.length);
        CRC32 checksum = new CRC32();
        checksum.update(packed, 0, packedSize);
        header.setUncompressed_page_size(page.size())
                .setCompressed_page_size(packedSize)
                .setCrc((int) checksum.getValue());
        ByteArrayOutputStream headerBytes = new ByteArrayOutputStream();
        Util.writePageHeader(header, headerBytes);
        out.add(headerBytes.toByteArray());
        out.add(Arrays.copyOf(packed, packedSize));
        chunk.setTotal_uncompressed_size(chunk.getTotal_uncompressed_size() + headerBytes.size() + page.size())
                .setTotal_compressed_size(chunk.getTotal_compressed_size() + headerBytes.size() + packedSize);
        page.clear();
    }
}
