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
import java.util.stream.Stream;

/** The blocks of a file of delimited text. */
public final class TextBlocks implements BlockSource {
    private static final int MAX_EXPECTED = 1 << 18;

    private final TableSource source;
    private final TextFile file;
    private final TextLayout layout;
    private final RowLookahead ahead;
    private final RowScreen screen;
    private final Header header;
    private int expectedChars;

    public TextBlocks(TableSource source, TextFile file) {
        this.source = source;
        this.file = file;
        PeekedText text = new PeekedText(source, file);
        layout = new LayoutFinder(source, text).find();
        ahead = new RowLookahead(source, text, layout);
        header = readHeader();
        screen = new RowScreen(source, layout, header);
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
    public CellBlock read(int maxRows, int maxWeight) {
        TextCells block = new TextCells(expectedChars, Math.min(MAX_EXPECTED, maxRows * layout.cellsPerRow()));
        while (block.rows() < maxRows && block.weight() < maxWeight && ahead.advance()) {
            screen.pass(ahead, block);
        }
        expectedChars = Math.min(MAX_EXPECTED, block.charCount() + block.charCount() / 8);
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
