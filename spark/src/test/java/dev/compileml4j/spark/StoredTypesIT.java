package dev.compileml4j.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Unusual;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One set of records, in each type that can hold it, gets the runtime's decisions. Layout n has each column's nth type. */
class StoredTypesIT {
    private static final int RECORDS = 300;

    /** A number cannot say whether it was written 1.10 or 02, as these labels are. */
    private static final Set<String> LOST_IN_A_NUMBER = Set.of("1.10", "02");

    /** A way to store a value that is given as text. The empty text is a missing value, which is {@code gap}. */
    private record Storage(String type, Function<String, Object> value, Object gap) {
        Storage(String type, Function<String, Object> value) {
            this(type, value, null);
        }
    }

    private record Field(String name, List<String> values, List<Storage> storages) {
        Storage storage(int layout) {
            return storages.get(layout % storages.size());
        }
    }

    private static final Storage TEXT = new Storage("string", text -> text);
    private static final Storage PADDED = new Storage("char(12)", text -> text, "");
    private static final Storage DOUBLE = new Storage("double", Double::valueOf, Double.NaN);
    private static final Storage FLOAT = new Storage("float", Float::valueOf, Float.NaN);
    private static final Storage DECIMAL = new Storage("decimal(20,4)", BigDecimal::new);
    private static final Storage BYTE = new Storage("tinyint", Byte::valueOf);
    private static final Storage SHORT = new Storage("smallint", Short::valueOf);
    private static final Storage INT = new Storage("int", Integer::valueOf);
    private static final Storage LONG = new Storage("bigint", Long::valueOf);

    private static final List<Field> FIELDS = List.of(
            new Field(
                    "debt",
                    List.of("0.1", "0.1001", "0.0999", "22.2", "22.2001", "-9", "0", "51.5", ""),
                    List.of(DOUBLE, FLOAT, DECIMAL, TEXT, PADDED, new Storage("float", Float::valueOf))),
            new Field(
                    "rate",
                    List.of("2", "11", "12", "13", "30", "31", ""),
                    List.of(BYTE, SHORT, INT, LONG, DOUBLE, new Storage("string", text -> text + "%", "\\N"))),
            new Field(
                    "home",
                    List.of("Own", "Own", "München", "München", "boat", ""),
                    List.of(
                            TEXT,
                            PADDED,
                            new Storage("varchar(12)", text -> text.toUpperCase(Locale.ROOT), "NA"),
                            new Storage("string", text -> text.replace("ü", "u\u0308") + "\u00a0"))),
            new Field(
                    "owner",
                    List.of("1", "0", "1", "0", ""),
                    List.of(
                            new Storage("boolean", "1"::equals),
                            BYTE,
                            DOUBLE,
                            DECIMAL,
                            new Storage("char(3)", text -> text.equals("1") ? "t" : "f"),
                            new Storage("string", text -> text.equals("1") ? "Yes" : "No"))),
            new Field(
                    "region",
                    List.of("30", "10", "30", "10", "11", ""),
                    List.of(LONG, DECIMAL, FLOAT, PADDED, SHORT, DOUBLE)),
            new Field(
                    "sector",
                    List.of("7", "7", "7", "1.10", "02", "9", ""),
                    List.of(TEXT, PADDED, DOUBLE, DECIMAL, FLOAT)));

    private static final Decider RUNTIME = Decider.of(Lender.trained());
    private static final List<Map<String, String>> records = new ArrayList<>();
    private static SparkSession spark;
    private static SparkDecider decider;

    @TempDir
    static Path folder;

