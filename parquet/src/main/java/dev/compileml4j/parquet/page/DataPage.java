package dev.compileml4j.parquet.page;

import dev.compileml4j.parquet.column.StoredBytes;
import dev.compileml4j.parquet.column.StoredType;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Decodes the rows of one page, of either version, in their order. */
final class DataPage {
    /** The arrays of the values that are being read. */
    static final class Target {
        final long[] words;
        final StoredBytes[] entries;
        boolean[] nulls = {};

        Target(StoredType type, int rows) {
            words = new long[rows];
            entries = new StoredBytes[type.isBytes() ? rows : 0];
        }
    }

    private final StoredType type;
    private final @Nullable PageDictionary dictionary;
    private final PageBytes bytes;
    private final Encoding encoding;

    /** 1 for a value and 0 for a null; absent in a column that cannot hold nulls. */
    private final @Nullable RunDecoder levels;

    private @Nullable ValueDecoder values;

    DataPage(
            PageHeader header,
            PageBytes bytes,
            StoredType type,
            boolean nullable,
            @Nullable PageDictionary dictionary) {
        this.type = type;
        this.dictionary = dictionary;
        this.bytes = bytes;
        if (header.getType() == PageType.DATA_PAGE_V2) {
            DataPageHeaderV2 second = header.getData_page_header_v2();
            encoding = second.getEncoding();
            bytes.take(second.getRepetition_levels_byte_length());
            PageBytes levelBytes = bytes.take(second.getDefinition_levels_byte_length());
            levels = nullable ? new RunDecoder(levelBytes, 1) : null;
        } else {
            encoding = header.getData_page_header().getEncoding();
            if (nullable && header.getData_page_header().getDefinition_level_encoding() != Encoding.RLE) {
                throw new ParquetFault(
                        ParquetCode.UNSUPPORTED_PARQUET,
                        "its nulls have an obsolete encoding. Write the file with a newer library");
            }
            levels = nullable ? new RunDecoder(bytes.take(bytes.integer(Integer.BYTES)), 1) : null;
        }
    }

    /** The rows of a page; 0 for one that holds no data, such as a dictionary. */
    static int rows(PageHeader header) {
        int rows = 0;
        if (header.getType() == PageType.DATA_PAGE) {
            rows = header.isSetData_page_header() ? header.getData_page_header().getNum_values() : -1;
        } else if (header.getType() == PageType.DATA_PAGE_V2) {
            rows = header.isSetData_page_header_v2()
                    ? header.getData_page_header_v2().getNum_values()
                    : -1;
        }
        if (rows < 0) {
            throw ParquetFault.damaged("a page does not count its rows");
        }
        return rows;
    }

    void read(Target target, int from, int count) {
        long[] words = target.words;
        int present = levels == null || levels.skipIfAll(1, count) ? count : readNulls(levels, target, from, count);
        if (present > 0) {
            values().read(words, target.entries, from, present);
        }
        if (type.isBytes()) {
            for (int at = from; at < from + present; at++) {
                words[at] = at;
            }
        }
        // The values stand close together, and move up to their rows.
        int next = from + present - 1;
        for (int row = from + count - 1; row > next; row--) {
            if (!target.nulls[row]) {
                words[row] = words[next--];
            }
        }
    }

    /** Returns the number of rows that are not null. */
    private static int readNulls(RunDecoder levels, Target target, int from, int count) {
        long[] words = target.words;
        levels.read(words, from, count);
        long present = 0;
        long allBits = 0;
        for (int row = from; row < from + count; row++) {
            present += words[row];
            allBits |= words[row];
        }
        if (allBits > 1) {
            throw ParquetFault.damaged("a row is neither null nor a value");
        }
        if (present < count) {
            target.nulls = target.nulls.length > 0 ? target.nulls : new boolean[words.length];
            for (int row = from; row < from + count; row++) {
                target.nulls[row] = words[row] == 0;
            }
        }
        return (int) present;
    }

    /** A page of nothing but nulls need not have even the header of its values. */
    private ValueDecoder values() {
        if (values == null) {
            if (encoding != Encoding.RLE_DICTIONARY && encoding != Encoding.PLAIN_DICTIONARY) {
                values = ValueDecoder.of(encoding, type, bytes);
            } else if (dictionary != null) {
                values = dictionary.decoder(bytes);
            } else {
                throw ParquetFault.damaged("a page has no dictionary");
            }
        }
        return values;
    }
}
