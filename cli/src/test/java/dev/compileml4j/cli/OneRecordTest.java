package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One record gets one decision from a stored artifact of encoding 1, however it is spelt. */
class OneRecordTest {
    private static final Path RECORDS = Repository.fixture("faults/records");
    private static final Path LENDER = RECORDS.resolve("lender.json");

    @TempDir
    Path folder;

    private static String decisions(String artifact, String table) {
        return Run.succeeding("score", RECORDS.resolve(artifact), "--csv", RECORDS.resolve(table))
                .out();
    }

    private static JsonNode decision(Object... arguments) {
        return TestJson.parse(Run.succeeding(arguments).out());
    }

    @ParameterizedTest
    @CsvSource({
        "numbers-as-codes/onlybool.json, numbers-as-codes/b_01.csv, numbers-as-codes/b_words.csv",
        "lender.json, label-spellings/tf.csv, label-spellings/ok.csv",
        "lender.json, label-spellings/padded.csv, label-spellings/ok.csv",
        "label-spellings/my.json, label-spellings/float.csv, label-spellings/int.csv"
    })
    void anotherSpellingGivesTheCleanFilesDecisions(String artifact, String table, String clean) {
        assertThat(decisions(artifact, table)).isEqualTo(decisions(artifact, clean));
    }

    @Test
    void numbersUnderLabelsAreNeverCodes() {
        Path kind = RECORDS.resolve("numbers-as-codes");
        assertThat(Run.failing(1, "score", kind.resolve("ynu.json"), "--csv", kind.resolve("y_01.csv")))
                .contains("line 2", "\"o\"", "matches no label", "--encoded");
        JsonNode stray = decision("score", LENDER, "--csv", kind.resolve("stray.csv"), "--format", "jsonl");
        assertThat(stray.get("unseen_categories").toString()).isEqualTo("[\"home\"]");
        assertThat(stray.get("raw_micro"))
                .isEqualTo(decision("score", LENDER, "--features", "7837,0.19,-2349.99,,Zürich,False,2")
                        .get("raw_micro"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --features | 7837,0.19,-2349.99,own,Zürich,False,2
            --features | 7837,.19,-2349.99,OWN,ZÜRICH,0,2.0
            --features | 7837,0.19,-2349.99,own,Zu\u0308rich,n,02
            --record   | {"edu":2,"income":7837,"util":0.19,"balance":-2349.99,"home":"own","city":"Zürich","owner":false}
            """)
    void aTypedRecordIsTheTablesRecord(String flag, String record) {
        JsonNode clean =
                decision("score", LENDER, "--csv", RECORDS.resolve("label-spellings/ok.csv"), "--format", "jsonl");
        assertThat(Math.round(clean.get("pd").asDouble() * 1000)).isEqualTo(236);
        assertThat(decision("score", LENDER, flag, record)).isEqualTo(clean);
    }

    @ParameterizedTest
    @ValueSource(strings = {"52000,0.31,,", "52,000,0.31,1200"})
    void anEmptyOrWrongFlagIsRefused(String values) {
        Path artifact = RECORDS.resolve("flags/fl.json");
        assertThat(Run.failing(1, "score", artifact, "--features", values)).contains("3 inputs", "--encoded");
        assertThat(Run.failing(1, "score", artifact, "--features", values, "--encoded"))
                .contains("\"balance_missing\"", "must be 0 or 1");
    }

    @Test
    void everyFaultOfAJsonRecordIsNamed() {
        assertThat(Run.failing(1, "score", LENDER, "--record", "{\"income\": \"high\", \"home\": 1}"))
                .contains("\"income\": \"high\"", "\"home\": \"1\"", "no \"util\"", "no \"edu\"");
    }

    @Test
    void encodedFeaturesGiveTheirRecordsDecisions() throws IOException {
        Path stored = Repository.fixture("compatibility/v1");
        Path artifact = stored.resolve("decision.json");
        Path features = folder.resolve("features.csv");
        Run.succeeding(
                "encode", artifact, "--csv", stored.resolve("applicants.csv"), "--keep", "loan_id", "--out", features);
        assertThat(Run.succeeding("score", artifact, "--csv", features, "--encoded", "--keep", "loan_id")
                        .out())
                .isEqualTo(Files.readString(stored.resolve("decisions.csv")));
        assertThat(Run.failing(1, "score", artifact, "--csv", features)).contains("--encoded");
    }

    @Test
    void theFormulaGuardCanBeTurnedOffForKeys() throws IOException {
        List<String> clean = Files.readAllLines(RECORDS.resolve("label-spellings/ok.csv"));
        Path table = Files.write(folder.resolve("keys.csv"), List.of("key," + clean.get(0), "-Ab9," + clean.get(1)));
        assertThat(Run.succeeding("score", LENDER, "--csv", table, "--keep", "key")
                        .out())
                .endsWith(",'-Ab9\n");
        assertThat(Run.succeeding("score", LENDER, "--csv", table, "--keep", "key", "--no-formula-guard")
                        .out())
                .endsWith(",-Ab9\n");
    }
}
