package dev.compileml4j.data.read;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Table;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BadRows;
import dev.compileml4j.data.block.BlockSource;
import dev.compileml4j.data.block.CellBlock;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.MemoryBlocks;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.data.jsonl.JsonLinesBlocks;
import dev.compileml4j.data.text.PeekedText;
import dev.compileml4j.data.text.TextBlocks;
import dev.compileml4j.data.text.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Streams a user's table as blocks of records, in bounded memory. One thread drives it; the blocks may go to any.
 *
 * <pre>{@code
 * try (TableReader table = TableReader.open(source)) {
 *     int income = table.header().require("income", Setting.WEIGHT_COLUMN);
 *     for (Records block = table.next(); block != null; block = table.next()) {
 *         for (int row = 0; row < block.size(); row++) {
 *             double value = block.number(row, income);
 *         }
 *     }
 * }
 * }</pre>
 *
 * Every failure is a {@link TableException}.
 */
public final class TableReader implements AutoCloseable {
    private static final int FIRST_BLOCK_ROWS = 10_000;
    private static final int FIRST_BLOCK_WEIGHT = 1 << 21;
    private static final int BLOCK_ROWS = 1024;
    private static final int BLOCK_WEIGHT = 1 << 18;

    private final TableSource source;
    private final BlockSource blocks;
    private final Header header;
    private DecimalEvidence decimals;
    private @Nullable CellBlock ahead;
    private long recordsRead;

    private TableReader(TableSource source, BlockSource blocks) {
        this.source = source;
        this.blocks = blocks;
        header = blocks.header();
        decimals = new DecimalEvidence(source, blocks.delimiter(), column -> true);
        ahead = blocks.read(FIRST_BLOCK_ROWS, FIRST_BLOCK_WEIGHT);
        if (source.rejects().orElse(null) instanceof BadRows.Listing listing) {
            listing.begin(header.names());
        }
    }

    /** Opens the table, as text or as the {@link TableFormat} that it has, and reads its header and its first block. */
    public static TableReader open(TableSource source) {
        Optional<Table> table = source.table();
        if (table.isPresent()) {
            return new TableReader(source, new MemoryBlocks(source.toString(), table.get()));
        }
        try {
            Optional<TableFormat> format = TableFormat.of(source);
            return format.isPresent()
                    ? of(source, format.get().open(source))
                    : open(source, TextFile.open(source.path(), source.encoding()), isFile(source));
        } catch (IOException e) {
            throw PeekedText.failure(source, 0, e);
        }
    }

    /** For rows in a format that another module reads: the source gives only their name and settings. */
    public static TableReader of(TableSource source, BlockSource blocks) {
        try {
            return new TableReader(source, blocks);
        } catch (RuntimeException e) {
            blocks.close();
            throw e;
        }
    }

    /** For a table on another file system: the source gives only its name and settings. The reader closes the stream. */
    public static TableReader open(TableSource source, InputStream bytes) {
        try {
            return open(source, TextFile.open(bytes, source.encoding()), false);
        } catch (IOException e) {
            throw PeekedText.failure(source, 0, e);
        }
    }

    private static boolean isFile(TableSource source) {
        return !source.isStandardInput() && Files.isRegularFile(source.path());
    }

    private static TableReader open(TableSource source, TextFile file, boolean canReopen) throws IOException {
        try {
            return new TableReader(
                    source,
                    JsonLinesBlocks.isFor(source, file)
                            ? new JsonLinesBlocks(source, file, canReopen)
                            : new TextBlocks(source, file));
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    public Header header() {
        return header;
    }

    /**
     * Names the columns that will be read as numbers, so that a date or a version in another column has no say in the
     * decimal mark. Optional; call it before {@link #next()}.
     */
    public void takeDecimalMarkFrom(Set<Integer> columns) {
        decimals = new DecimalEvidence(source, blocks.delimiter(), Set.copyOf(columns)::contains);
    }

    /**
     * Has the bytes ahead split or decoded on the caller's workers, of which there are so many. Optional, and changes no
     * result. The workers must take tasks until the last block is read.
     */
    public void readAheadOn(Executor workers, int threads) {
        blocks.readAheadOn(workers, threads);
    }

    /**
     * The next block, which is never empty, or null at the end. The blocks depend only on the file's content. The first
     * is the largest, so that the decimal mark is judged on up to 10,000 records.
     */
    public @Nullable Records next() {
        CellBlock block = ahead != null ? ahead : blocks.read(BLOCK_ROWS, BLOCK_WEIGHT);
        ahead = null;
        if (block.rows() == 0) {
            return null;
        }
        // Only the characters of a file can leave the decimal mark in doubt.
        TextCells evidence = block instanceof TextCells cells ? cells : new TextCells(0, 0);
        Records records = new Records(header, block, decimals.syntaxFor(evidence), recordsRead, 0, block.rows(), false);
        recordsRead += block.rows();
        return records;
    }

    /** What was passed over so far that the user may want to know of. It is complete once the last block is read. */
    public List<Problem> notes() {
        return blocks.notes();
    }

    /** The share of the table read so far, from 0 to 1; NaN for a pipe, whose size is unknown. */
    public double fractionRead() {
        return blocks.fractionRead();
    }

    @Override
    public void close() {
        blocks.close();
    }
}
