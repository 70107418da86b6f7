package dev.compileml4j.spark;

import dev.compileml4j.data.TableException;
import java.io.Closeable;
import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A new Parquet folder that is written beside its place and then renamed, so that a failed job leaves nothing. */
final class ParquetOutput implements Closeable {
    private final FileSystem fileSystem;
    private final Path place;
    private final Path staging;

    ParquetOutput(String path, Configuration hadoop) throws IOException {
        fileSystem = new Path(path).getFileSystem(hadoop);
        place = fileSystem.makeQualified(new Path(path));
        requireFree();
        staging = new Path(place.getParent(), "compileml-" + UUID.randomUUID() + ".partial");
    }

    private void requireFree() throws IOException {
        if (fileSystem.exists(place)) {
            throw new TableException(SparkCode.OUTPUT_EXISTS
                    .of("already exists. Name a new folder, or remove this one first")
                    .inFile(place.toString()));
        }
    }

    /** Writes the rows, and returns how many were stored. */
    long write(Dataset<Row> rows) {
        rows.write().parquet(staging.toString());
        // The reader takes its path as a pattern.
        String literal = staging.toString().replaceAll("[\\\\{}\\[\\]*?]", "\\\\$0");
        return rows.sparkSession().read().schema(rows.schema()).parquet(literal).count();
    }

    void commit() throws IOException {
        requireFree();
        if (!fileSystem.rename(staging, place)) {
            throw new IOException(place + ": the finished folder could not be moved here");
        }
    }

    @Override
    public void close() throws IOException {
        fileSystem.delete(staging, true);
    }
}
