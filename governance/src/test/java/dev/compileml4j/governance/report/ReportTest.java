package dev.compileml4j.governance.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.Report;
import dev.compileml4j.governance.ReportFinding;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.stats.ranking.Ranking;
import dev.compileml4j.testkit.ConformanceCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The expected figures are worked out by hand from the table in {@link HandModel}. */
class ReportTest {
    @TempDir
    static Path folder;

    private static Report report;
    private static Markup page;

    @BeforeAll
    static void writeTheReport() throws IOException {
        report = whole(folder).build();
        page = Markup.parse(report.toHtml());
    }

    static Report.Builder whole(Path folder) throws IOException {
        return Report.builder(HandModel.artifact(), HandModel.book(folder))
                .outcomeColumn(HandModel.OUTCOME)
                .current(HandModel.laterBook(folder))
                .groups(HandModel.GROUP, 400);
    }

    @Test
    void measuresRankingAndCalibration() {
        // Of 28 × 72 pairs, the bad row scores higher in 1,578, a tie counting half.
        assertThat(page.in("performance", "figcaption/span"))
                .contains("AUC 0.783, Gini 0.565, KS 0.476")
                .anyMatch(text -> text.startsWith("Brier score 0.1750"));
        assertThat(page.in("summary", "b")).containsSequence("100", "0.565", "39.00%", "28.00%");
        assertThat(page.in("performance", "tr[2]/td"))
                .containsExactly("B", "400 to 599", "20", "20.0%", "50.00%", "10 / 20", "50.00%", "29.93% to 70.07%");
    }

    @Test
    void theRocCurveHasACornerAtEachScore() {
        assertThat(Ranking.of(new double[] {1, 2, 2, 3}, new double[] {0, 1, 0, 1}, new double[] {1, 1, 1, 1})
                        .orElseThrow()
                        .curve())
                .containsExactly(
                        new Ranking.Point(0, 0),
                        new Ranking.Point(0, 0.5),
                        new Ranking.Point(0.5, 1),
                        new Ranking.Point(1, 1));
    }

    @Test
    void showsDriversEffectsAndThePairGrid() {
        assertThat(page.in("drivers", "text")).startsWith(HandModel.DEBT, "65.0", "home", "25.0");
        // Least squares leaves 480 / rows in each cell of the pair, and so puts 78 points between owning and renting.
        assertThat(page.in("effects", "text"))
                .containsSequence(
                        "\"own\"", "−31.2", "23.3% bad of 60", '"' + HandModel.RENT + '"', "+46.8", "35.0% bad of 40");
        assertThat(page.in("effects", "circle/title")).containsExactly("14.3% bad of 70", "60.0% bad of 30");
        assertThat(page.in("pairs", "text")).startsWith("+12", "−16", "−24", "+48", "≤ 20", "> 20", HandModel.DEBT);
    }

    @Test
    void showsRowsFromLowRiskToHigh() {
        assertThat(page.in("decisions", "svg/text[@class='total'][last()]")).containsExactly("300", "500", "650");
    }

    @Test
    void putsTheShiftOnTheFeatureThatMoved() {
        // Forty rows of a hundred went from 300 to 500.
        assertThat(page.in("monitoring", "text")).containsSequence(HandModel.DEBT, "+80.00", "In all", "+80.00");
        assertThat(page.in("monitoring", "td")).containsSequence("Current", "100", "470.00", "47.00%", "44.00%");
    }

    @Test
    void comparesTheGroupsAtTheCutoff() {
        // 50 of 60 are approved in the first group, and 20 of 40 in the second.
        List<String> second = page.in("fairness", "table[1]//tr[2]/td");
        assertThat(second).startsWith(HandModel.SECOND_GROUP, "40", "450.00");
        assertThat(second.get(3)).startsWith("50.0% (");
        assertThat(second.get(4)).startsWith("0.600 (");
        assertThat(page.in("fairness", "text")).endsWith("In all", "+100.00");
        assertThat(page.in("fairness", "p")).anyMatch(text -> text.contains("not a certificate"));
    }

    @Test
    void theScorecardAddsUpToTheWorstScore() {
        // Whole points stay whole, and 390 + 165 + 47 + 48 is 650. The WoE is the log of (12 / 72) / (18 / 28).
        assertThat(page.in("scorecard", "p").get(0)).contains("base of 390,000 micro");
        assertThat(page.in("scorecard", "tbody/tr[2]/td"))
                .containsSequence("> 20", "30", "30.0%", "60.0%", "−1.350", "0.643", "165,000", "165.0")
                .containsSequence("40", "40.0%", "35.0%", "−0.325", "0.045", "47,000", "47.0")
                .endsWith("−24,000 (20)", "48,000 (10)");
    }

