package dev.compileml4j.spark;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.read.TableFormat;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;

/** Files of CSV or JSON Lines with the same columns, as one table. Each file is one task. */
final class CsvFiles implements SourceTable {
    private final SparkSession spark;
    private final JavaRDD<String> files;
    private final CsvTasks tasks;
    private final Header header;

    /** Opens the first file, so that an absent input is refused before any task starts. */
    CsvFiles(SparkSession spark, TaskSettings settings, JobTableOptions options, String pattern) throws IOException {
        Configuration hadoop = spark.sparkContext().hadoopConfiguration();
        List<String> found = list(new Path(pattern), hadoop);
        this.spark = spark;
        this.files = JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(found, found.size());
        this.tasks = new CsvTasks(settings, options, new SerializableConfiguration(hadoop));
        Header first = tasks.header(found.get(0));
        this.header = found.size() == 1 ? first : Header.of(pattern, first.names());
    }

    /** Whether the first file that the pattern leads to, through any folders of partitions, is Parquet and not text. */
    static boolean startsWithParquet(String pattern, Configuration hadoop) throws IOException {
        Path path = new Path(pattern);
        FileSystem fileSystem = path.getFileSystem(hadoop);
        FileStatus[] found = matches(fileSystem, path);
        while (found.length > 0 && found[0].isDirectory()) {
            found = fileSystem.listStatus(found[0].getPath(), CsvFiles::isData);
        }
        if (found.length == 0) {
            return false;
        }
        try (InputStream bytes = fileSystem.open(found[0].getPath())) {
            return TableFormat.ofStart(bytes).equals(Optional.of(TableFormat.PARQUET));
        }
    }

    private static FileStatus[] matches(FileSystem fileSystem, Path pattern) throws IOException {
        return fileSystem.exists(pattern)
                ? new FileStatus[] {fileSystem.getFileStatus(pattern)}
                : Objects.requireNonNullElse(fileSystem.globStatus(pattern, CsvFiles::isData), new FileStatus[0]);
    }

    private static List<String> list(Path pattern, Configuration hadoop) throws IOException {
        FileSystem fileSystem = pattern.getFileSystem(hadoop);
        List<URI> files = new ArrayList<>();
        for (FileStatus match : matches(fileSystem, pattern)) {
            FileStatus[] entries = match.isDirectory()
                    ? fileSystem.listStatus(match.getPath(), CsvFiles::isData)
                    : new FileStatus[] {match};
            for (FileStatus entry : entries) {
                if (entry.isDirectory()) {
                    throw new TableException(SparkCode.NESTED_FOLDER
                            .of("is a folder within a folder. Name the files with a pattern, such as 'book/*/*.csv'")
                            .inFile(entry.getPath().toString()));
                }
                files.add(entry.getPath().toUri());
            }
        }
        if (files.isEmpty()) {
            throw new TableException(
                    SparkCode.NO_FILES.of("no such file, or no files in it").inFile(pattern.toString()));
        }
        return files.stream().sorted().map(URI::toString).toList();
    }

    /** Hadoop's convention, which leaves out {@code _SUCCESS} and checksums. */
    private static boolean isData(Path path) {
        return !path.getName().startsWith("_") && !path.getName().startsWith(".");
    }

    @Override
    public FeedScan scan() {
        return FeedScan.run(tasks.settings(), header, files, tasks.scanner(CsvTasks.namesOf(header)));
    }

    /** The files' columns are text, in the first file's order. */
    @Override
    public Dataset<Row> decide() {
        StructType decisions = new DecisionRows(tasks.settings()).schema();
        List<String> names = CsvTasks.namesOf(header);
        List<StructField> fields = new ArrayList<>();
        for (String name : ColumnNames.beside(decisions.fieldNames(), names)) {
            fields.add(DataTypes.createStructField(name, DataTypes.StringType, true));
        }
        fields.addAll(List.of(decisions.fields()));
        return spark.createDataFrame(
                files.flatMap(tasks.decider(names)), new StructType(fields.toArray(StructField[]::new)));
    }
}
