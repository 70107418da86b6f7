package dev.compileml4j.scoring.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Unusual;
import dev.compileml4j.scoring.output.DecisionColumns.Column;
import dev.compileml4j.scoring.output.DecisionColumns.Medium;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The names are those that the pages on scoring, SQL and Spark give, and the values those of the JSON payload. */
class DecisionColumnsTest {
    private static final String ONE_FEATURE = "conformance/valid/one-feature/artifact.json";

    @ParameterizedTest
    @CsvSource({
        "CSV, band latent_int pd pd_ppm raw_micro",
        "SPARK, band latent_int pd pd_ppm raw_micro",
        "SQL, band band_idx latent_int latent_micro pd pd_ppm raw_micro"
    })
    void theScoreComesFirstThenReasonsThenImpacts(Medium medium, String score) throws IOException {
        Artifact artifact = Artifact.load(Repository.fixture(ONE_FEATURE));
        String reasons = " reason_neg_1_code reason_neg_1_impact reason_neg_2_code reason_neg_2_impact"
                + " reason_pos_1_code reason_pos_1_impact reason_pos_2_code reason_pos_2_impact";
        String impacts = " impact_" + artifact.featureNames().get(0);
        assertThat(names(artifact, medium, Detail.SCORE)).startsWith(score + " artifact_hash");
        assertThat(names(artifact, medium, Detail.REASONS)).startsWith(score + reasons + " artifact_hash");
        assertThat(names(artifact, medium, Detail.CONTRIBUTIONS))
                .startsWith(score + reasons + impacts + " artifact_hash");
    }

    @ParameterizedTest
    @CsvSource({
        ONE_FEATURE + ", CSV, artifact_hash",
        ONE_FEATURE + ", SQL, artifact_hash",
        ONE_FEATURE + ", SPARK, artifact_hash unseen_categories",
        "compatibility/v1/decision.json, CSV, artifact_hash",
        "compatibility/v1/decision.json, SQL, unseen_category_count artifact_hash unseen_categories",
        "compatibility/v1/decision.json, SPARK, artifact_hash unseen_categories",
        "compatibility/v2/decision.json, CSV, artifact_hash missing_inputs unseen_categories out_of_range",
        "compatibility/v2/decision.json, SQL, unseen_category_count artifact_hash missing_inputs unseen_categories out_of_range",
        "compatibility/v2/decision.json, SPARK, artifact_hash missing_inputs unseen_categories out_of_range"
    })
    void theListsDependOnWhatTheArtifactRecords(String file, Medium medium, String last) throws IOException {
        assertThat(names(Artifact.load(Repository.fixture(file)), medium, Detail.SCORE))
                .endsWith("raw_micro " + last);
    }

    @Test
    void ranksThatCouldNeverBeFilledStopAtAHundred() throws IOException {
        Artifact artifact = Artifact.load(Repository.fixture(ONE_FEATURE));
        assertThat(DecisionColumns.of(artifact, Medium.CSV, Detail.REASONS, Integer.MAX_VALUE)
                        .names())
                .contains("reason_pos_100_impact")
                .doesNotContain("reason_neg_101_code");
    }

    @Test
    void eachValueIsThatOfTheConformancePayload() throws IOException {
        ConformanceCase typical = new ConformanceCase("typical");
        Decider decider = Decider.load(typical.artifact());
        DecisionColumns columns =
                DecisionColumns.of(decider.artifact(), Medium.SQL, Detail.CONTRIBUTIONS, decider.topK());
        List<double[]> rows = typical.rows();
        List<JsonNode> payloads = typical.expected();
        for (int row = 0; row < rows.size(); row++) {
            Decision decision = decider.decide(rows.get(row));
            JsonNode payload = payloads.get(row);
            assertThat(columns.values(decision, Unusual.NONE))
                    .isEqualTo(columns.list().stream()
                            .map(column -> valueIn(payload, column))
                            .toList());
        }
    }

    @Test
    void eachListHoldsItsOwnNames() throws IOException {
        Artifact recording = Artifact.load(Repository.fixture("compatibility/v2/decision.json"));
        Decision any = Decider.load(Repository.fixture(ONE_FEATURE)).decide(new double[] {0});
        Unusual unusual = new Unusual(List.of("income"), List.of("home", "term"), List.of("rate"));
        assertThat(DecisionColumns.of(recording, Medium.SQL, Detail.SCORE, 0).values(any.score(), unusual))
                .endsWith(2L, recording.hash(), List.of("income"), List.of("home", "term"), List.of("rate"));
    }

    private static String names(Artifact artifact, Medium medium, Detail detail) {
        return String.join(" ", DecisionColumns.of(artifact, medium, detail, 2).names());
    }

    /** Null for a rank that the payload has no reason for. */
    private static Object valueIn(JsonNode payload, Column column) {
        String name = column.name();
        JsonNode value = payload.required(
                switch (column.field()) {
                    case ADVERSE_CODE, ADVERSE_IMPACT -> "reasons_negative";
                    case FAVORABLE_CODE, FAVORABLE_IMPACT -> "reasons_positive";
                    case FEATURE_IMPACT -> "contributions";
                    default -> name;
                });
        if (value.isArray()) {
            value = value.path(column.index()).path(name.endsWith("_code") ? "code" : "impact_int");
        }
        if (value.isMissingNode()) {
            return null;
        }
        return switch (column.type()) {
            case INTEGER -> value.longValue();
            case PROBABILITY -> value.doubleValue();
            default -> value.textValue();
        };
    }
}