    @Test
    void showsEachCheckAsItEnded() {
        assertThat(page.in("validation", "span[starts-with(@class, 'status')]"))
                .map(text -> Check.Status.valueOf(text.toUpperCase(Locale.ROOT)))
                .isEqualTo(
                        report.validation().checks().stream().map(Check::status).toList())
                .contains(Check.Status.SKIPPED, Check.Status.PASSED);
    }

    @Test
    void opensWithTheFindingsMostSevereFirstEachLinkedToItsSection() {
        Section later =
                new Section("fairness", "Fairness").review("Weigh this.").mustAct("Mend <this>.");
        Section earlier =
                new Section("validation", "Validation").review("Weigh that.").notExamined("fidelity");
        Markup two = Markup.parse(HtmlDocument.of(
                Optional.empty(), "0".repeat(64), "", new Contents(List.of(later, earlier)).sections()));

        assertThat(two.texts("//section/@id")).containsExactly("findings", "validation", "fairness");
        assertThat(two.in("findings", "td[position() < 3]"))
                .containsExactly("Act", "Mend <this>.", "Review", "Weigh that.", "Review", "Weigh this.");
        assertThat(two.in("findings", "a/@href")).containsExactly("#fairness", "#validation", "#fairness");
        assertThat(two.in("findings", "p[@class='note']").get(0))
                .contains("fidelity", "change over time")
                .doesNotContain("groups");
        assertThat(page.in("findings", "td[2]"))
                .isEqualTo(
                        report.findings().stream().map(ReportFinding::sentence).toList())
                .isNotEmpty();
    }

    @Test
    void noFindingsIsNotCalledAnApproval() {
        Markup none =
                Markup.parse(HtmlDocument.of(Optional.empty(), "0".repeat(64), "", new Contents(List.of()).sections()));

        assertThat(none.in("findings", "p")).hasSize(2).first().asString().contains("not an approval");
    }

    @Test
    void namesStayTextAndNothingIsLoaded() {
        assertThat(page.texts("//script | //img | //i | //hr | //link | //comment() | //@src"))
                .isEmpty();
        assertThat(page.texts("//@href")).isNotEmpty().allMatch(link -> link.startsWith("#"));
        assertThat(page.texts("//td")).contains(HandModel.WORST_BAND, HandModel.DEBT, HandModel.SECOND_GROUP);
        assertThat(page.texts("//style").get(0)).doesNotContain("url(", "@import", "<", ">", "&", "\"");
    }

    @Test
    void isTheSameWhateverTheThreadsOrLocale() throws IOException {
        Locale usual = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        try {
            assertThat(whole(folder).threads(3).build().toHtml()).isEqualTo(report.toHtml());
        } finally {
            Locale.setDefault(usual);
        }
    }

    @Test
    void claimsNoRankingFromOneClassOrNoOutcomes() throws IOException {
        TableSource allGood = HandModel.table(folder.resolve("good.csv"), "5,own,0,a\n30,own,0,a\n30,own,,a\n");
        Report oneClass = Report.builder(HandModel.artifact(), allGood)
                .outcomeColumn(HandModel.OUTCOME)
                .build();

        assertThat(oneClass.toHtml()).doesNotContain("AUC", "NaN");
        assertThat(oneClass.warnings()).anyMatch(warning -> warning.contains("no bad outcome"));
        assertThat(Report.builder(HandModel.artifact(), allGood).build().toHtml())
                .contains("No outcomes were given")
                .doesNotContain("AUC", "Observed bad rate");
    }

    @ParameterizedTest
    @MethodSource("dev.compileml4j.testkit.ConformanceCase#all")
    void reportsOnEveryKindOfArtifact(ConformanceCase sample) throws IOException {
        Artifact artifact = Artifact.load(sample.artifact());
        TableSource rows = TableSource.of(sample.rowsCsv()).withEmptyRows(TableSource.EmptyRows.KEEP);
        Markup any = Markup.parse(
                Report.builder(artifact, rows).current(rows).build().toHtml());

        assertThat(any.texts("//header//code")).containsExactly(artifact.hash());
        assertThat(any.in("summary", "b"))
                .contains(String.format(Locale.ROOT, "%,d", sample.rows().size()));
        assertThat(any.in("effects", "h2").isEmpty()).isEqualTo(!artifact.exactAttribution());
    }

    @Test
    void refusesATableThatItCannotUse() throws IOException {
        Report.Builder empty = Report.builder(HandModel.artifact(), HandModel.table(folder.resolve("empty.csv"), ""));

        assertThatThrownBy(empty::build).isInstanceOf(TableException.class).hasMessageContaining("empty.csv");
    }
}
