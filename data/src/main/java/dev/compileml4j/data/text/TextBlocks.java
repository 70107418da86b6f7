package dev.compileml4j.data.text;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BlockSource;
import dev.compileml4j.data.block.CellBlock;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.TextCells;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/** The blocks of a file of delimited text. */
public final class TextBlocks implements BlockSource {
    private static final int MAX_EXPECTED = 1 << 18;

    private final TableSource source;
    private final TextFile file;
    private final TextLayout layout;
    private final RowSplitter splitter;
    private final RowLookahead ahead;
    private final RowScreen screen;
    private final Header header;
    private int expectedBytes;

    public TextBlocks(TableSource source, TextFile file) {
        this(source, file, ChunkedSplitter.CHUNK_BYTES);
    }

    /** For text whose origin tells which lines are totals, as a sheet's formulas do. */
    public TextBlocks(TableSource source, TextFile file, LongPredicate isTotalsLine) {
        this(source, file, ChunkedSplitter.CHUNK_BYTES, isTotalsLine);
    }

    /** With chunks of 0 bytes, the whole file is split sequentially. */
    TextBlocks(TableSource source, TextFile file, int chunkBytes) {
        this(source, file, chunkBytes, line -> false);
    }

    private TextBlocks(TableSource source, TextFile file, int chunkBytes, LongPredicate isTotalsLine) {
        this.source = source;
        this.file = file;
        layout = new LayoutFinder(source, new PeekedText(source, file)).find();
        splitter = chunkBytes > 0 && ChunkedSplitter.canCut(source.encoding(), layout)
                ? new ChunkedSplitter(source, layout, file.bytes(), chunkBytes)
                : new SequentialSplitter(source, layout, new StrictText(file.bytes(), source.encoding()), 0);
        ahead = new RowLookahead(splitter);
        header = readHeader();
        screen = new RowScreen(source, layout, header, isTotalsLine);
    }

    private Header readHeader() {
        long line = 0;
        while (line < layout.headerLine() && ahead.advance()) {
            line = ahead.rows().line(ahead.row());
        }
        if (!source.columnNames().isEmpty()) {
            return Header.of(
                    source.toString(),
                    source.columnNames().stream().map(TextCells::trim).toList());
        }
        List<String> names = new ArrayList<>(ahead.rows().texts(ahead.row()));
        if (layout.hasRowNames()) {
            names.add(0, "");
        }
        return new Header(source.toString(), line, names.subList(0, layout.columns()));
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public char delimiter() {
        return layout.delimiter();
    }

    @Override
    public void readAheadOn(Executor workers, int threads) {
        splitter.readAheadOn(workers, threads);
    }

    @Override
    public CellBlock read(int maxRows, int maxWeight) {
        TextCells block = new TextCells(expectedBytes, Math.min(MAX_EXPECTED, maxRows * layout.cellsPerRow()));
        while (block.rows() < maxRows && block.weight() < maxWeight && ahead.advance()) {
            screen.pass(ahead, block, maxRows, maxWeight);
        }
        expectedBytes = Math.min(MAX_EXPECTED, block.weight() + block.weight() / 8);
        return block;
    }

    @Override
    public List<Problem> notes() {
        return Stream.concat(layout.notes().stream(), screen.notes().stream())
                .map(note -> note.inFile(source.toString()))
                .toList();
    }

    @Override
    public double fractionRead() {
        long size = source.isStandardInput() ? 0 : source.path().toFile().length();
        return size == 0 ? Double.NaN : Math.min(1, (double) file.bytesRead() / size);
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw PeekedText.failure(source, 0, e);
        }
    }
}
