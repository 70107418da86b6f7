package dev.compileml4j.data.text;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BlockSource;
import dev.compileml4j.data.block.CellBlock;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.TableCode;
import dev.compileml4j.data.block.TextCells;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The blocks of a file of delimited text. */
public final class TextBlocks implements BlockSource {
    private static final int MAX_EXPECTED = 1 << 18;

    private final TableSource source;
    private final TextFile file;
    private final TextLayout layout;
    private final Tokenizer tokenizer;
    private final RowLookahead ahead;
    private final RowScreen screen;
    private final Header header;
    private int expectedChars;

    public TextBlocks(TableSource source, TextFile file) {
        this.source = source;
        this.file = file;
        PeekedText text = new PeekedText(source, file);
        layout = new LayoutFinder(source, text).find();
        tokenizer =
                new Tokenizer(source.toString(), layout.aligned() ? new SpacedText(text) : text, layout.delimiter());
        ahead = new RowLookahead(tokenizer, this::readRow);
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
        if (layout.names() == TextLayout.Names.AFTER_ROW_NAMES) {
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

    private boolean readRow(TextCells block) {
        try {
            boolean read = tokenizer.readRow(block);
            if (read && !tokenizer.multilineCells().isEmpty()) {
                refuseSwallowedRows(block);
            }
            return read;
        } catch (UncheckedIOException e) {
            throw PeekedText.failure(source, tokenizer.line(), Objects.requireNonNull(e.getCause()));
        }
    }

    /** This is no bad row, since setting it aside would count many records as one. */
    private void refuseSwallowedRows(TextCells rows) {
        int last = rows.rows() - 1;
        Optional<Problem> swallowed = SwallowedRows.in(rows.texts(last), tokenizer.multilineCells(), layout);
        if (swallowed.isPresent()) {
            throw new TableException(swallowed.get().inFile(source.toString()).atLine(rows.line(last)));
        }
    }

    @Override
    public List<Problem> notes() {
        List<Problem> notes = new ArrayList<>();
        if (layout.titled()) {
            String took =
                    layout.names() == TextLayout.Names.STATED || layout.names() == TextLayout.Names.STATED_IN_DOUBT
                            ? "took the text down to line " + layout.headerLine() + " as a title"
                            : "took line " + layout.headerLine() + " as the header, and the text above as a title";
            notes.add(Problem.of(TableCode.TITLE_SKIPPED, took).inFile(source.toString()));
        }
        if (layout.names() == TextLayout.Names.AFTER_ROW_NAMES) {
            String took = "the header is one name short, so the first column was taken as R's row names";
            notes.add(Problem.of(TableCode.ROW_NAMES_FOUND, took).inFile(source.toString()));
        }
        if (layout.names() == TextLayout.Names.STATED_IN_DOUBT) {
            Sentence read = Sentence.of("the first row could be a header, but was read as a record because of ")
                    .then(Setting.COLUMN_NAMES)
                    .then(". If it is a header, delete it");
            notes.add(Problem.of(TableCode.POSSIBLE_HEADER, read).inFile(source.toString()));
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
            throw PeekedText.failure(source, 0, e);
        }
    }
}
