package dev.compileml4j.parquet.read;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.text.PeekedText;
import dev.compileml4j.parquet.page.FileBytes;
import dev.compileml4j.parquet.page.ParquetFault;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * One file of a table.
 *
 * @param source has the name by which messages call the file
 * @param partitions the folders above it, outermost first
 */
record ParquetPart(TableSource source, FileBytes file, List<Partition> partitions) {
    /** A folder such as {@code year=2024}, which gives all rows below it a value in one more column. */
    record Partition(String column, Optional<String> value) {}

    String name() {
        return source.toString();
    }

    /** It is read again each time, since the footers of a large folder would not fit in memory together. */
    ParquetFooter readFooter() {
        try {
            return ParquetFooter.of(file);
        } catch (ParquetFault e) {
            throw e.in(name());
        } catch (UncheckedIOException e) {
            throw unreadable(e);
        }
    }

    TableException unreadable(UncheckedIOException failure) {
        return PeekedText.failure(source, 0, Objects.requireNonNull(failure.getCause()));
    }
}