    @BeforeAll
    static void start() {
        Random random = new Random(11);
        for (int id = 0; id < RECORDS; id++) {
            Map<String, String> record = new HashMap<>();
            FIELDS.forEach(field -> record.put(
                    field.name(),
                    field.values().get(random.nextInt(field.values().size()))));
            records.add(record);
        }
        spark = TestSpark.builder("local[2]")
                .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
                .getOrCreate();
        decider = SparkDecider.of(spark, RUNTIME.artifact()).withContributions().withRejects();
        decider.register("decide");
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void throughADataFrameAndThroughSql(int layout) {
        String table = stored(layout);

        assertDecided(layout, decider.decide(spark.table(table)));
        assertDecided(layout, spark.sql("SELECT id, d.* FROM (SELECT id, decide(struct(*)) AS d FROM " + table + ")"));
    }

    /** This layout has decimals, a float, a double, an integer and text. */
    @Test
    void throughTheJob() throws IOException {
        String table = stored(2);
        Path artifact = folder.resolve("lender.json");
        RUNTIME.artifact().save(artifact);
        String out = folder.resolve("out").toString();
        String rejects = folder.resolve("rejects").toString();
        String[] arguments = {
            artifact.toString(),
            "--parquet",
            folder.resolve("warehouse/" + table).toString(),
            "--contributions",
            "--rejects",
            rejects,
            "--out",
            out
        };
        StringWriter messages = new StringWriter();

        assertThat(ScoreJobCommand.run(() -> spark, new PrintWriter(messages, true), arguments))
                .as("%s", messages)
                .isZero();
        assertDecided(2, spark.read().parquet(out).unionByName(spark.read().parquet(rejects), true));
    }

    private static String stored(int layout) {
        String table = "layout" + layout;
        if (!spark.catalog().tableExists(table)) {
            store(layout, table);
        }
        return table;
    }

    /** In a real table, since only there does Spark pad a CHAR. */
    private static void store(int layout, String table) {
        String columns = FIELDS.stream()
                .map(field -> field.name() + " " + field.storage(layout).type())
                .collect(Collectors.joining(", ", "id int, ", ""));
        List<Row> rows = new ArrayList<>();
        for (Map<String, String> record : records) {
            List<Object> values = new ArrayList<>(List.of(rows.size()));
            for (Field field : FIELDS) {
                String text = record.get(field.name());
                Storage storage = field.storage(layout);
                values.add(text.isEmpty() ? storage.gap() : storage.value().apply(text));
            }
            rows.add(RowFactory.create(values.toArray()));
        }
        spark.sql("CREATE TABLE " + table + " (" + columns + ") USING parquet");
        spark.createDataFrame(rows, StructType.fromDDL(columns.replaceAll("(var)?char\\(\\d+\\)", "string")))
                .coalesce(1)
                .write()
                .insertInto(table);
    }

    private static void assertDecided(int layout, Dataset<Row> decisions) {
        boolean sectorIsText =
                List.of(TEXT, PADDED).contains(FIELDS.get(FIELDS.size() - 1).storage(layout));
        List<Row> rows = decisions.collectAsList();
        assertThat(rows.stream().map(row -> row.getInt(0)).sorted().toList())
                .isEqualTo(IntStream.range(0, RECORDS).boxed().toList());
        for (Row row : rows) {
            Map<String, String> record = records.get(row.getInt(0));
            String cause = row.getAs("reject_cause");
            if (!sectorIsText && LOST_IN_A_NUMBER.contains(record.get("sector"))) {
                assertThat(cause).as("%s", record).contains("column \"sector\"", "matches no label for certain");
                assertThat(row.isNullAt(row.fieldIndex("band"))).isTrue();
            } else {
                Decision expected = RUNTIME.decide(dev.compileml4j.runtime.Row.of(record));
                assertThat(cause).as("%s", record).isNull();
                Parity.assertEqual(row, expected, RUNTIME.topK());
                assertThat(new Unusual(
                                names(row, "missing_inputs"),
                                names(row, "unseen_categories"),
                                names(row, "out_of_range")))
                        .isEqualTo(expected.score().unusual());
            }
        }
    }

    private static List<String> names(Row row, String column) {
        int index = row.fieldIndex(column);
        return row.isNullAt(index) ? List.of() : row.getList(index);
    }
}
