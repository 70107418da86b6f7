package dev.compileml4j.parity.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.compileml4j.compiler.ArtifactCompiler;
import dev.compileml4j.compiler.CompileOptions;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.export.SqlExport;
import dev.compileml4j.export.SqlExport.Dialect;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.scoring.TableDecider;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** One record gets one decision, or stops the query, however the engine holds it. */
abstract class ContractParity extends EngineFixture {
    ContractParity(Dialect dialect) {
        super(dialect);
    }

    private static Artifact stored(String file) throws IOException {
        return Artifact.load(Repository.fixture("faults/records/" + file));
    }

    @ParameterizedTest
    @Tag(SLOW_TO_COMPILE)
    @EnumSource
    void givesTheRuntimesDecisionsForRecordsHeldAs(Storage storage) throws Exception {
        List<Map<String, Object>> records = Storage.records(300, new Random(1));
        store(storage.columns(dialect, records, new Random(2)));
        assertDecides(LoanArtifact.all(), records);
    }

    @Test
    @Tag(SLOW_TO_COMPILE)
    void readsAFloatAsItsShortestDecimal() throws Exception {
        // PostgreSQL prints a few floats above 2^25 with another last digit, and is taken at its word.
        List<Float> floats = new ArrayList<>();
        if (dialect != Dialect.POSTGRESQL) {
            List.of("9e9", "1e11", "2.15e9", "3.355445e7").forEach(text -> floats.add(Float.valueOf(text)));
        }
        Random random = new Random(3);
        while (floats.size() < 400) {
            floats.add((float) Math.scalb(random.nextDouble() - 0.5, random.nextInt(-12, 26)));
        }
        List<Double> decimals = floats.stream()
                .map(value -> Double.valueOf(NumberOutput.toString(value, true)))
                .toList();
        Artifact artifact = LoanArtifact.withThresholdsAt(decimals);
        store(
                "ratio",
                Storage.fourBytes(dialect),
                decimals.stream().map(String::valueOf).toArray(String[]::new));
        Decider decider = Decider.of(artifact);
        assertDecisions(
                typed(artifact),
                floats.size(),
                i -> Outputs.of(artifact, decider.decide(Row.of(Map.of("ratio", floats.get(i)))), 0));
    }

    @ParameterizedTest
    @Tag(SLOW_TO_COMPILE)
    @CsvSource(delimiter = '|', textBlock = """
            term   | 60d      | must be a number
            term   | 0x1p3    | must be a number
            term   | 1,234    | must be a number
            term   | 1e999    | must be a number
            term   | true     | must be a number
            term   | 60%      | must be a number
            rate   | $13.5    | counted in %
            rate   | -        | must be a number
            amount | €20      | counted in $
            amount | $1.234   | must be a number
            amount | 1,234    | must be a number
            amount | $1,23.50 | must be a number
            amount | (-$5)    | must be a number
            owner  | 2        | neither true nor false
            home   | 1.0      | matches no label
            sector | 1.1      | matches no label
            """)
    void stopsWithTheColumnsNameAt(String column, String cell, String cause) throws Exception {
        store(column, Storage.text(dialect), null, cell);
        assertStops(LoanArtifact.only(column), column, cause);
    }

    @Test
    @Tag(SLOW_TO_COMPILE)
    void stopsAtATypeThatHasLostTheValue() throws Exception {
        store("sector", Storage.eightBytes(dialect), "7");
        assertStops(LoanArtifact.only("sector"), "sector", "matches no label");
        store("zip", "INTEGER", "10001", "77");
        assertDecides(LoanArtifact.only("zip"), List.of(Map.of("zip", "10001"), Map.of("zip", "77")));
        store("zip", "INTEGER", "02134");
        assertStops(LoanArtifact.only("zip"), "zip", "matches no label");
        store("term", dialect == Dialect.SPARK ? "TIMESTAMP" : "DATE", "2020-01-01");
        assertStops(LoanArtifact.only("term"), "term", "must be a number");
    }

