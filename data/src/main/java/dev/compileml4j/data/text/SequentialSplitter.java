package dev.compileml4j.data.text;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.TextCells;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Splits any text, one row after another. It is the authority on what the rows are, and on what is wrong with them. */
final class SequentialSplitter implements RowSplitter {
    private static final int BATCH_WEIGHT = 1 << 16;

    private final TableSource source;
    private final TextLayout layout;
    private final Tokenizer tokenizer;
    private boolean ended;
    private @Nullable TableException failure;

    /** Takes a text that starts with a row, so many lines below the start of its file. */
    SequentialSplitter(TableSource source, TextLayout layout, Reader text, long linesAbove) {
        this.source = source;
        this.layout = layout;
        Reader delimited = layout.aligned() ? new SpacedText(text) : text;
        tokenizer = new Tokenizer(source.toString(), delimited, layout.delimiter(), linesAbove);
    }

    @Override
    public @Nullable RowBatch next() {
        if (failure != null) {
            throw failure;
        }
        return ended ? null : readUpTo(BATCH_WEIGHT, BATCH_WEIGHT);
    }

    /** All the rows of a text of about so many bytes, or null if it has a fault. */
    @Nullable
    RowBatch readAll(int expectedBytes) {
        RowBatch all = readUpTo(Integer.MAX_VALUE, expectedBytes);
        return failure == null ? all : null;
    }

    private RowBatch readUpTo(int weight, int expectedBytes) {
        TextCells cells = new TextCells(expectedBytes + expectedBytes / 8, expectedBytes / 4);
        BitSet startsQuoted = new BitSet();
        int rows = 0;
        try {
            while (cells.weight() < weight && readRow(cells)) {
                startsQuoted.set(rows++, tokenizer.firstCellWasQuoted());
            }
        } catch (TableException e) {
            failure = e;
        }
        return RowBatch.of(cells, rows, startsQuoted);
    }

    private boolean readRow(TextCells cells) {
        try {
            ended = !tokenizer.readRow(cells);
            if (!ended && !tokenizer.multilineCells().isEmpty()) {
                SwallowedRows.requireNone(source.toString(), cells, tokenizer.multilineCells(), layout);
            }
            return !ended;
        } catch (UncheckedIOException e) {
            throw PeekedText.failure(source, tokenizer.line(), Objects.requireNonNull(e.getCause()));
        }
    }
}
