package dev.compileml4j.data.block;

import dev.compileml4j.data.Problem;
import java.util.List;
import java.util.concurrent.Executor;

/** One format's rows, a block at a time. */
public interface BlockSource {
    Header header();

    /**
     * The delimiter of a file whose text would be read as this table's is. A format that has none reads as with commas, so
     * its numbers that are stored as text have a decimal point, unless the source says otherwise.
     */
    default char delimiter() {
        return ',';
    }

    /** Lets a source that can work ahead do so on these threads. The blocks and any failure must stay the same. */
    default void readAheadOn(Executor workers, int threads) {}

    /** The next rows, up to about these limits. There are none only at the end. */
    CellBlock read(int maxRows, int maxWeight);

    List<Problem> notes();

    double fractionRead();

    void close();
}
