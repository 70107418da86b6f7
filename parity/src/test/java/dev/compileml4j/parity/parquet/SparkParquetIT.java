package dev.compileml4j.parity.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.read.TableReader;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.parquet.write.ParquetRenderer;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.scoring.output.DecisionWriter;
import dev.compileml4j.scoring.output.Detail;
import dev.compileml4j.scoring.output.KeptColumn;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Folders that Spark wrote, and the decisions as Spark reads them. */
class SparkParquetIT {
    /** No number ends in a zero after its point, so Spark's own text for each value is the expected cell. */
    private static final List<String> VALUES = List.of(
            "cast(id % 200 - 100 as tinyint)",
            "id * 3074457345618258 - 4611686018427387904",
            "cast(id + 0.1 as float)",
            "cast(id + 0.25 as double)",
            "cast(-id - 0.07 as decimal(9, 2))",
            "cast(id * 1000000000 + 0.123 as decimal(18, 3))",
            "cast(id + 1234567890123456789012.5 as decimal(30, 1))",
            "id % 3 = 0",
            "date_add(date'1965-01-01', cast(id as int))",
            "timestamp_micros(id * 86400000007 - 99999999999999)",
            "concat('caf\u00e9-', id % 40)",
            "md5(cast(id as string))");

    private static SparkSession spark;

    @TempDir
    Path folder;

    @BeforeAll
    static void start(@TempDir Path warehouse) {
        spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.sql.shuffle.partitions", 2)
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.ui.enabled", false)
                .config("spark.log.level", "OFF")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.sql.warehouse.dir", warehouse.toString())
                .getOrCreate();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    private static Stream<String> typedColumns(String id) {
        return IntStream.range(0, VALUES.size())
                .mapToObj(column -> ("if(id % 17 = " + column + ", null, " + VALUES.get(column) + ") as c" + column)
                        .replaceAll("\\bid\\b", id));
    }

    private static List<List<String>> texts(Dataset<Row> table) {
        Dataset<Row> spelt = table.selectExpr(Stream.of(table.columns())
                .map(name -> "cast(" + name + " as string)")
                .toArray(String[]::new));
        return spelt.collectAsList().stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(column -> Objects.toString(row.get(column), ""))
                        .toList())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"snappy, v1, false", "lz4, v2, false", "zstd, v2, true", "gzip, v1, true"})
    void aFolderOfPartsHasSparksOwnValues(String codec, String version, boolean legacy) {
        spark.conf().set("spark.sql.parquet.writeLegacyFormat", legacy);
        Dataset<Row> table = spark.range(0, 3000, 1, 3)
                .selectExpr(Stream.concat(typedColumns("id"), Stream.of("if(id < 2500, 'a b:c/d', null) as place"))
                        .toArray(String[]::new));
        Path book = folder.resolve("book");
        table.write()
                .options(Map.of(
                        "compression",
                        codec,
                        "parquet.writer.version",
                        version,
                        "parquet.page.size",
                        "2000",
                        "parquet.dictionary.page.size",
                        "3000"))
                .partitionBy("place")
                .parquet(book.toString());

        List<List<String>> rows = new ArrayList<>();
        try (TableReader reader = TableReader.open(TableSource.of(book))) {
            assertThat(reader.header().names()).containsExactly(table.columns());
            for (Records block = reader.next(); block != null; block = reader.next()) {
                for (int row = 0; row < block.size(); row++) {
                    rows.add(block.texts(row));
                }
            }
        }
        List<List<String>> expected = new ArrayList<>(texts(table));
        Collections.rotate(expected, 500); // The partition of nulls comes first by its name.
        assertThat(rows).isEqualTo(expected);
    }

    @Test
    void sparkReadsTheDecisionsAndTheKeptColumns() throws IOException {
        Path stored = Repository.fixture("compatibility/policy");
        Path book = folder.resolve("book");
        spark.read()
                .options(Map.of("header", "true", "escape", "\""))
                .csv(stored.resolve("applicants.csv").toString())
                .withColumn("n", functions.monotonically_increasing_id())
                .selectExpr(Stream.concat(Stream.of("*"), typedColumns("n")).toArray(String[]::new))
                .write()
                .parquet(book.toString());
        String[] typed =
                IntStream.range(0, VALUES.size()).mapToObj(n -> "c" + n).toArray(String[]::new);

        Decider decider = Decider.load(stored.resolve("decision.json"));
        Path out = folder.resolve("decisions.parquet");
        try (OutputFile file = OutputFile.createParquet(out, List.of());
                ScoredTable table = ScoredTable.open(decider, TableSource.of(book), 2)) {
            List<String> kept =
                    Stream.concat(Stream.of("loan_id"), Stream.of(typed)).toList();
            new DecisionWriter(decider, ParquetRenderer.layout(), Detail.REASONS)
                    .writeTable(table, KeptColumn.of(table.header(), kept, true), file, rows -> {});
            file.commit();
        }

        Dataset<Row> decisions = spark.read().parquet(out.toString());
        Dataset<Row> original = spark.read().parquet(book.toString()).selectExpr(typed);
        assertThat(decisions.selectExpr(typed).schema()).isEqualTo(original.schema());
        assertThat(texts(decisions.selectExpr(typed))).isEqualTo(texts(original));

        Dataset<Row> csv = spark.read()
                .options(Map.of("header", "true", "escape", "\""))
                .csv(stored.resolve("decisions.csv").toString());
        Dataset<Row> own = decisions.drop(typed);
        assertThat(own.columns()).containsExactly(csv.columns());
        assertThat(own.collectAsList())
                .hasSize(43)
                .isEqualTo(csv.selectExpr(Stream.of(own.schema().fields())
                                .map(SparkParquetIT::fromText)
                                .toArray(String[]::new))
                        .collectAsList());
    }

    private static String fromText(StructField column) {
        String type = column.dataType().simpleString();
        return (type.equals("array<string>") ? "split(`%s`, ';')" : "cast(`%s` as " + type + ")")
                .formatted(column.name());
    }
}