    @Test
    @Tag(SLOW_TO_COMPILE)
    void readsAmountsAsScoreDoes(@TempDir Path folder) throws Exception {
        List<String> cells = List.of(
                "$1,234.50",
                "1,234.50$",
                "$ 2,500,000",
                "(20)",
                "(20 $)",
                "-1,200.50",
                "$-20",
                "-",
                "$ -",
                "$7.250000",
                "$1,235",
                "($1,200)");
        Artifact artifact = LoanArtifact.only("amount");
        Path csv = folder.resolve("amounts.csv");
        Files.writeString(csv, "id,amount\n1,\"" + String.join("\"\n1,\"", cells) + "\"\n");
        store("amount", Storage.text(dialect), cells.toArray(String[]::new));
        assertDecidesAsScore(artifact, csv);
    }

    @Test
    @Tag(SLOW_TO_COMPILE)
    void givesTheDecisionsOfScoreOnTheTableWhoseDumpItWasCompiledFrom(@TempDir Path folder) throws Exception {
        store(LoanBook.columns(dialect, new Random(4)));
        Path dump = folder.resolve("dump.txt");
        engine.dump(TYPED, dump);
        CompileOptions options = CompileOptions.builder()
                .outcomeColumn("bad")
                .ignore(List.of("row_id"))
                .trees(40)
                .build();
        Artifact artifact =
                ArtifactCompiler.compile(TableSource.of(dump), options).artifact();
        assertThat(artifact.inputNames()).containsExactlyInAnyOrder("owner", "ratio", "income", "term", "home", "city");
        assertDecidesAsScore(artifact, dump);
    }

    private void assertDecidesAsScore(Artifact artifact, Path table) throws Exception {
        List<Decision> decisions = TableDecider.of(Decider.of(artifact))
                .decide(TableSource.of(table))
                .decisions();
        assertDecisions(typed(artifact), decisions.size(), i -> Outputs.of(artifact, decisions.get(i), 0));
    }

    @Test
    @Tag(SLOW_TO_COMPILE)
    void readsBooleansAndEnumsForAStoredArtifact() throws Exception {
        store(List.of(
                new TypedColumn("term", TypedColumn.ENUM, List.of("60", "60", "12", "36")),
                new TypedColumn("owner", "BOOLEAN", List.of("0", "1", "0", "0")),
                new TypedColumn("x", "INTEGER", List.of("0", "0", "0", "0"))));
        String query = typed(stored("sql-types/decision.json")).query();
        assertThat(engine.query("SELECT pd_ppm FROM (" + query + ") AS q WHERE row_id < 2 ORDER BY row_id"))
                .map(row -> row.get("pd_ppm").toString())
                .containsExactly("427598", "795959");
    }

    @ParameterizedTest
    @Tag(SLOW_TO_COMPILE)
    @CsvSource({
        "lender.json, label-spellings/tf.csv, label-spellings/ok.csv",
        "lender.json, label-spellings/padded.csv, label-spellings/ok.csv",
        "label-spellings/my.json, label-spellings/float.csv, label-spellings/int.csv",
        "numbers-as-codes/onlybool.json, numbers-as-codes/b_01.csv, numbers-as-codes/b_words.csv"
    })
    void readsOtherSpellingsForAStoredArtifact(String artifact, String spelt, String plain) throws Exception {
        storeFile(spelt);
        assertDecidesAsScore(stored(artifact), Repository.fixture("faults/records/" + plain));
    }

    @Test
    @Tag(SLOW_TO_COMPILE)
    void neverTakesANumberForACode() throws Exception {
        storeFile("numbers-as-codes/y_01.csv");
        assertStops(stored("numbers-as-codes/ynu.json"), "o", "matches no label");
        store(List.of(
                new TypedColumn("util", "INTEGER", List.of("1")),
                new TypedColumn("home", Storage.text(dialect), List.of("rent")),
                new TypedColumn("o", "BOOLEAN", List.of("1"))));
        assertStops(stored("numbers-as-codes/ynu.json"), "o", "matches no label");
        storeFile("numbers-as-codes/stray.csv");
        assertThat(engine.query(typed(stored("lender.json")).query()).get(0))
                .containsEntry("unseen_categories", "home");
    }

    /** A column of digits is stored as integers, and one of decimals as doubles. */
    private void storeFile(String file) throws Exception {
        List<String[]> lines = Files.readAllLines(Repository.fixture("faults/records/" + file)).stream()
                .map(line -> line.split(",", -1))
                .toList();
        List<TypedColumn> columns = new ArrayList<>();
        for (int i = 0; i < lines.get(0).length; i++) {
            int column = i;
            List<String> cells =
                    lines.stream().skip(1).map(line -> line[column]).toList();
            String type = cells.get(0).matches("[-0-9.]+") ? Storage.eightBytes(dialect) : Storage.text(dialect);
            columns.add(new TypedColumn(lines.get(0)[i], cells.get(0).matches("[0-9]+") ? "INTEGER" : type, cells));
        }
        store(columns);
    }

