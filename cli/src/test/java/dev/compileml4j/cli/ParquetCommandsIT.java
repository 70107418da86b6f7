package dev.compileml4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands on Parquet that DuckDB wrote, and the decisions as DuckDB reads them. */
class ParquetCommandsIT {
    private static final String BOOK = "read_csv('@book.csv', types = {id: VARCHAR, sex: VARCHAR})";
    private static final List<String> LISTS = List.of("missing_inputs", "unseen_categories", "out_of_range");

    private static Workspace space;
    private static Connection duckDb;

    @BeforeAll
    static void prepare(@TempDir Path folder) throws IOException, SQLException {
        space = Workspace.create(folder);
        for (String name : List.of("decision.json", "applicants.csv")) {
            Files.copy(Repository.fixture("compatibility/policy/" + name), folder.resolve("policy-" + name));
        }
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        sql("SET autoinstall_known_extensions = false");
        sql("COPY (FROM " + BOOK + ") TO '@book.parquet'");
    }

    @AfterAll
    static void close() throws SQLException {
        duckDb.close();
    }

    /** The first column of the result, if there is one. A file of the workspace has an at sign before its name. */
    private static List<String> sql(String text) throws SQLException {
        List<String> cells = new ArrayList<>();
        try (Statement statement = duckDb.createStatement()) {
            if (statement.execute(text.replace("@", space.folder() + "/"))) {
                try (ResultSet rows = statement.getResultSet()) {
                    while (rows.next()) {
                        cells.add(rows.getString(1));
                    }
                }
            }
        }
        return cells;
    }

    private static void assertSameRows(String first, String second) throws SQLException {
        assertThat(sql("SELECT count(*) > 0 FROM (" + first + ")")).containsExactly("true");
        assertThat(sql("((%s) EXCEPT ALL (%s)) UNION ALL ((%2$s) EXCEPT ALL (%1$s))".formatted(first, second)))
                .isEmpty();
    }

    private static String out(String command) {
        return Run.succeeding(space.arguments(command)).out();
    }

    private static Path file(String name) {
        return space.folder().resolve(name);
    }

    static Stream<String> commands() {
        return Stream.concat(
                TableFormsIT.commands().filter(command -> !command.matches("(report|waterfall).*")),
                Stream.of(
                        "profile --data t.csv --y-col bad --ignore id --format csv",
                        "encode decision.json --data t.csv",
                        "cutoffs decision.json --data t.csv --y-col bad",
                        "policy decision.json --data t.csv --cutoff 500 --out -"));
    }

