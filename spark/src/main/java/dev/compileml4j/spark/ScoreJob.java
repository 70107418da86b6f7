package dev.compileml4j.spark;

import java.io.PrintWriter;
import java.nio.charset.Charset;
import org.apache.spark.sql.SparkSession;

/** The jar's main class: a {@code spark-submit} job from Parquet or CSV to Parquet. */
public final class ScoreJob {
    private ScoreJob() {}

    /** Exits with 1 for refused input and 2 for wrong usage. {@code --help} lists the arguments. */
    public static void main(String[] args) {
        int exitCode;
        try {
            exitCode = ScoreJobCommand.run(
                    () -> SparkSession.builder().getOrCreate(),
                    new PrintWriter(System.err, true, Charset.defaultCharset()),
                    args);
        } finally {
            if (SparkSession.getDefaultSession().isDefined()) {
                SparkSession.getDefaultSession().get().stop();
            }
        }
        // YARN takes even exit(0) for a failure.
        if (exitCode != 0) {
            System.exit(exitCode);
        }
    }
}
