package dev.compileml4j.data.text;

import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Gives a text's rows in order, a batch at a time. */
interface RowSplitter {
    /**
     * The next rows, or null at the end.
     *
     * @throws dev.compileml4j.data.TableException once the rows before the fault have been given
     */
    @Nullable
    RowBatch next();

    /** See {@link dev.compileml4j.data.block.BlockSource#readAheadOn}. */
    default void readAheadOn(Executor workers, int threads) {}
}
