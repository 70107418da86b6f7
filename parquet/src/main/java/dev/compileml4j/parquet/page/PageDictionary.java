package dev.compileml4j.parquet.page;

import dev.compileml4j.parquet.column.StoredBytes;
import dev.compileml4j.parquet.column.StoredType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** The distinct values of a column in one row group, to which its pages then refer by position. */
final class PageDictionary {
    private final long[] words;
    private final StoredBytes[] entries;
    private final int size;

    PageDictionary(StoredType type, PageBytes page, int size) {
        long leastBits = type.physical() == Type.BOOLEAN
                ? 1
                : (long) Byte.SIZE * (type.width() > 0 ? type.width() : Integer.BYTES);
        if (size < 0 || size > (long) page.remaining() * Byte.SIZE / leastBits) {
            throw ParquetFault.damaged("a dictionary ends before its values do");
        }
        this.size = size;
        words = new long[type.isBytes() ? 0 : size];
        entries = new StoredBytes[type.isBytes() ? size : 0];
        ValueDecoder.of(Encoding.PLAIN, type, page).read(words, entries, 0, size);
    }

    ValueDecoder decoder(PageBytes page) {
        RunDecoder positions = new RunDecoder(page, page.unsignedByte());
        return (intoWords, intoEntries, from, count) -> {
            positions.read(intoWords, from, count);
            if (entries.length > 0) {
                for (int at = from; at < from + count; at++) {
                    intoEntries[at] = entries[checked(intoWords[at])];
                }
            } else {
                for (int at = from; at < from + count; at++) {
                    intoWords[at] = words[checked(intoWords[at])];
                }
            }
        };
    }

    private int checked(long position) {
        if (position >= size) {
            throw ParquetFault.damaged("a page refers to a value that its dictionary lacks");
        }
        return (int) position;
    }
}
