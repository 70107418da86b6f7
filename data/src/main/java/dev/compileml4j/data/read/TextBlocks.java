package dev.compileml4j.data.read;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The blocks of a file of delimited text. */
final class TextBlocks implements BlockSource {
    private static final int MAX_EXPECTED = 1 << 18;

    private final TableSource source;
    private final TextFile file;
    private final Layout layout;
    private final Tokenizer tokenizer;
    private final RowScreen screen;
    private final Header header;
    private int expectedChars;

    TextBlocks(TableSource source, TextFile file) {
        this.source = source;
        this.file = file;
        TableText text = new TableText(source, file);
        layout = Layout.of(source, text);
        tokenizer = new Tokenizer(source.toString(), text, layout.delimiter());
        screen = new RowScreen(source, layout);
        header = readHeader();
    }

    private Header readHeader() {
        Cells row = new Cells(0, 0);
        while (readRow(row) && row.line(0) < layout.headerLine()) {
            row.dropLastRow();
        }
        return new Header(source.toString(), row.line(0), row.texts(0).subList(0, layout.columns()));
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
    public Block read(int maxRows, int maxWeight) {
        Cells block = new Cells(expectedChars, Math.min(MAX_EXPECTED, maxRows * layout.cellsPerRow()));
        while (block.rows() < maxRows && block.weight() < maxWeight && readRow(block)) {
            screen.screenLastRow(block, tokenizer.lastCellWasQuoted());
        }
        screen.screenEnd(block);
        expectedChars = Math.min(MAX_EXPECTED, block.charCount() + block.charCount() / 8);
        return block;
    }

    private boolean readRow(Cells block) {
        try {
            return tokenizer.readRow(block);
        } catch (UncheckedIOException e) {
            throw TableText.failure(source, tokenizer.line(), Objects.requireNonNull(e.getCause()));
        }
    }

    @Override
    public List<Problem> notes() {
        List<Problem> notes = new ArrayList<>();
        if (layout.titled()) {
            String took = "took line " + layout.headerLine() + " as the header, and the text above as a title";
            notes.add(Problem.of(TableCode.TITLE_SKIPPED, took).inFile(source.toString()));
        }
        notes.addAll(screen.notes());
        return notes;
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
            throw TableText.failure(source, 0, e);
        }
    }
}
