package dev.compileml4j.spark;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.scoring.scan.Binding;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;

/** Parquet files as one table. */
final class ParquetFiles {
    private ParquetFiles() {}

    /** Refuses an input that only some of the files have, since Spark would read it as a gap in the others. */
    static SourceTable read(SparkSession spark, TaskSettings settings, String pattern) {
        Dataset<Row> rows = spark.read().option("mergeSchema", true).parquet(pattern);
        Binding binding = new TypedColumns(settings, rows.schema()).binding();
        List<String> inputs =
                IntStream.of(binding.columns()).mapToObj(binding.header()::name).toList();
        List<String> files = Stream.of(rows.inputFiles()).sorted().toList();
        SerializableConfiguration hadoop =
                new SerializableConfiguration(spark.sparkContext().hadoopConfiguration());
        List<List<String>> absent = JavaSparkContext.fromSparkContext(spark.sparkContext())
                .parallelize(files)
                .map(file -> absentFrom(file, inputs, hadoop.value()))
                .collect();
        // An input that no file has comes from the names of their folders.
        List<String> ofFolders = inputs.stream()
                .filter(input -> absent.stream().allMatch(lacked -> lacked.contains(input)))
                .toList();
        for (int file = 0; file < files.size(); file++) {
            List<String> lacked = absent.get(file).stream()
                    .filter(input -> !ofFolders.contains(input))
                    .toList();
            if (!lacked.isEmpty()) {
                throw new TableException(SparkCode.COLUMNS_DIFFER
                        .of("has no column " + Records.quote(lacked)
                                + ", which other files have. Give every file all the"
                                + " inputs, with nulls where a value is unknown")
                        .inFile(new Path(URI.create(files.get(file))).toString()));
            }
        }
        return new TypedTable(settings, rows);
    }

    /** Spark ignores letter case. */
    private static List<String> absentFrom(String file, List<String> inputs, Configuration hadoop) throws IOException {
        try (ParquetFileReader reader =
                ParquetFileReader.open(HadoopInputFile.fromPath(new Path(URI.create(file)), hadoop))) {
            Set<String> present = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            reader.getFileMetaData().getSchema().getFields().forEach(field -> present.add(field.getName()));
            return inputs.stream().filter(input -> !present.contains(input)).toList();
        }
    }
}
