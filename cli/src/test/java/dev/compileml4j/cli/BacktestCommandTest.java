package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BacktestCommandTest {
    @TempDir
    Path folder;

    @Test
    void theArtifactsRecordOfItsGradesIsTheDefaultAtDevelopment() throws IOException {
        Path book = Files.writeString(folder.resolve("book.csv"), BureauBook.csv(1500, 1));
        Path artifact = folder.resolve("model.json");
        Run.succeeding(
                "compile",
                "--csv",
                book,
                "--y-col",
                "bad",
                "--only",
                "late_90,age,savings",
                "--weight-col",
                "weight",
                "--out",
                artifact);
        JsonNode found = TestJson.parse(Run.succeeding(
                        "backtest", artifact, "--csv", book, "--y-col", "bad", "--later", book, "--id-col", "loan_id")
                .out());

        assertThat(found.get("weight_column").asText()).isEqualTo("weight");
        assertThat(found.at("/concentration/development_cv").asDouble())
                .isCloseTo(found.at("/concentration/cv").asDouble(), within(0.0005));
        assertThat(found.at("/auc/current").asDouble()
                        - found.at("/auc/development").asDouble())
                .as("out of fold is a little lower")
                .isBetween(0.0, 0.03);
        assertThat(found.at("/migration/upper_bandwidth").isNull())
                .as("nobody moved")
                .isTrue();
        assertThat(Run.succeeding("backtest", artifact, "--csv", book, "--format", "text")
                        .out())
                .contains("need outcomes: give --y-col");
        assertThat(Run.failing(2, "backtest", artifact, "--csv", book, "--later", book))
                .contains("--id-col");
    }
}
