package dev.compileml4j.parquet.page;

import dev.compileml4j.parquet.column.StoredBytes;
import dev.compileml4j.parquet.column.StoredType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** The distinct values of a column in one row group, to which its pages then refer by position. */
final class PageDictionary {
    private final long[] words;
    private final StoredBytes[] entries;

    PageDictionary(StoredType type, PageBytes page, int size) {
        long leastBits = type.physical() == Type.BOOLEAN
                ? 1
                : (long) Byte.SIZE * (type.width() > 0 ? type.width() : Integer.BYTES);
        if (size < 0 || size > (long) page.remaining() * Byte.SIZE / leastBits) {
            throw ParquetFault.damaged("a dictionary ends before its values do");
        }
        words = new long[type.isBytes() ? 0 : size];
        entries = new StoredBytes[type.isBytes() ? size : 0];
        ValueDecoder.of(Encoding.PLAIN, type, page).read(words, entries, 0, size);
    }

    ValueDecoder decoder(PageBytes page) {
        RunDecoder positions = new RunDecoder(page, page.unsignedByte());
        return (intoWords, intoEntries, from, count) -> {
            positions.read(intoWords, from, count);
            try {
                if (entries.length > 0) {
                    lookUp(intoWords, intoEntries, from, from + count);
                } else {
                    lookUp(intoWords, from, from + count);
                }
            } catch (ArrayIndexOutOfBoundsException e) {
                // The arrays check each position anyway, so the loops do not.
                throw ParquetFault.damaged("a page refers to a value that its dictionary lacks");
            }
        };
    }

    private void lookUp(long[] positions, StoredBytes[] into, int from, int to) {
        for (int at = from; at < to; at++) {
            into[at] = entries[(int) positions[at]];
        }
    }

    /** Each position gives way to its word. */
    private void lookUp(long[] positions, int from, int to) {
        for (int at = from; at < to; at++) {
            positions[at] = words[(int) positions[at]];
        }
    }
}
