package dev.compileml4j.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.data.TableSource.DecimalMark;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.ArtifactException;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.EdgeRows;
import dev.compileml4j.testkit.RandomPolicy;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SparkDeciderIT {
    private static final ConformanceCase TYPICAL = new ConformanceCase("typical");
    private static SparkSession spark;
    private static SparkDecider lender;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        Path configured = Files.copy(TYPICAL.artifact(), folder.resolve("typical.json"));
        spark = TestSpark.builder("local[2]")
                .config("spark.sql.extensions", SqlExtension.class.getName())
                .config("spark.compileml.function.typical", configured.toString())
                .getOrCreate();
        spark.sql("SELECT 1");
        Files.delete(configured); // no later query or session may read it again
        lender = SparkDecider.of(spark, Lender.artifact(MissingPolicy.BASELINE));
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    private static Dataset<Row> book(String values) {
        return spark.sql("SELECT * FROM VALUES " + values + " AS book(debt, home, region)");
    }

    private static List<Object> column(Dataset<Row> rows, String name) {
        return rows.select(name).collectAsList().stream().map(row -> row.get(0)).toList();
    }

    private static List<Object> rawScores(String values) {
        return column(lender.decide(book(values)), "raw_micro");
    }

    @Test
    void runsOnTheSparkThatWasAskedForAndBringsNoClassThatCouldClash() throws IOException {
        assertThat(spark.version()).isEqualTo(System.getProperty("compileml4j.spark.version"));
        try (JarFile jar = new JarFile(TestSpark.productJar().toFile())) {
            assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
                    .contains("dev/compileml4j/spark/shaded/jackson/core/JsonFactory.class")
                    .allMatch(name -> name.startsWith("dev/compileml4j/"));
        }
    }

    @ParameterizedTest
    @MethodSource("dev.compileml4j.testkit.ConformanceCase#all")
    void equalsTheRuntimeOnEveryRow(ConformanceCase example) throws IOException {
        Decider runtime = Decider.load(example.artifact());
        List<double[]> rows = new ArrayList<>(example.rows());
        rows.addAll(EdgeRows.of(runtime.artifact().toJson(), 200, 1));
        Parity parity = new Parity(runtime, rows);
        SparkDecider decider = SparkDecider.load(spark, example.artifact().toString());

        parity.assertEqualTo(decider.withContributions().decide(parity.table(spark)));
    }

    @Test
    void givesTheStoredPoints() throws IOException {
        Path stored = Repository.fixture("compatibility/points");
        Dataset<Row> applicants = spark.read()
                .option("header", true)
                .csv(stored.resolve("applicants.csv").toString());
        SparkDecider decider =
                SparkDecider.load(spark, stored.resolve("decision.json").toString());

        assertThat(column(decider.decide(applicants).orderBy("loan_id"), "points"))
                .contains(-442L)
                .isEqualTo(Files.readAllLines(stored.resolve("decisions.jsonl")).stream()
                        .map(line -> TestJson.parse(line).get("points").asLong())
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"decision.json", "cutoff.json", "best.json"})
    void givesTheNoticesOfEachReferenceForRecordsAndForFeatures(String file) throws IOException {
        StoredPolicy stored = new StoredPolicy(file);
        SparkDecider decider = SparkDecider.load(spark, stored.artifact().toString());
        Parity features = stored.features();

        stored.assertNoticesOf(
                decider.decide(spark.read().option("header", true).csv(StoredPolicy.APPLICANTS.toString())));
        features.assertNoticesOf(decider.withEncodedFeatures().decide(features.table(spark)));
    }

    @Test
    void theSqlFunctionGivesTheWholeNoticeWhateverTheTopK() throws IOException {
        Artifact artifact =
                Artifacts.seal(JsonReader.read(RandomPolicy.addedTo(Files.readString(TYPICAL.artifact()), 1)));
        Parity parity = new Parity(Decider.of(artifact), TYPICAL.rows());
        parity.table(spark).createOrReplaceTempView("applicants");
        SparkDecider.of(spark, artifact).withTopK(0).register("notify");

        parity.assertNoticesOf(spark.sql("SELECT id, d.* FROM (SELECT id, notify(struct(*)) AS d FROM applicants)"));
    }

    @Test
    void theActionMovesNoColumnAndReplacesNone() {
        String json = RandomPolicy.addedTo(
                        Lender.artifact(MissingPolicy.BASELINE).toJson(), 1)
                .replaceAll("\"(cutoff|refer_from)\":\\d+", "\"$1\":5");
        Dataset<Row> decisions = SparkDecider.of(spark, Artifacts.seal(JsonReader.read(json)))
                .withoutReasons()
                .withRejects()
                .decide(book("('1', 'own', 30), ('1', 'own', 10), ('1d', 'own', 10)")
                        .selectExpr("*", "'call' AS Action"));

        assertThat(decisions.columns()).endsWith("unseen_categories", "reject_cause", "action");
        assertThat(column(decisions, "input_Action")).containsOnly("call");
        assertThat(column(decisions, "action")).containsExactly("approve", "decline", null);
        assertThat(column(decisions, "reject_cause")).map(Objects::nonNull).containsExactly(false, false, true);
    }

    @Test
    void sqlEqualsTheRuntimeOnEveryRow() throws IOException {
        Parity parity = new Parity(Decider.load(TYPICAL.artifact()), TYPICAL.rows());
        parity.table(spark).createOrReplaceTempView("accounts");
        SparkDecider.of(spark, parity.decider().artifact()).withContributions().register("decide");

        parity.assertEqualTo(spark.sql("SELECT id, d.* FROM (SELECT id, decide(struct(*)) AS d FROM accounts)"));
    }

    @Test
    void configurationAloneGivesEverySessionItsFunctions() throws IOException {
        SparkSession session = spark.newSession();
        new Parity(Decider.load(TYPICAL.artifact()), TYPICAL.rows())
                .table(session)
                .createOrReplaceTempView("accounts");

        assertThat(column(session.sql("SELECT typical(struct(*)).pd_ppm AS ppm FROM accounts"), "ppm"))
                .isEqualTo(TYPICAL.expected().stream()
                        .map(payload -> payload.get("pd_ppm").asLong())
                        .toList());
    }

    @Test
    void oneFunctionServesStructsOfDifferentShapes() {
        lender.register("lender");
        Row row = spark.sql("SELECT lender(struct(5 AS debt, 'own' AS home, 10 AS region)).raw_micro,"
                        + " lender(struct(30 AS region, 'rent' AS home, -9 AS debt)).raw_micro")
                .first();

        assertThat(List.of(row.get(0), row.get(1))).containsExactly(10_001L, 1_100L);
        assertThatThrownBy(() -> spark.sql("SELECT lender(5)").first())
                .isInstanceOf(SparkException.class)
                .rootCause()
                .isInstanceOf(TableException.class)
                .isInstanceOf(TableException.class)
                .hasMessageContaining("such as struct(*)");
    }

    @Test
    void keepsTheSourceColumnsAndNamesTheRestAsScoreDoes() {
        Dataset<Row> book = spark.sql(
                "SELECT 1 AS Band, array(2) AS `a.``b`, 3 AS input_band, 5 AS ` DEBT`, 'own' AS home, 30 AS region");
        Dataset<Row> decisions = lender.decide(book);

        assertThat(String.join(",", decisions.columns()))
                .isEqualTo("input_input_Band,a.`b,input_band, DEBT,home,region,band,latent_int,pd,pd_ppm,raw_micro,"
                        + "reason_neg_1_code,reason_neg_1_impact,reason_pos_1_code,reason_pos_1_impact,"
                        + "artifact_hash,unseen_categories");
        assertThat(decisions.first().getInt(0)).isEqualTo(1);
        assertThat(lender.withTopK(2).decide(book).columns()).contains("reason_pos_2_impact");
        assertThat(lender.withoutReasons().decide(book).columns()).noneMatch(name -> name.startsWith("reason"));
        assertThat(column(lender.withoutReasons().decide(book), "raw_micro")).containsExactly(1L);
    }

    @Test
    void readsEveryNumericType() {
        assertThat(rawScores("(0.10BD, 'own', 10.00BD), (0.100000000000001BD, 'own', 30), (-9, 'own', NULL)"))
                .containsExactly(10_000L, 1L, 100L);
        assertThat(rawScores("(0.1D, 'own', 10Y), (double('NaN'), 'own', 30Y), (double('inf'), 'own', 30Y)"))
                .containsExactly(10_000L, 10L, 1L);
        // The float nearest to 0.1 is above the double nearest to it, but means 0.1.
        assertThat(rawScores("(0.1F, 'own', 10L), (0.10000001F, 'own', 10L)")).containsExactly(10_000L, 10_001L);
        assertThat(rawScores("(NULL, NULL, NULL)")).containsExactly(10L);
    }

    @Test
    void readsTextAsTheCommandLineDoes() {
        assertThat(rawScores("(' 5e-1 ', ' RENT ', '10.0'), ('N/A', 'NA', ''), ('-9.0', 'Own', '30')"))
                .containsExactly(11_001L, 10L, 100L);
    }

    @Test
    void aWrongNumberFailsTheQuery() {
        assertThatThrownBy(() -> rawScores("('12O', 'own', 30)"))
                .isInstanceOf(SparkException.class)
                .rootCause()
                .isInstanceOf(TableException.class)
                .hasMessageContaining("column \"debt\": \"12O\" is not a number");
        assertThatThrownBy(() -> rawScores("(true, 'own', 30)"))
                .isInstanceOf(SparkException.class)
                .rootCause()
                .isInstanceOf(TableException.class)
                .isInstanceOf(TableException.class)
                .hasMessageContaining("\"true\" is not a number");
    }

    @Test
    void aRejectedRowHasACauseAndNoDecision() {
        Dataset<Row> decisions = lender.withRejects()
                .decide(book("('1,234', 'own', 30), ('1d', 'own', 30), ('12%', 'own', 30), ('1', 'own', 30)"));

        assertThat(column(decisions, "raw_micro")).containsExactly(null, null, null, 1L);
        assertThat(column(decisions, "reject_cause"))
                .satisfiesExactly(
                        cause -> assertThat(cause).asString().contains("ambiguous", "withDecimalMark(COMMA)"),
                        cause -> assertThat(cause).asString().contains("has the unit \"d\""),
                        cause -> assertThat(cause).asString().contains("has the unit \"%\""),
                        cause -> assertThat(cause).isNull());
    }

    @Test
    void anUnseenCategoryIsScoredAsMissingAndReported() {
        Dataset<Row> decisions = lender.decide(book("(0, 'boat', 11), (0, NULL, NULL)"));

        assertThat(column(decisions, "raw_micro")).containsExactly(0L, 0L);
        assertThat(column(decisions.selectExpr("array_join(unseen_categories, '+') AS unseen"), "unseen"))
                .containsExactly("home+region", null);
    }

    @Test
    void aRecordIsNeverTakenForFeatures() {
        assertThatThrownBy(() -> rawScores("(0, 1, 30)"))
                .isInstanceOf(SparkException.class)
                .rootCause()
                .isInstanceOf(TableException.class)
                .isInstanceOf(TableException.class)
                .hasMessageContaining("withEncodedFeatures()");

        Dataset<Row> flagged = spark.sql("SELECT 0 AS debt, 1 AS debt_missing, 'own' AS home, 30 AS region");
        assertThatThrownBy(() -> lender.requireSoundFeed(flagged))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("A record has no flags");
        assertThat(column(lender.withRejects().decide(flagged), "raw_micro")).containsOnlyNulls();
    }

    @Test
    void featuresAreTakenWhenSaidToBeAndAreChecked() {
        Dataset<Row> features =
                spark.sql("SELECT * FROM VALUES (0.5, 0, 0, 1, 1), (NULL, 1, 0, 0, 0), (0.5, 1200, 0, 0, 0),"
                        + " (0.5, NULL, 0, 0, 0), (0.5, 0, 0, 77, 0), (-9, 0, 0, 0, 0)"
                        + " AS features(debt, debt_missing, `debt_is_-9`, home, region_code)");

        assertThatThrownBy(() -> lender.decide(features))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("withEncodedFeatures()");
        assertThat(column(lender.withEncodedFeatures().withRejects().decide(features), "raw_micro"))
                .containsExactly(11_001L, 10L, null, null, null, null);
    }

    @Test
    void theDecimalMarkAndADashCanBeStated() {
        SparkDecider stated = lender.withDecimalMark(DecimalMark.COMMA).withDash(Dash.MISSING);

        assertThat(column(
                        stated.decide(book("('0,05', 'own', 30), ('1,234', 'own', 30), ('-', 'own', 30)")),
                        "raw_micro"))
                .containsExactly(0L, 1L, 10L);
    }

    @Test
    void aBooleanColumnGivesTheDecisionOfItsWords() throws IOException {
        SparkDecider decider = SparkDecider.load(
                spark,
                Repository.fixture("faults/records/sql-types/decision.json").toString());
        Dataset<Row> rows = spark.sql("SELECT * FROM VALUES ('60', false, 0), ('60', true, 0), ('60d', true, 0),"
                + " ('0x1p3', true, 0) AS rows(term, owner, x)");

        assertThat(column(decider.withRejects().decide(rows), "pd_ppm"))
                .containsExactly(427_598L, 795_959L, null, null);
    }

    /** Each of the 8 partitions has too few rows to show anything by itself. */
    private static Dataset<Row> feed(String debt, String rate, String home) {
        return spark.range(0, 80, 1, 8)
                .selectExpr(
                        debt + " AS debt",
                        rate + " AS rate",
                        home + " AS home",
                        "true AS owner",
                        "10 AS region",
                        "'7' AS sector");
    }

    @Test
    void aBrokenFeedIsRefusedOnTheCountsOfAllPartitions() {
        SparkDecider trained = SparkDecider.of(spark, Lender.trained());
        Dataset<Row> broken = feed("if(id < 70, NULL, 1)", "id + 11", "'boat'");

        assertThatThrownBy(() -> trained.requireSoundFeed(broken))
                .isInstanceOfSatisfying(
                        TableException.class,
                        refusal -> assertThat(refusal.problems())
                                .extracting(problem ->
                                        problem.code() + " " + problem.column().orElseThrow())
                                .containsExactly("BROKEN_FEED debt", "BROKEN_FEED rate", "BROKEN_FEED home"))
                .hasMessageContainingAll(
                        "70 of 80 rows", "60 of 80 rows", "such as \"31\", \"32\"", "withAcceptedShift(home)");
        assertThat(trained.withAcceptedShift(List.of("debt", "rate", "home")).requireSoundFeed(broken))
                .extracting(Problem::code)
                .containsExactly("COLUMN_SHIFTED", "COLUMN_SHIFTED", "COLUMN_SHIFTED");
        assertThat(trained.requireSoundFeed(feed("if(id < 8, NULL, 1)", "12", "'own'")))
                .isEmpty();
        assertThatThrownBy(() -> trained.withAcceptedShift(List.of("dept")).requireSoundFeed(broken))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("Did you mean \"debt\"?");
    }

    @Test
    void theCheckNamesTheFirstBadRowAndFailsIfNoneIsLeft() {
        SparkDecider trained = SparkDecider.of(spark, Lender.trained());
        Dataset<Row> someBad = feed("if(id < 45, '1', concat('x', id))", "12", "'own'");

        assertThatThrownBy(() -> trained.requireSoundFeed(someBad))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("\"x45\" is not a number");
        assertThat(trained.withRejects().requireSoundFeed(someBad))
                .extracting(Problem::message)
                .containsExactly("DataFrame: rejected 35 of 80 rows");
        assertThatThrownBy(() -> trained.withRejects().requireSoundFeed(feed("'x'", "12", "'own'")))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("all 80 rows were rejected");
    }

    @Test
    void anArtifactWithoutInputsDecidesEveryRow() {
        SparkDecider constant = SparkDecider.of(spark, Lender.constant());

        assertThat(constant.requireSoundFeed(spark.range(3).toDF())).isEmpty();
        assertThat(column(constant.decide(spark.range(3).toDF()), "raw_micro")).containsExactly(0L, 0L, 0L);
    }

    @Test
    void theRejectPolicyRefusesNullsAndUnseenCategories() {
        Dataset<Row> decisions = SparkDecider.of(spark, Lender.artifact(MissingPolicy.REJECT))
                .withRejects()
                .decide(book("(NULL, 'own', 30), (1, 'boat', 30), (-9, 'own', 30)"));

        assertThat(column(decisions, "raw_micro")).containsExactly(null, null, 100L);
    }

    @Test
    void onlyARequiredColumnRefusesANull() {
        Dataset<Row> decisions = SparkDecider.of(spark, Lender.requiringDebt())
                .withRejects()
                .decide(book("(NULL, 'own', 30), (1, NULL, 30), (-9, 'rent', 30)"));

        assertThat(column(decisions, "raw_micro")).containsExactly(null, 1L, 110L);
    }

    @Test
    void anAbsentOrUnusableColumnIsRefusedBeforeAnyRowIsRead() {
        assertThatThrownBy(() -> lender.decide(book("(1, 'own', 30)").withColumnRenamed("debt", "debts")))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("no column \"debt\"")
                .hasMessageContaining("Did you mean \"debts\"?");
        assertThatThrownBy(() -> lender.decide(book("(array(1), 'own', 30)")))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("column \"debt\" has the type array<int>");
    }

    @Test
    void anExecutorRefusesAChangedOrDifferentArtifact() {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        Artifact sent = Lender.artifact(MissingPolicy.BASELINE);
        String changed = sent.toJson().replace("Rent", "Boat");
        String other = Lender.artifact(MissingPolicy.REJECT).toJson();

        Map.of(changed, "It was changed after it was compiled", other, "but the driver sent")
                .forEach((received, cause) -> {
                    SharedArtifact shared = new SharedArtifact(context.broadcast(received), sent.hash());
                    assertThatThrownBy(() -> context.parallelize(List.of(1), 1).foreach(one -> shared.decider()))
                            .rootCause()
                            .isInstanceOf(ArtifactException.class)
                            .hasMessageContaining(cause);
                });
    }
}
