package dev.compileml4j.data.text;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.WorkAhead;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Splits a file's chunks side by side, into the rows that {@link SequentialSplitter} would give.
 *
 * <p>The first chunk starts with a row. A chunk that starts with a row and splits without a fault ends with one, since an
 * open quote is a fault, and so the next starts with a row too. From the first chunk that has a fault, or where no more can
 * be cut, the sequential splitter takes over. So every refusal is its own, whatever the threads.
 */
final class ChunkedSplitter implements RowSplitter {
    /** Small enough to stay in a core's cache with the positions of its cells. */
    static final int CHUNK_BYTES = 1 << 17;

    /** Generous for a chunk and its cells, so that reading ahead takes a small part of the heap. */
    private static final long HEAP_BYTES_PER_CHUNK = 16L << 20;

    /** In these, a byte that looks like a quote, a delimiter or a line break always is one. */
    private static final Pattern EXTENDS_ASCII = Pattern.compile("UTF-8|US-ASCII|ISO-8859-\\d+|windows-125\\d");

    private record Split(RowBatch batch, int lines) {}

    private record Pending(Chunk chunk, FutureTask<Optional<Split>> split) {}

    private final TableSource source;
    private final TextLayout layout;
    private final ChunkCutter cutter;
    private final Deque<Pending> pending = new ArrayDeque<>();
    private Executor workers = Runnable::run;
    private long chunksAhead = 1;
    private long linesAbove;
    private @Nullable SequentialSplitter sequential;

    ChunkedSplitter(TableSource source, TextLayout layout, InputStream bytes, int chunkBytes) {
        this.source = source;
        this.layout = layout;
        cutter = new ChunkCutter(bytes, chunkBytes);
    }

    static boolean canCut(Charset encoding, TextLayout layout) {
        return EXTENDS_ASCII.matcher(encoding.name()).matches()
                && layout.delimiter() <= Byte.MAX_VALUE
                && !layout.aligned();
    }

    @Override
    public void readAheadOn(Executor others, int threads) {
        workers = others;
        chunksAhead = Math.max(1, Math.min(4L * threads, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_CHUNK));
    }

    @Override
    public @Nullable RowBatch next() {
        if (sequential == null) {
            cutAhead();
            Optional<Split> split = pending.isEmpty()
                    ? Optional.empty()
                    : WorkAhead.resultOf(pending.element().split());
            if (split.isPresent()) {
                pending.remove();
                RowBatch batch = split.get().batch().below(linesAbove);
                linesAbove += split.get().lines();
                return batch;
            }
            sequential = new SequentialSplitter(source, layout, new StrictText(rest(), source.encoding()), linesAbove);
        }
        return sequential.next();
    }

    private void cutAhead() {
        while (pending.size() < chunksAhead) {
            Chunk chunk = cutter.next();
            if (chunk == null) {
                return;
            }
            FutureTask<Optional<Split>> split = new FutureTask<>(() -> split(chunk));
            pending.add(new Pending(chunk, split));
            workers.execute(split);
        }
    }

    /** Empty if the chunk has a fault. */
    private Optional<Split> split(Chunk chunk) {
        RowBatch plain = PlainLines.split(chunk, layout.delimiter());
        if (plain != null) {
            return Optional.of(new Split(plain, plain.rows()));
        }
        try {
            ByteBuffer bytes = ByteBuffer.wrap(chunk.bytes(), 0, chunk.length());
            String text = source.encoding().newDecoder().decode(bytes).toString();
            RowBatch rows = new SequentialSplitter(source, layout, new StringReader(text), 0).readAll(chunk.length());
            return Optional.ofNullable(rows).map(batch -> new Split(batch, chunk.lines()));
        } catch (CharacterCodingException e) {
            return Optional.empty();
        }
    }

    private InputStream rest() {
        List<InputStream> parts = new ArrayList<>();
        for (Pending ahead = pending.poll(); ahead != null; ahead = pending.poll()) {
            parts.add(new ByteArrayInputStream(
                    ahead.chunk().bytes(), 0, ahead.chunk().length()));
        }
        parts.add(cutter.rest());
        return new SequenceInputStream(Collections.enumeration(parts));
    }
}
