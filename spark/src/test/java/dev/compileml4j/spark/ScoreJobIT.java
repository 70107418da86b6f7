package dev.compileml4j.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.runtime.Approval;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoreJobIT {
    private static final ConformanceCase TYPICAL = new ConformanceCase("typical");
    private static SparkSession spark;

    @TempDir
    Path folder;

    private final StringWriter messages = new StringWriter();
    private Path lender;
    private Path book;
    private Path out;

    @BeforeAll
    static void start() {
        spark = TestSpark.builder("local[2]").getOrCreate();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    @BeforeEach
    void layOutFiles() throws IOException {
        lender = folder.resolve("lender.json");
        book = Files.createDirectory(folder.resolve("my book"));
        out = folder.resolve("out");
        Lender.artifact(MissingPolicy.BASELINE).save(lender);
    }

    private int job(Object... arguments) {
        String[] texts = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
        return ScoreJobCommand.run(() -> spark, new PrintWriter(messages, true), texts);
    }

    private static List<String> read(Path parquet, String... columns) {
        return spark.read().parquet(parquet.toString()).selectExpr(columns).collectAsList().stream()
                .map(row -> row.mkString("|"))
                .sorted()
                .toList();
    }

    @Test
    void sparkSubmitRunsTheJarFromCsvToParquet() throws Exception {
        List<String> arguments = new ArrayList<>(List.of("--master", "local[2]"));
        TestSpark.SETTINGS.forEach((key, value) -> arguments.addAll(List.of("--conf", key + "=" + value)));
        Stream.of(
                        TestSpark.productJar(),
                        TYPICAL.artifact(),
                        "--csv",
                        TYPICAL.rowsCsv(),
                        "--contributions",
                        "--out",
                        out)
                .forEach(argument -> arguments.add(argument.toString()));
        Path log = folder.resolve("log");
        Process submit = TestSpark.jvm("org.apache.spark.deploy.SparkSubmit", arguments)
                .directory(folder.toFile())
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(submit.waitFor(10, TimeUnit.MINUTES)).isTrue();
            assertThat(submit.exitValue()).as(Files.readString(log)).isZero();
        } finally {
            submit.destroyForcibly();
        }

        new Parity(Decider.load(TYPICAL.artifact()), TYPICAL.rows())
                .assertEqualTo(spark.read().parquet(out.toString()));
    }

    @Test
    void parquetEqualsTheRuntimeOnEveryRow() throws IOException {
        Parity parity = new Parity(Decider.load(TYPICAL.artifact()).withTopK(2), TYPICAL.rows());
        parity.table(spark).write().mode("overwrite").parquet(book.toString());

        assertThat(job(TYPICAL.artifact(), "--parquet", book, "--contributions", "--top-k", 2, "--out", out))
                .as("%s", messages)
                .isZero();
        parity.assertEqualTo(spark.read().parquet(out.toString()));
    }

    /** Spark's writer leaves out a key whose value is null. */
    @ParameterizedTest
    @CsvSource({"json", "parquet"})
    void dataIsWhateverSparkWrote(String format) throws IOException {
        Parity parity = new Parity(Decider.load(TYPICAL.artifact()), TYPICAL.rows());
        parity.table(spark).coalesce(1).write().mode("overwrite").format(format).save(book.toString());

        assertThat(job(TYPICAL.artifact(), "--data", book, "--contributions", "--out", out))
                .as("%s", messages)
                .isZero();
        parity.assertEqualTo(spark.read().parquet(out.toString()));
        assertThat(messages.toString().contains("read absent keys as missing values"))
                .isEqualTo(format.equals("json"));
    }

    @Test
    void anInputThatOnlySomeParquetFilesHaveIsRefused() throws IOException {
        Lender.requiringDebt().save(lender);
        spark.sql("SELECT 0.5 AS debt, 'Rent' AS home").write().parquet(book + "/month=1");
        spark.sql("SELECT 0.5 AS debt").write().parquet(book + "/month=2");

        assertThat(job(lender, "--parquet", book, "--out", out)).isEqualTo(1);
        assertThat(messages.toString()).contains("my book/month=2", "has no column \"home\"");
        assertThat(out).doesNotExist();

        Path byHome = folder.resolve("by home");
        spark.sql("SELECT 0.5 AS debt, 'Rent' AS home")
                .write()
                .partitionBy("home")
                .parquet(byHome.toString());
        assertThat(job(lender, "--parquet", byHome, "--out", out))
                .as("%s", messages)
                .isZero();
        assertThat(read(out, "raw_micro")).containsExactly("101");
    }

    @Test
    void runsOnlyAnApprovedArtifact() throws IOException {
        Path signed = Repository.fixture("compatibility/signed/decision.json");
        Path key = signed.resolveSibling("p256.pub");
        Path rsa = signed.resolveSibling("rsa.pub");
        Artifact artifact = Artifact.load(signed);
        Files.writeString(book.resolve("a.csv"), String.join(",", artifact.inputNames()) + "\n1,1\n");

        assertThat(job(lender, "--csv", book, "--out", out, "--expect", artifact.hash()))
                .isEqualTo(1);
        assertThat(job(lender, "--csv", book, "--out", out, "--trust", key)).isEqualTo(1);
        Files.copy(Approval.signaturesOf(signed), Approval.signaturesOf(lender));
        assertThat(job(lender, "--csv", book, "--out", out, "--trust", key)).isEqualTo(1);
        assertThat(job(signed, "--csv", book, "--out", out, "--trust", key, "--trust", key))
                .isEqualTo(2);
        assertThat(job(signed, "--csv", book, "--out", out, "--min-signatures", 1))
                .isEqualTo(2);
        artifact.save(lender);
        Files.writeString(
                Approval.signaturesOf(lender),
                Files.readString(Approval.signaturesOf(signed)).replaceFirst("(?s)\\},\\s*\\{.*\\}\\s*\\]", "}]"));
        assertThat(job(lender, "--csv", book, "--out", out, "--trust", key)).isEqualTo(1);
        assertThat(messages.toString())
                .contains("not the expected", "came with none", "another artifact", "the same key", "and has none");
        assertThat(out).doesNotExist();

        assertThat(job(
                        signed,
                        "--csv",
                        book,
                        "--out",
                        out,
                        "--trust",
                        key,
                        "--trust",
                        rsa,
                        "--expect",
                        artifact.hash()))
                .as("%s", messages)
                .isZero();
        assertThat(read(out, "raw_micro")).hasSize(1);
    }

    @Test
    void writesTheNoticesOfAPolicyAndNoneAmongTheRejects() throws IOException {
        StoredPolicy stored = new StoredPolicy("decision.json");
        Files.writeString(book.resolve("a.csv"), Files.readString(StoredPolicy.APPLICANTS) + "short,1\n");
        Path rejects = folder.resolve("rejects");

        assertThat(job(stored.artifact(), "--csv", book, "--rejects", rejects, "--out", out))
                .as("%s", messages)
                .isZero();
        stored.assertNoticesOf(spark.read().parquet(out.toString()));
        assertThat(spark.read().parquet(rejects.toString()).columns()).endsWith("age", "reject_cause");
    }

    @Test
    void eachCsvFileIsReadAsTheCommandLineReadsIt() throws IOException {
        Files.writeString(book.resolve("a.csv"), "id,debt,home,region\n007,0.5,boat,10\n\"x\ny\",NA,rent,30\n");
        Files.writeString(
                book.resolve("b.csv"), "\ufeffMay\r\nregion;home;debt;id\r\n30;RENT;0,5;b\r\n10;own;0,05;c\r\n");
        Files.writeString(book.resolve("_SUCCESS"), "");

        assertThat(job(lender, "--csv", book, "--out", out)).as("%s", messages).isZero();
        assertThat(read(out, "id", "raw_micro")).containsExactly("007|10001", "b|1001", "c|10000", "x\ny|1010");
        assertThat(messages.toString())
                .contains("b.csv: took line 2 as the header")
                .contains("column \"home\": 1 of 4 rows (25%) had an unseen category", "Scored 4 rows")
                .contains("\"boat\" on line 2 of " + book.resolve("a.csv"));
    }

    @Test
    void aBadRowStopsTheJobAndLeavesNothing() throws IOException {
        Files.writeString(book.resolve("a.csv"), "debt,home,region\n1,own,10\n12O,own,10\n");

        assertThat(job(lender, "--csv", book, "--out", out)).isEqualTo(1);
        assertThat(messages.toString()).hasLineCount(1).contains("a.csv, line 3: column \"debt\": \"12O\" is not");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("lender.json", "my book");
    }

    @Test
    void badRowsCanBeSetAside() throws IOException {
        Files.writeString(
                book.resolve("a.csv"), "band,debt,home,region\na,1,own,10\nb,\"1,200\",own,10\nc,1\nd,0,own,30\n");
        Path rejects = folder.resolve("rejects");

        assertThat(job(lender, "--csv", book + "/*.csv", "--rejects", rejects, "--out", out))
                .as("%s", messages)
                .isZero();
        assertThat(read(out, "input_band", "raw_micro")).containsExactly("a|10001", "d|0");
        assertThat(read(rejects, "*"))
                .satisfiesExactly(
                        row -> assertThat(row).startsWith("b|1,200|own|10|").contains("line 3", "--decimal point"),
                        row -> assertThat(row).startsWith("c|1|null|null|").contains("line 4"));
        assertThat(messages.toString()).contains("rejected 2 of 4 rows");
    }

    @Test
    void rejectingEveryRowIsAFailure() throws IOException {
        Files.writeString(book.resolve("a.csv"), "debt,home,region\n12O,own,10\n");
        Files.writeString(book.resolve("b.csv"), "debt,home,region\n13O,own,10\n");

        assertThat(job(lender, "--csv", book, "--rejects", folder.resolve("rejects"), "--out", out))
                .isEqualTo(1);
        assertThat(messages.toString()).contains("all 2 rows were rejected", "a.csv, line 2");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("lender.json", "my book");
    }

    @Test
    void aBrokenFeedLeavesNothingUnlessItsShiftIsAccepted() throws IOException {
        Lender.trained().save(lender);
        for (int part = 0; part < 4; part++) {
            Files.writeString(
                    book.resolve(part + ".csv"), "debt,rate,home,owner,region,sector\n" + "1,,own,t,10,7\n".repeat(10));
        }

        assertThat(job(lender, "--csv", book, "--rejects", folder.resolve("rejects"), "--out", out))
                .isEqualTo(1);
        assertThat(messages.toString())
                .hasLineCount(1)
                .contains("column \"rate\": 40 of 40 rows", "--accept-shift rate");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("lender.json", "my book");

        assertThat(job(lender, "--csv", book, "--accept-shift", "rate", "--out", out))
                .as("%s", messages)
                .isZero();
        assertThat(read(out, "missing_inputs[0]")).hasSize(40).containsOnly("rate");

        assertThat(job(lender, "--parquet", out, "--out", folder.resolve("again")))
                .isEqualTo(1);
        assertThat(messages.toString()).contains("error: " + out + ": column \"rate\": 40 of 40 rows");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("lender.json", "my book", "out");
    }

    @Test
    void featuresAreTakenOnlyWhenSaidToBe() throws IOException {
        Files.writeString(
                book.resolve("a.csv"), "debt,debt_missing,debt_is_-9,home,region_code\n0.5,0,0,1,1\n0.5,1200,0,1,1\n");

        assertThat(job(lender, "--csv", book, "--out", out)).isEqualTo(1);
        assertThat(messages.toString()).contains("pass --encoded");
        assertThat(job(lender, "--csv", book, "--encoded", "--rejects", folder.resolve("rejects"), "--out", out))
                .as("%s", messages)
                .isZero();
        assertThat(read(out, "raw_micro")).containsExactly("11001");
    }

    @Test
    void columnsCanBeNamedAndADashGivenAMeaning() throws IOException {
        Files.writeString(book.resolve("a.csv"), "a,-,rent,10\nb,0.5,own,30\n");

        assertThat(job(lender, "--csv", book, "--names", "id,debt,home,region", "--out", out))
                .isEqualTo(1);
        assertThat(messages.toString()).contains("a.csv, line 1", "--dash missing");
        assertThat(job(lender, "--csv", book, "--names", "id,debt,home,region", "--dash", "missing", "--out", out))
                .as("%s", messages)
                .isZero();
        assertThat(read(out, "id", "raw_micro")).containsExactly("a|11010", "b|1");
    }

    /** The PD is that of the record as training wrote it, which {@code ok.csv} holds. */
    @Test
    void aLabelInAnotherSpellingIsTheSameAndANumberIsNoLabel() throws IOException {
        for (String name : List.of(
                "label-spellings/ok.csv",
                "label-spellings/tf.csv",
                "label-spellings/padded.csv",
                "numbers-as-codes/stray.csv")) {
            Files.copy(fault(name), book.resolve(fault(name).getFileName()));
        }

        assertThat(job(fault("lender.json"), "--csv", book, "--out", out))
                .as("%s", messages)
                .isZero();
        assertThat(read(out, "round(pd, 3)", "unseen_categories[0]"))
                .filteredOn(row -> !row.endsWith("|home"))
                .containsExactly("0.236|null", "0.236|null", "0.236|null");
        assertThat(messages.toString()).contains("\"77\" on line 2");
    }

    /** The expected records are taken from the file by splitting its lines here, and decided by the runtime. */
    @ParameterizedTest
    @CsvSource({"totals.csv, 2", "sqlplus.csv, 60", "mysql.tsv, 60", "rtable.tsv, 60"})
    void publishedFormsGiveTheirRecordsAndNothingElse(String name, int records) throws IOException {
        Path file = fault("exports/" + name);
        Decider runtime = Decider.load(fault("lender.json"));
        List<String> expected = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            List<String> cells =
                    List.of(line.replace("\"", "").replaceFirst("^\\d+\t", "").split("[,\t]", -1));
            if (cells.get(0).matches("A\\d+")) {
                Map<String, String> record = new HashMap<>();
                runtime.artifact().inputNames().forEach(input -> record.put(input, cells.get(record.size() + 1)));
                expected.add(cells.get(0) + "|" + runtime.score(Row.of(record)).rawMicro());
            }
        }

        assertThat(job(fault("lender.json"), "--csv", file, "--out", out))
                .as("%s", messages)
                .isZero();
        assertThat(read(out, "id", "raw_micro")).hasSize(records).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "numbers-as-codes/ynu.json, numbers-as-codes/y_01.csv, UTF-8, matches no label",
        "lender.json, label-spellings/bom.csv, windows-1252, --encoding UTF-8",
        "lender.json, exports/utf16le.txt, UTF-16, --encoding UTF-16LE"
    })
    void whatScoreRefusesIsRefusedWithTheJobsFlags(String artifact, String table, String encoding, String message) {
        assertThat(job(fault(artifact), "--csv", fault(table), "--encoding", encoding, "--out", out))
                .isEqualTo(1);
        assertThat(messages.toString()).contains(message);
        assertThat(out).doesNotExist();
    }

    private static Path fault(String name) {
        return Repository.fixture("faults/records/" + name);
    }

    @Test
    void filesWithDifferentColumnsAreRefused() throws IOException {
        Files.writeString(book.resolve("a.csv"), "debt,home,region\n1,own,10\n");
        Files.writeString(book.resolve("b.csv"), "debt,home,area\n1,own,10\n");

        assertThat(job(lender, "--csv", book, "--out", out)).isEqualTo(1);
        assertThat(messages.toString()).contains("b.csv: its columns differ", "\"region\", \"area\"");
    }

    @Test
    void mistakesGetAMessageAndAnExitCode() {
        assertThat(job(lender, "--out", out)).isEqualTo(2);
        assertThat(job(lender, "--csv", book, "--delimiter", "ab", "--out", out))
                .isEqualTo(2);
        assertThat(job(lender, "--parquet", book, "--names", "a,b", "--out", out))
                .isEqualTo(2);
        assertThat(job(lender, "--csv", book, "--out", out, "--rejects", out.resolve("bad")))
                .isEqualTo(2);
        assertThat(job(lender, "--csv", book, "--out", book)).isEqualTo(1);
        assertThat(job(lender, "--csv", book, "--out", out)).isEqualTo(1);
        assertThat(job(lender, "--parquet", folder.resolve("absent"), "--out", out))
                .isEqualTo(1);
        assertThat(job(folder.resolve("absent.json"), "--csv", book, "--out", out))
                .isEqualTo(1);
        assertThat(messages.toString())
                .contains("--delimiter takes one", "already exists", "no files in it", "absent.json")
                .doesNotContain("\tat ");
    }
}
