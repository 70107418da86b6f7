package dev.compileml4j.spark;

import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.read.Header;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.data.read.TableReader;
import dev.compileml4j.scoring.scan.Binding;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Decides CSV files, one task a file, through the command line's reader. Spark's own reader pads short rows with nulls,
 * replaces undecodable bytes, and splits files inside quotes.
 */
record CsvBook(
        Settings settings, CsvOptions options, SerializableConfiguration hadoop, CollectionAccumulator<String> warnings)
        implements Serializable {

    /** The files' columns, as text and in the first file's order, and then the decisions. */
    Dataset<Row> decide(SparkSession spark, String pattern) throws IOException {
        List<URI> files = list(new Path(pattern), hadoop.value());
        DecisionRows decisions = new DecisionRows(settings);
        List<String> names = namesIn(files.get(0), decisions);
        List<StructField> fields = new ArrayList<>();
        for (String name : ColumnNames.beside(decisions.schema().fieldNames(), names)) {
            fields.add(DataTypes.createStructField(name, DataTypes.StringType, true));
        }
        fields.addAll(List.of(decisions.schema().fields()));
        JavaRDD<Row> rows = JavaSparkContext.fromSparkContext(spark.sparkContext())
                .parallelize(files.stream().map(URI::toString).toList(), files.size())
                .flatMap(file -> decideFile(URI.create(file), names));
        return spark.createDataFrame(rows, new StructType(fields.toArray(StructField[]::new)));
    }

    private static List<URI> list(Path pattern, Configuration hadoop) throws IOException {
        FileSystem fileSystem = pattern.getFileSystem(hadoop);
        FileStatus[] matches = fileSystem.exists(pattern)
                ? new FileStatus[] {fileSystem.getFileStatus(pattern)}
                : Objects.requireNonNullElse(fileSystem.globStatus(pattern, CsvBook::isData), new FileStatus[0]);
        List<URI> files = new ArrayList<>();
        for (FileStatus match : matches) {
            FileStatus[] entries = match.isDirectory()
                    ? fileSystem.listStatus(match.getPath(), CsvBook::isData)
                    : new FileStatus[] {match};
            for (FileStatus entry : entries) {
                if (entry.isDirectory()) {
                    throw new TableException(entry.getPath() + ": is a folder within a folder. Name the files with a"
                            + " pattern, such as 'book/*/*.csv'");
                }
                files.add(entry.getPath().toUri());
            }
        }
        if (files.isEmpty()) {
            throw new TableException(pattern + ": no such file, or no files in it");
        }
        return files.stream().sorted().toList();
    }

    /** Hadoop's convention, which leaves out {@code _SUCCESS} and checksums. */
    private static boolean isData(Path path) {
        return !path.getName().startsWith("_") && !path.getName().startsWith(".");
    }

    private List<String> namesIn(URI file, DecisionRows decisions) throws IOException {
        try (TableReader table = open(file)) {
            bind(decisions, table); // refuses an absent input before any task starts
            return namesOf(table.header());
        }
    }

    private static Binding bind(DecisionRows decisions, TableReader table) {
        Binding binding = new Binding(ArtifactContent.of(decisions.artifact()).features(), table.header(), false);
        table.takeDecimalMarkFrom(binding.numberColumns());
        return binding;
    }

    /** Parquet needs a name for every column, and these are the ones that Spark gives. */
    private static List<String> namesOf(Header header) {
        return IntStream.range(0, header.size())
                .mapToObj(column -> header.name(column).isEmpty() ? "_c" + column : header.name(column))
                .toList();
    }

    private TableReader open(URI file) throws IOException {
        Path path = new Path(file);
        return TableReader.open(
                options.source(Path.getPathWithoutSchemeAndAuthority(path).toString()),
                path.getFileSystem(hadoop.value()).open(path));
    }

    private Iterator<Row> decideFile(URI file, List<String> names) throws IOException {
        TableReader table = open(file);
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> table.close());
        int[] columns = positions(names, table.header());
        DecisionRows decisions = new DecisionRows(settings);
        Binding encoder = bind(decisions, table);
        return Stream.iterate(next(table), Objects::nonNull, previous -> next(table))
                .flatMap(block -> IntStream.range(0, block.size())
                        .mapToObj(row -> join(block.texts(row), columns, decisions.decide(encoder, block, row))))
                .iterator();
    }

    private @Nullable Records next(TableReader table) {
        Records block = table.next();
        if (block == null) {
            table.notes().forEach(note -> warnings.add(note.message()));
        }
        return block;
    }

    private static int[] positions(List<String> names, Header header) {
        List<String> own = namesOf(header);
        List<String> differing = Stream.concat(names.stream(), own.stream())
                .filter(name -> !names.contains(name) || !own.contains(name))
                .toList();
        if (!differing.isEmpty()) {
            throw new TableException(header.table() + ": its columns differ from the first file's in "
                    + Records.quote(differing) + ". Give all files the same columns, or score them apart");
        }
        return names.stream().mapToInt(own::indexOf).toArray();
    }

    /** A rejected row may be short of cells. */
    private static Row join(List<String> cells, int[] columns, List<@Nullable Object> decision) {
        List<@Nullable Object> values = new ArrayList<>(columns.length + decision.size());
        for (int column : columns) {
            values.add(column < cells.size() && !cells.get(column).isEmpty() ? cells.get(column) : null);
        }
        values.addAll(decision);
        return RowFactory.create(values.toArray());
    }
}
