package dev.compileml4j.governance;

import static dev.compileml4j.governance.PlantedBook.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.data.RejectedRow;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.PlantedBook.Applicant;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the {@link PlantedBook} a row's score is also its PD in thousandths. */
class CutoffsTest {
    private static final Artifact ARTIFACT = PlantedBook.artifact();
    private static final String HEADER = "debt,late,home,age,y,w,amount";

    @TempDir
    Path folder;

    private record Loan(Applicant applicant, boolean known, double weight, double exposure) {}

    /** Scores of 100, 100, 200, 300 and 500. The weights add up to 10, and those of the bad rows to 4. */
    private TableSource fiveLoans() throws IOException {
        return table(
                folder,
                HEADER,
                "0,0,own,40,0,3,100",
                "0,0,own,40,,1,200",
                "0,1,own,40,1,1,400",
                "1,0,own,40,0,2,50",
                "1,1,own,40,1,3,1000");
    }

    private static Cutoffs.Builder whole() {
        return Cutoffs.builder().outcomeColumn("y").weightColumn("w").exposureColumn("amount");
    }

    @Test
    void fiveLoansWorkedByHand() throws IOException {
        CutoffTable cutoffs = whole().lossGivenDefault(0.5).build().measure(PlantedPolicy.artifact(), fiveLoans());

        assertThat(cutoffs.toCsv()).isEqualTo("""
                cutoff,approved_rows,approval_rate,bad_rate,bads_caught,mean_pd,approved_exposure,expected_loss,observed_loss,band,policy
                100,0,0,,1,,0,0,0,,
                200,2,0.4,0,1,0.1,500,25,0,B,refer
                300,3,0.5,0.25,0.75,0.12,900,65,200,C,
                350,4,0.7,0.16666666666666666,0.75,0.17142857142857143,1000,80,200,,decline
                500,4,0.7,0.16666666666666666,0.75,0.17142857142857143,1000,80,200,D,
                501,5,1,0.4444444444444444,0,0.27,4000,830,1700,,
                """);
        assertThat(cutoffs.byScore()).extracting(CutoffFigures::cutoff).containsExactly(100L, 200L, 300L, 500L, 501L);
        assertThat(cutoffs.byBand()).extracting(at -> at.band().orElseThrow()).containsExactly("B", "C", "D");
        assertThat(cutoffs.underPolicy().orElseThrow().approvalRate()).isEqualTo(0.4);
        JsonNode json = TestJson.parse(cutoffs.toJson());
        assertThat(json.at("/scores/0/bad_rate").isNull()).isTrue();
        assertThat(json.at("/policy/cutoff/expected_loss").asDouble()).isEqualTo(80);
        assertThat(cutoffs.toText())
                .containsPattern("200 +2 +40.0% .* band B starts  <- the policy refers from here")
                .containsPattern("350 +4 +70.0% +16.67% +75.0% +17.14% .* the policy declines from here")
                .contains("weighted by \"w\"", "1 of the 5 rows have no outcome", "loss given default of 0.5");
    }

    @Test
    void everyFigureAgreesWithAFilterOfTheRowsOnAnyThreads() throws IOException {
        Random random = new Random(1);
        List<Loan> loans = PlantedBook.draw(5000, "a", 0, 1, 2).stream()
                .map(row -> new Loan(row, random.nextInt(5) > 0, random.nextInt(9) * 0.37, random.nextDouble() * 1e4))
                .toList();
        TableSource source = table(
                folder,
                PlantedBook.HEADER + ",w,amount",
                loans.stream()
                        .map(loan -> loan.applicant.line().replaceFirst("[01]$", loan.known ? "$0" : "") + ","
                                + loan.weight + "," + loan.exposure)
                        .toArray(String[]::new));

        CutoffTable cutoffs = whole().threads(1).build().measure(ARTIFACT, source);

        assertThat(cutoffs.toJson())
                .isEqualTo(whole().threads(4).build().measure(ARTIFACT, source).toJson());
        assertThat(cutoffs.byScore()).hasSize(9);
        ToDoubleFunction<Loan> bad = loan -> loan.known && loan.applicant.bad() ? 1 : 0;
        ToDoubleFunction<Loan> pd = loan -> loan.applicant.points() / 1000.0;
        for (CutoffFigures at : cutoffs.byScore().subList(1, 9)) {
            List<Loan> approved = loans.stream()
                    .filter(loan -> loan.applicant.points() < at.cutoff())
                    .toList();
            assertThat(at.approvedRows()).isEqualTo(approved.size());
            assertThat(new double[] {
                        at.approvalRate(),
                        at.badRate().orElseThrow(),
                        at.badsCaught().orElseThrow(),
                        at.meanPd().orElseThrow(),
                        at.approvedExposure().orElseThrow() / 1e6,
                        at.expectedLoss().orElseThrow() / 1e6,
                        at.observedLoss().orElseThrow() / 1e6
                    })
                    .containsExactly(
                            new double[] {
                                sum(approved, loan -> 1) / sum(loans, loan -> 1),
                                sum(approved, bad) / sum(approved, loan -> loan.known ? 1 : 0),
                                1 - sum(approved, bad) / sum(loans, bad),
                                sum(approved, pd) / sum(approved, loan -> 1),
                                sum(approved, Loan::exposure) / 1e6,
                                sum(approved, loan -> loan.exposure * pd.applyAsDouble(loan)) / 1e6,
                                sum(approved, loan -> loan.exposure * bad.applyAsDouble(loan)) / 1e6
                            },
                            within(1e-11));
        }
    }

