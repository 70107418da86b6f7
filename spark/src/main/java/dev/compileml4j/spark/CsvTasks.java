package dev.compileml4j.spark;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.read.TableReader;
import dev.compileml4j.scoring.scan.Binding;
import dev.compileml4j.spark.FeedScan.PartitionCounts;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * The work on one CSV file, through the command line's reader. Spark's own reader pads short rows with nulls, replaces
 * undecodable bytes, and splits files inside quotes. A file is given by its URI, and {@code names} are the first one's.
 */
record CsvTasks(TaskSettings settings, JobTableOptions options, SerializableConfiguration hadoop)
        implements Serializable {
    /** @throws TableException if the file lacks an input */
    Header header(String file) throws IOException {
        try (TableReader table = open(file)) {
            return bind(table).header();
        }
    }

    FeedScan.PartReader<String> scanner(List<String> names) {
        return (files, counts) -> {
            while (files.hasNext()) {
                scan(files.next(), names, counts);
            }
        };
    }

    FlatMapFunction<String, Row> decider(List<String> names) {
        return file -> decide(file, names);
    }

    /** Parquet needs a name for every column, and these are the ones that Spark gives. */
    static List<String> namesOf(Header header) {
        return IntStream.range(0, header.size())
                .mapToObj(column -> header.name(column).isEmpty() ? "_c" + column : header.name(column))
                .toList();
    }

    private void scan(String file, List<String> names, PartitionCounts counts) throws IOException {
        try (TableReader table = open(file)) {
            requireSameColumns(names, table.header());
            Binding binding = bind(table);
            for (Records block = table.next(); block != null; block = counts.wantsMore() ? table.next() : null) {
                counts.add(binding, block);
            }
            counts.endFile(table.header().table(), table.notes());
        }
    }

    private Iterator<Row> decide(String file, List<String> names) throws IOException {
        TableReader table = open(file);
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> table.close());
        requireSameColumns(names, table.header());
        int[] columns =
                names.stream().mapToInt(namesOf(table.header())::indexOf).toArray();
        DecisionRows decisions = new DecisionRows(settings);
        Binding binding = bind(table);
        return Stream.iterate(table.next(), Objects::nonNull, previous -> table.next())
                .flatMap(block -> IntStream.range(0, block.size())
                        .mapToObj(row -> join(block.texts(row), columns, decisions.decide(binding, block, row))))
                .iterator();
    }

    private TableReader open(String file) throws IOException {
        Path path = new Path(URI.create(file));
        return TableReader.open(
                options.source(Path.getPathWithoutSchemeAndAuthority(path).toString()),
                path.getFileSystem(hadoop.value()).open(path));
    }

    private Binding bind(TableReader table) {
        Binding binding = new Binding(
                settings.features(), table.header(), settings.rules().encoded());
        table.takeDecimalMarkFrom(binding.numberColumns());
        return binding;
    }

    private static void requireSameColumns(List<String> names, Header header) {
        List<String> own = namesOf(header);
        List<String> differing = Stream.concat(names.stream(), own.stream())
                .filter(name -> !names.contains(name) || !own.contains(name))
                .toList();
        if (!differing.isEmpty()) {
            throw new TableException(SparkCode.COLUMNS_DIFFER
                    .of("its columns differ from the first file's in " + Records.quote(differing)
                            + ". Give all files the same columns, or score them apart")
                    .inFile(header.table()));
        }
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
