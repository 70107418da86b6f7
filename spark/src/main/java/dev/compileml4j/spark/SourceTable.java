package dev.compileml4j.spark;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A user's rows, in which an artifact's inputs have been found. */
sealed interface SourceTable permits TypedTable, CsvFiles {
    /**
     * Reads every row now.
     *
     * @throws dev.compileml4j.data.TableException if {@code score} would refuse the table
     */
    FeedScan scan();

    /** The source's columns and then the decisions, worked out lazily. */
    Dataset<Row> decide();
}