    /** A planner may work out a constant's branches beforehand, those for other types too. */
    @Test
    @Tag(SLOW_TO_COMPILE)
    void readsAViewOfConstants() throws Exception {
        engine.execute("CREATE " + (dialect == Dialect.SPARK ? "TEMPORARY " : "")
                + "VIEW applicant AS SELECT 0 AS row_id, CAST(22.2 AS " + Storage.fourBytes(dialect) + ") AS ratio,"
                + " 'NA' AS term, TRUE AS insured, '13.5%' AS rate, 'rent' AS home");
        Artifact artifact = LoanArtifact.only("ratio", "term", "insured", "rate", "home");
        Row record = Row.fromJson("""
                {"ratio": 22.2, "term": null, "insured": 1, "rate": 13.5, "home": "rent"}""");
        Decision decision = Decider.of(artifact).decide(record);
        assertDecisions(SqlExport.of(artifact, dialect, "applicant"), 1, i -> Outputs.of(artifact, decision, 0));
    }

    @Test
    @Tag(SLOW_TO_COMPILE)
    void decidesEveryRowWithNoInputAtAll() throws Exception {
        store("id", "INTEGER", "5", "5", null);
        Artifact artifact = LoanArtifact.only();
        Decision decision = Decider.of(artifact).decide(Row.of(Map.of()));
        assertDecisions(typed(artifact).withReasons(2), 3, i -> Outputs.of(artifact, decision, 2));
    }

    @Test
    @Tag(SLOW_TO_COMPILE)
    void readsMappedColumnsAndNamesTheArtifactsInItsLists() throws Exception {
        store(List.of(
                new TypedColumn("months", "INTEGER", Arrays.asList("60", null)),
                new TypedColumn("term", Storage.text(dialect), List.of("boat", "rent"))));
        Artifact artifact = LoanArtifact.only("term", "home");
        Decider decider = Decider.of(artifact);
        List<String> records = List.of("{\"term\": 60, \"home\": \"boat\"}", "{\"term\": null, \"home\": \"rent\"}");
        assertDecisions(
                typed(artifact).withColumns(Map.of("term", "months", "home", "term")),
                2,
                i -> Outputs.of(artifact, decider.decide(Row.fromJson(records.get(i))), 0));
    }

    @Test
    @Tag(SLOW_TO_COMPILE)
    void leavesJinjaNothingToActOnButTheModelsName() throws Exception {
        Artifact artifact = AwkwardArtifact.of(MissingPolicy.BASELINE);
        String model = "{{ ref('loans') }}";
        String template = SqlExport.of(artifact, dialect, model).query();
        assertThat(template.replace(model, "").replace("{{ '{' }}", "")).doesNotContain("{{", "{%", "{#", "\r");
        String rendered = template.replace("{{ '{' }}", "{").replace(model, "loans");
        List<Object[]> rows = AwkwardArtifact.rows();
        engine.load("loans", Records.columns(artifact), rows);
        Decider decider = Decider.of(artifact);
        Outputs.assertMatch(
                engine.query(rendered),
                rows.size(),
                i -> Outputs.of(artifact, decider.decide(Records.row(artifact, rows.get(i))), 0));
    }

    /** Each fault is put only into the query on the first table, which has doubles and the type BOOLEAN. */
    @Test
    @Tag(SLOW_TO_COMPILE)
    void passesItsParityKitWhichNoticesAMisreadBooleanAndAWrongThreshold() throws Exception {
        String isTrue = dialect == Dialect.SQLITE || dialect == Dialect.MYSQL ? "WHEN '1' THEN " : "WHEN 'true' THEN ";
        assertKitPassesAndNotices(
                export(LoanArtifact.only("term", "rate", "owner", "home")),
                List.of(
                        check -> check.replaceFirst(isTrue + "0", isTrue + "NULL"),
                        check -> check.replaceFirst("x0 <= ([A-Z ']*36)", "x0 < $1")));
    }
}
