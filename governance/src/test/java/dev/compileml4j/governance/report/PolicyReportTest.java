package dev.compileml4j.governance.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.PlantedBook;
import dev.compileml4j.governance.PlantedPolicy;
import dev.compileml4j.governance.Report;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The figures are counted by hand from the 160 applicants of the {@link PlantedPolicy}. */
class PolicyReportTest {
    private static final Artifact ARTIFACT = PlantedPolicy.artifact();

    @TempDir
    static Path folder;

    private static TableSource book;
    private static Markup page;

    @BeforeAll
    static void writeTheReport() throws IOException {
        book = PlantedBook.table(folder, PlantedPolicy.applicants());
        page = page(Report.builder(ARTIFACT, book)
                .outcomeColumn("y")
                .exposureColumn("age")
                .current(book)
                .groups("group"));
    }

    private static Markup page(Report.Builder builder) {
        return Markup.parse(builder.build().toHtml());
    }

    @Test
    void statesThePolicyAndMarksItInTheChartsAndTheTable() {
        assertThat(page.in("cutoffs", "p[@class='lead']"))
                .containsExactly(
                        "The artifact’s policy approves a score under 200, refers one from 200 to 349 for a person"
                                + " to decide, and declines one of 350 or more. Of these rows, 18.8% are approved, 34.4% referred"
                                + " and 46.9% declined.");
        assertThat(page.in("cutoffs", "text[. = 'Refer from 200, cutoff 350']")).hasSize(3);
        // The axis runs from 56 to 412, and 85 of the 160 rows are under the cutoff.
        assertThat(page.in("cutoffs", "line[@stroke-dasharray]/@x1")).containsOnly("245.1");
        assertThat(page.in("cutoffs", "td/b"))
                .startsWith(
                        "200",
                        "30",
                        "18.8%",
                        "0.00%",
                        "100.0%",
                        "12.50%",
                        "1,200.00",
                        "150.00",
                        "0.00",
                        "refers from here");
    }

    @Test
    void listsEverySentenceWithHowOftenItIsGiven() {
        assertThat(page.in("notices", "table[1]//td"))
                .containsExactly(Stream.of(
                                "high > 0|Debt is high.|100 (76.9%)|100 (76.9%)",
                                "missing|Generated No debt was given.|0|0",
                                "high > 0|Generated late is high.|80 (61.5%)|30 (23.1%)",
                                "label “rent”|" + PlantedPolicy.MARKUP + "|65 (50.0%)|0",
                                "last resort if no reason can be given|Generated The score is short.|0|0")
                        .flatMap(Pattern.compile("\\|")::splitAsStream)
                        .toArray(String[]::new));
        assertThat(page.in("notices", "table[1]/tbody//th"))
                .containsExactly("DEBT for debt", "LATE for late", "HOME for home", "SCORE");
        assertThat(page.in("notices", "table[1]/tbody/tr[td]/preceding-sibling::tr[1]/th"))
                .hasSize(4);
        assertThat(page.in("findings", "tr[td/a = 'Notices']/td"))
                .containsExactly(
                        "Act",
                        "The notices use 1 generated sentence, which the lender must put in its own words before any is sent.",
                        "Notices");
        assertThat(page.in("notices", "p[@class='warning']"))
                .singleElement()
                .asString()
                .contains("1 generated sentence.");
        assertThat(page.in("notices", "table[2]//td")).startsWith("DEBT", "debt", "debt", "100,000", "+50.00");
    }

    @Test
    void anExampleShowsItsActionAndItsNotice() {
        assertThat(page.in("decisions", "div[@class='outcome']/b")).containsExactly("Approved", "Declined", "Declined");
        assertThat(page.in("decisions", "div[@class='outcome']//td"))
                .endsWith(
                        "DEBT",
                        "Debt is high.",
                        "200",
                        "LATE",
                        "late is high.",
                        "130",
                        "HOME",
                        PlantedPolicy.MARKUP,
                        "40");
    }

    @Test
    void monitoringAndFairnessFollowThePolicy() {
        assertThat(page.in("monitoring", "table[2]//tr[2]/td"))
                .map(cell -> cell.replaceFirst(" .*", ""))
                .startsWith("Current", "18.8%", "34.4%", "46.9%");
        assertThat(page.in("fairness", "table[1]//tr[2]/td")).containsSequence("31.3%", "56.3%");
        assertThat(page.in("fairness", "table[3]//td")).endsWith("DEBT 85.7% · LATE 57.1% · HOME 50.0%");
    }

    @Test
    void aCutoffNeedsNoGroupsAndOverridesThePolicyButForItsNotices() {
        Markup stated = page(Report.builder(ARTIFACT, book).cutoff(300));

        assertThat(stated.in("cutoffs", "p[@class='lead']").get(0)).contains("under 300", "37.5% are approved");
        assertThat(stated.in("cutoffs", "p[@class='warning']").get(0)).contains("policy approves a score under 200");
        assertThat(stated.in("notices", "td")).isEqualTo(page.in("notices", "td"));
        assertThat(stated.in("fairness", "h3")).containsExactly("The age-62 rule");
        assertThat(page(Report.builder(PlantedBook.artifact(), book)).texts("//section/@id"))
                .contains("cutoffs")
                .doesNotContain("notices");
    }

    @Test
    void theOneProhibitedColumnIsComparedIfItCanBe() {
        assertThat(page(Report.builder(prohibiting("group"), book)).in("fairness", "td"))
                .contains("a", "b");
        assertThat(Report.builder(prohibiting("sex"), book).build().warnings())
                .anyMatch(warning -> warning.contains("lacks the prohibited column \"sex\""));
        assertThat(Report.builder(prohibiting("age"), book).build().warnings())
                .anyMatch(warning -> warning.contains("has only \"40\"") && warning.endsWith("No groups are compared"));
        assertThatThrownBy(Report.builder(ARTIFACT, book).groups("age")::build).hasMessageContaining("has only \"40\"");
    }

    private static Artifact prohibiting(String column) {
        return PlantedPolicy.with(
                ARTIFACT, "metadata", "{\"recipe\": {\"style\": \"accurate\", \"prohibited\": [\"" + column + "\"]}}");
    }
}