    /** A format is known by its content, so both files can have the name that some results show. */
    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandGivesTheResultOfTheCsv(String command) throws IOException {
        Files.write(file("t.csv"), Files.readAllBytes(file("book.csv")));
        Run text = space.run(command);
        Files.write(file("t.csv"), Files.readAllBytes(file("book.parquet")));
        Run parquet = space.run(command);
        assertThat(parquet.out()).as(parquet.err()).isNotEmpty().isEqualTo(text.out());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "COMPRESSION uncompressed",
                "COMPRESSION gzip",
                "COMPRESSION zstd, COMPRESSION_LEVEL 19",
                "COMPRESSION lz4_raw",
                "PARQUET_VERSION v2",
                "PARQUET_VERSION v2, DICTIONARY_SIZE_LIMIT 1"
            })
    void decimalsAndFloatsGiveTheDecisionsOfTheirDigits(String options) throws SQLException {
        sql("COPY (SELECT * REPLACE (utilization::FLOAT AS utilization, income::DECIMAL(30, 3) AS income,"
                + " age::UTINYINT AS age, balance_change::DECIMAL(6, 2) AS balance_change,"
                + " debt_ratio::DECIMAL(18, 9) AS debt_ratio) FROM " + BOOK + ") TO '@typed.parquet' (" + options
                + ")");
        String score = "score decision.json --keep utilization,income,age,balance_change,debt_ratio --data ";
        assertThat(out(score + "typed.parquet")).isEqualTo(out(score + "book.parquet"));
    }

    @Test
    void aPartitionedFolderIsOneTable() throws SQLException {
        sql("COPY (FROM " + BOOK + ") TO '@parts.d' (FORMAT parquet, PARTITION_BY (home, age))");
        out("score decision.json --data parts.d --keep id --out parts-scored.parquet");
        out("score decision.json --data book.csv --keep id --out book-scored.parquet");
        assertSameRows(
                "SELECT * EXCLUDE (row) FROM '@parts-scored.parquet'",
                "SELECT * EXCLUDE (row) FROM '@book-scored.parquet'");
        assertThat(Run.failing(1, space.arguments("score decision.json --data parts.d --out parts.d/more.parquet")))
                .contains("reads as one table");
    }

    @ParameterizedTest
    @ValueSource(strings = {"DATE", "TIMESTAMP", "TIMESTAMP_NS", "TIMESTAMP_MS", "TIMESTAMPTZ"})
    void aDateOrATimestampDatesTheRows(String type) throws SQLException {
        String day = "(DATE '2021-01-01' + (id::INT * 7 % 80) * 9)";
        sql("COPY (SELECT b.*, " + day + " AS day FROM " + BOOK + " b, range(5)) TO '@dated.csv'");
        sql("COPY (SELECT * REPLACE ((day || ' 12:30:00.25+00')::" + type
                + " AS day) FROM '@dated.csv') TO '@dated.parquet'");
        String compile = "compile --y-col bad --ignore id,sex,weight,teacher --date-col day --trees 2 --out - --data ";
        assertThat(out(compile + "dated.parquet")).contains("2021-01-01").isEqualTo(out(compile + "dated.csv"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--contributions", "--no-explain", "--top-k 0", "--top-k 20"})
    void theDecisionsAreThoseOfCsvWithTypesAndNulls(String detail) throws SQLException {
        String score = "score policy-decision.json --data policy-applicants.csv --keep loan_id,income " + detail;
        out(score + " --out decisions.parquet");
        out(score + " --no-formula-guard --out decisions.csv");
        List<String> names = sql("SELECT column_name FROM (DESCRIBE FROM '@decisions.parquet')");
        assertThat(names).isEqualTo(sql("SELECT column_name FROM (DESCRIBE FROM '@decisions.csv')"));
        List<String> types = sql("SELECT column_type FROM (DESCRIBE FROM '@decisions.parquet')");
        List<String> fromText = new ArrayList<>();
        for (int column = 0; column < names.size(); column++) {
            String name = names.get(column);
            String type = name.matches("band|(reason|notice).*_(code|message)|artifact_hash|action|loan_id|income")
                    ? "VARCHAR"
                    : "BIGINT";
            type = name.equals("pd") ? "DOUBLE" : LISTS.contains(name) ? "VARCHAR[]" : type;
            assertThat(types.get(column)).as(name).isEqualTo(type);
            fromText.add(LISTS.contains(name) ? "string_split(" + name + ", ';')" : '"' + name + "\"::" + type);
        }
        assertSameRows(
                "FROM '@decisions.parquet'",
                "SELECT " + String.join(", ", fromText) + " FROM read_csv('@decisions.csv', all_varchar = true)");
    }

    @Test
    void keptColumnsKeepTheirTypesAndValues() throws SQLException {
        List<String> values = List.of(
                "n % 3 = 0",
                "(n % 100 - 50)::TINYINT",
                "(4294967295 - n)::UINTEGER",
                "18446744073709551615::UBIGINT - n::UBIGINT",
                "(n / 7)::FLOAT",
                "if(n % 2 = 0, 'NaN'::DOUBLE, n / 7)",
                "(n / -8)::DECIMAL(9, 3)",
                "(n * 1e20)::DECIMAL(38, 4)",
                "DATE '1969-01-01' + n::INT",
                "make_timestamp_ns(n * 1000000007)",
                "make_timestamp(n * 1000003)::TIMESTAMPTZ",
                "TIME '10:00' + to_microseconds(n)",
                "md5(n::VARCHAR)::UUID",
                "unhex(md5(n::VARCHAR))",
                "[' =padded ', '', 'NA'][n % 3 + 1]");
        List<String> names = new ArrayList<>();
        List<String> columns = new ArrayList<>();
        for (String value : values) {
            names.add("k" + names.size());
            columns.add("if(n % 11 = 5, NULL, " + value + ") AS " + names.get(names.size() - 1));
        }
        String kept = "n," + String.join(",", names);
        sql("COPY (SELECT *, 1 AS PD, " + String.join(", ", columns)
                + " FROM (SELECT *, row_number() OVER () AS n FROM " + BOOK + ", range(40))) TO '@kinds.parquet'");
        out("score decision.json --data kinds.parquet --out kept.parquet --keep PD," + kept);
        assertSameRows(
                "SELECT input_PD," + kept + " FROM '@kept.parquet'", "SELECT PD," + kept + " FROM '@kinds.parquet'");
        String schema = "SELECT name, type, type_length, converted_type, scale, precision, logical_type"
                + " FROM parquet_schema('@%s.parquet') WHERE name LIKE 'k%%'";
        assertSameRows(schema.formatted("kept"), schema.formatted("kinds"));
    }

    @Test
    void manyRowGroupsHaveTheSameBytesOnAnyThreadsAndLeaveOutRejectedRows() throws SQLException, IOException {
        sql("COPY (SELECT * REPLACE (if(n % 50000 = 7, 'old', age::VARCHAR) AS age), 'key' || n AS key FROM (SELECT *,"
                + " row_number() OVER () - 1 AS n FROM " + BOOK + ", range(2600)) ORDER BY n) TO '@long.parquet'"
                + " (ROW_GROUP_SIZE 30000)");
        String score = "score decision.json --data long.parquet --keep n,key --rejects bad.csv --threads ";
        out(score + "1 --out one.parquet");
        out(score + "5 --out five.parquet");
        out(score + "2 --out long.csv");
        assertThat(Files.mismatch(file("one.parquet"), file("five.parquet"))).isEqualTo(-1);
        assertThat(sql("SELECT num_row_groups > 1 FROM parquet_file_metadata('@one.parquet')"))
                .containsExactly("true");
        assertThat(sql("SELECT count(*) FROM '@one.parquet' WHERE row = n AND key = 'key' || n"))
                .containsExactly("207995");
        String columns = "SELECT row, band, pd, raw_micro, reason_neg_2_code, reason_neg_2_impact, ";
        assertSameRows(
                columns + "array_to_string(missing_inputs, ';') FROM '@one.parquet'",
                columns + "missing_inputs FROM '@long.csv'");
        assertThat(Files.readAllLines(file("bad.csv")))
                .hasSize(6)
                .anyMatch(line -> line.startsWith("50007,,\"column \"\"age\"\""));

        assertThat(Run.failing(1, space.arguments("score decision.json --data long.parquet --out never.parquet")))
                .contains("long.parquet, row 7: column \"age\"");
        assertThat(file("never.parquet")).doesNotExist();
    }

    @Test
    void aLogOfParquetPassesItsAudit() throws SQLException {
        out("score decision.json --data book.parquet --log chain.jsonl --id-col id --out logged.parquet");
        out("audit decision.json --decisions chain.jsonl");
        assertThat(sql("SELECT count(*) FROM '@logged.parquet'")).containsExactly("80");
    }

    @Test
    void oneRecordOrNoneMakesAFileToo() throws SQLException {
        Path example = Repository.root().resolve("docs/example.json");
        Run.succeeding("score", example, "--features", "1,1", "--format", "parquet", "--out", file("single.bin"));
        assertThat(sql("SELECT row FROM read_parquet('@single.bin')")).containsExactly("0");
        sql("COPY (FROM " + BOOK + " LIMIT 0) TO '@none.parquet'");
        out("score decision.json --data none.parquet --keep income --out none-scored.parquet");
        assertThat(sql("SELECT count(income + pd) FROM '@none-scored.parquet'")).containsExactly("0");
        assertThat(Run.failing(1, space.arguments("score decision.json --data book.csv --format csv --out x.parquet")))
                .contains("written as text");
    }

    /** DuckDB writes one page for a whole row group, and these pages together are larger than the heap. */
    @Test
    void oneHugeRowGroupFitsASmallHeap() throws Exception {
        List<String> wide =
                Stream.iterate(0, n -> n + 1).limit(14).map(n -> "w" + n).toList();
        sql("COPY (SELECT b.*, "
                + String.join(
                        ", ", wide.stream().map(name -> "random() AS " + name).toList()) + " FROM " + BOOK
                + " b, range(12500)) TO '@huge.parquet' (ROW_GROUP_SIZE 2000000)");
        Stream<Object> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-Xmx100m",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
        Object[] score =
                space.arguments("score decision.json --data huge.parquet --no-explain --out huge-scored.parquet"
                        + " --keep " + String.join(",", wide));
        Process process = new ProcessBuilder(Stream.concat(java, Stream.of(score))
                        .map(String::valueOf)
                        .toList())
                .redirectErrorStream(true)
                .start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(said).isZero();
        String digest = "SELECT count(*), bit_xor(hash(" + String.join(", ", wide) + ")) FROM '@%s.parquet'";
        assertSameRows(digest.formatted("huge"), digest.formatted("huge-scored"));
    }
}
