package dev.compileml4j.data.read;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BlockSource;
import java.io.IOException;

/**
 * Reads one {@link TableFormat}, from a module of its own, so that only those who hold such files need its libraries.
 *
 * <p>It is found by {@link java.util.ServiceLoader}, and only once a file of such a format is met. The module names its
 * reader twice: with {@code provides} in its descriptor, and in {@code META-INF/services} for the class path. Every
 * reader is made whenever one is looked for, so making one should load none of its libraries.
 */
public interface FormatReader {
    TableFormat format();

    /**
     * Opens the file or folder at the source's path, which is never a pipe. If this fails, nothing stays open.
     *
     * @throws IOException if the system cannot read the file; the caller words that
     * @throws TableException if the content is refused
     */
    BlockSource open(TableSource source) throws IOException;
}