    private static double sum(List<Loan> loans, ToDoubleFunction<Loan> value) {
        return loans.stream()
                .mapToDouble(loan -> loan.weight * value.applyAsDouble(loan))
                .sum();
    }

    @Test
    void withNoOptionsItGivesApprovalsAndTheMeanPd() throws IOException {
        assertThat(Cutoffs.builder().build().measure(ARTIFACT, fiveLoans()).toCsv())
                .startsWith("cutoff,approved_rows,approval_rate,mean_pd,band,policy\n100,0,0,,,\n200,2,0.4,0.1,B,\n");
    }

    @Test
    void aCutoffInPointsIsTheLowestThatIsNotDeclined() throws IOException {
        Artifact inPoints = PlantedPolicy.with(ARTIFACT, "points", """
                {"compileml4j_points": 1, "offset": 900, "base": 600, "odds": 50.0, "pdo": 20.0, "pd_on_scale": false}""");

        // Band B starts at a score of 200, which is 700 points.
        assertThat(Cutoffs.builder()
                        .build()
                        .measure(inPoints, fiveLoans())
                        .byBand()
                        .get(0)
                        .cutoffPoints())
                .hasValue(701);
    }

    @Test
    void theRecordedWeightsAreTheDefaultAndTheOutputSaysSo() throws IOException {
        Artifact weighted = PlantedPolicy.with(ARTIFACT, "metadata", "{\"options\": {\"weight_column\": \"w\"}}");
        Cutoffs plain = Cutoffs.builder().build();

        CutoffTable found = plain.measure(weighted, fiveLoans());
        assertThat(found.byBand().get(1).approvalRate()).isEqualTo(0.5);
        assertThat(found.notes())
                .containsExactly("Rows are weighted by \"w\", the weight column that the artifact records.");

        CutoffTable absent = plain.measure(weighted, table(folder, PlantedPolicy.applicants()));
        assertThat(absent.weightColumn()).isEmpty();
        assertThat(absent.warnings()).singleElement().asString().contains("each row counts once", "weightColumn");

        assertThat(Cutoffs.builder()
                        .weightColumn("amount")
                        .build()
                        .measure(weighted, fiveLoans())
                        .weightColumn())
                .contains("amount");
        assertThatThrownBy(() -> plain.measure(weighted, table(folder, HEADER, "0,0,own,40,0,,1")))
                .hasMessageContainingAll("line 2", "is not a weight", "fitted with its weights");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-1,5 | is not a weight",
                ",5 | is not a weight",
                "1,-5 | is not an exposure",
                "1, | is not an exposure",
                "1,inf | is not an exposure",
                "1,much | is not a number",
                "1,5% | has the unit"
            })
    void aBadWeightOrExposureIsRefusedOrSetAside(String cells, String cause) throws IOException {
        TableSource source = table(folder, HEADER, "0,0,own,40,0,1,7", "0,0,own,40,1,1,7", "0,0,own,40,0," + cells);
        Cutoffs cutoffs = whole().build();

        assertThatThrownBy(() -> cutoffs.measure(ARTIFACT, source))
                .isInstanceOf(TableException.class)
                .hasMessageContainingAll("line 4", cause);
        List<RejectedRow> rejected = new ArrayList<>();
        assertThat(cutoffs.measure(ARTIFACT, source.withRejects(rejected::add))
                        .byScore()
                        .get(1)
                        .approvedExposure())
                .hasValue(14);
        assertThat(rejected).hasSize(1);
    }

    @Test
    void exposuresMayBeMoneyInOneCurrency() throws IOException {
        String[] rows = {"0,0,own,40,0,1,5", "0,0,own,40,1,1,\"$1,200.50\"", "0,0,own,40,0,1,$3"};
        Cutoffs cutoffs = whole().build();

        assertThat(cutoffs.measure(ARTIFACT, table(folder, HEADER, rows))
                        .byScore()
                        .get(1)
                        .approvedExposure())
                .hasValue(1208.5);
        rows[2] = "0,0,own,40,0,1,€3";
        assertThatThrownBy(() -> cutoffs.measure(ARTIFACT, table(folder, HEADER, rows)))
                .isInstanceOf(TableException.class)
                .hasMessageContainingAll("line 4", "€", "$");
    }

    @Test
    void aVeryLargeScaleIsMeasuredInStepsButExactlyAtABandEdge() throws IOException {
        Artifact fine = PlantedPolicy.with(PlantedPolicy.with(ARTIFACT, "scale", "1000000"), "bands", """
                {"edges_int": [0, 200001, 1000000], "labels": ["A", "B"], "boundary": "left_closed_right_open"}""");

        CutoffTable cutoffs = Cutoffs.builder().build().measure(fine, fiveLoans());

        assertThat(cutoffs.byScore()).extracting(CutoffFigures::cutoff).endsWith(500_000L, 500_100L);
        assertThat(cutoffs.byBand().get(0).approvedRows()).isEqualTo(3);
        assertThat(cutoffs.notes()).anyMatch(note -> note.contains("steps of 100."));
    }

    @Test
    void refusesWhatItCannotMeasure() {
        assertThatThrownBy(() -> whole().lossGivenDefault(45)).hasMessageContaining("45% is 0.45");
        assertThatThrownBy(Cutoffs.builder().lossGivenDefault(0.4)::build).hasMessageContaining("needs exposureColumn");
        assertThatThrownBy(() -> whole().build().measure(ARTIFACT, table(folder, HEADER, "0,0,own,40,0,0,1")))
                .hasMessageContaining("every weight in \"w\" is 0");
        assertThatThrownBy(() -> whole().build().measure(ARTIFACT, table(folder, HEADER)))
                .hasMessageContaining("has no rows");
    }
}
