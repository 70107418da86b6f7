package dev.compileml4j.parquet.page;

import dev.compileml4j.parquet.column.StoredType;
import dev.compileml4j.parquet.column.StoredValues;
import dev.compileml4j.parquet.page.ColumnChunkPages.Page;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * Reads any rows of one column, holding one page and its dictionary. Reading on from the last call is the fast way. One
 * thread may use it at a time, and a refusal is a {@link ParquetFault}.
 */
public final class ColumnCursor {
    private static final int SKIP_ROWS = 4096;

    /** One column in one row group. */
    public record Chunk(FileBytes file, ColumnMetaData metadata, boolean nullable) {}

    private final StoredType type;
    private final PageSpill spill;
    private byte[] buffer = {};
    private long spillStart;
    private long spillRoom;
    private @Nullable Place place;

    public ColumnCursor(StoredType type, PageSpill spill) {
        this.type = type;
        this.spill = spill;
    }

    /** Whether the page at hand has all these rows, so that reading them is little work. */
    public boolean hasAtHand(Chunk chunk, long firstRow, int count) {
        return place != null && place.canReach(chunk, firstRow) && firstRow + count <= place.pageEndRow;
    }

    /** The rows count from the start of the row group. */
    public StoredValues read(Chunk chunk, long firstRow, int count) {
        Place current = place != null && place.canReach(chunk, firstRow) ? place : new Place(chunk);
        place = null; // A failure leaves it half way.
        DataPage.Target target = new DataPage.Target(type, count);
        for (int done = 0; done < count; ) {
            done += current.read(firstRow + done, target, done, count - done);
        }
        place = current;
        return new StoredValues(target.words, target.nulls, target.entries);
    }

    /** Keeps an unpacked page until the next is loaded. */
    private PageBytes load(ColumnChunkPages pages, Page page) {
        int size = page.header().getUncompressed_page_size();
        if (spill.takes(size)) {
            if (size > spillRoom) {
                spillRoom = Math.max(size, 2 * spillRoom);
                spillStart = spill.reserve(spillRoom);
            }
            spill.write(spillStart, size, whole -> pages.unpack(page, whole));
            return new PageBytes(spill, spillStart, spillStart + size);
        }
        if (buffer.length < size + PageBytes.SPARE_BYTES) {
            buffer = new byte[size + PageBytes.SPARE_BYTES];
        }
        pages.unpack(page, buffer);
        return new PageBytes(buffer, 0, size);
    }

    /** How far the reading of one chunk has come. */
    private final class Place {
        private final Chunk chunk;
        private final ColumnChunkPages pages;
        private @Nullable PageDictionary dictionary;
        private long nextPage;
        private long pageFirstRow;
        private long pageEndRow;
        private @Nullable OpenPage open;

        Place(Chunk chunk) {
            this.chunk = chunk;
            this.pages = new ColumnChunkPages(chunk.file(), chunk.metadata());
            this.nextPage = pages.start();
        }

        @SuppressWarnings("ReferenceEquality") // Comparing the metadata would take longer than reading the rows.
        boolean canReach(Chunk wanted, long row) {
            return chunk.metadata() == wanted.metadata() && row >= pageFirstRow;
        }

        /** Returns how many rows it read, which are those of one page. */
        int read(long row, DataPage.Target target, int from, int most) {
            OpenPage page = open == null || row >= pageEndRow ? openPageOf(row) : open;
            open = page;
            int count = (int) Math.min(most, pageEndRow - row);
            page.read((int) (row - pageFirstRow), target, from, count);
            return count;
        }

        private OpenPage openPageOf(long row) {
            while (true) {
                Page page = pages.at(nextPage);
                PageHeader header = page.header();
                nextPage = page.end();
                pageFirstRow = pageEndRow;
                pageEndRow += DataPage.rows(header);
                if (pageEndRow > chunk.metadata().getNum_values()) {
                    throw ParquetFault.damaged("its pages have more rows than the table");
                } else if (row < pageEndRow) {
                    return new OpenPage(header, load(pages, page), chunk.nullable(), dictionary);
                } else if (header.getType() == PageType.DICTIONARY_PAGE && header.isSetDictionary_page_header()) {
                    int size = header.getDictionary_page_header().getNum_values();
                    byte[] whole = new byte[header.getUncompressed_page_size() + PageBytes.SPARE_BYTES];
                    pages.unpack(page, whole);
                    dictionary =
                            new PageDictionary(type, new PageBytes(whole, 0, header.getUncompressed_page_size()), size);
                }
            }
        }
    }

    /** A loaded page. It can only be decoded from its start, so going back starts again. */
    private final class OpenPage {
        private final PageHeader header;
        private final PageBytes bytes;
        private final boolean nullable;
        private final @Nullable PageDictionary dictionary;
        private @Nullable DataPage rows;
        private int nextRow;

        OpenPage(PageHeader header, PageBytes bytes, boolean nullable, @Nullable PageDictionary dictionary) {
            this.header = header;
            this.bytes = bytes;
            this.nullable = nullable;
            this.dictionary = dictionary;
        }

        void read(int row, DataPage.Target target, int from, int count) {
            if (rows == null || row < nextRow) {
                rows = new DataPage(header, bytes.copy(), type, nullable, dictionary);
                nextRow = 0;
            }
            while (nextRow < row) {
                int skipped = Math.min(SKIP_ROWS, row - nextRow);
                rows.read(new DataPage.Target(type, skipped), 0, skipped);
                nextRow += skipped;
            }
            rows.read(target, from, count);
            nextRow += count;
        }
    }
}
