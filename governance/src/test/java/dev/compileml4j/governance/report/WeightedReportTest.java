package dev.compileml4j.governance.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.PlantedPolicy;
import dev.compileml4j.governance.Report;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A row of weight 3 must give the figures of three such rows, and the unit of the weights must not matter. */
class WeightedReportTest {
    /** Every figure of these sections that is neither a count of rows nor an interval. */
    private static final List<List<String>> ESTIMATES = List.of(
            List.of("performance", "figure[1]//span | //section[@id='performance']//figure[1]//path/@d"),
            List.of("performance", "tbody/tr/td[position() = 4 or position() = 5 or position() = 7]"),
            List.of("performance", "rect/@height"),
            List.of("drivers", "text"),
            List.of("effects", "svg[circle]/*/@*"),
            List.of("effects", "text[starts-with(., '+')]"),
            List.of("pairs", "text"),
            List.of("scorecard", "div[@class='flow']//td[position() > 2]"),
            List.of("decisions", "svg/text[@class='total']"));

    @TempDir
    Path folder;

    @Test
    void wholeWeightsAreRepeatedRowsAndTheirUnitIsImmaterial() throws IOException {
        Markup repeated = page(book("repeated", (row, weight) -> (row + ",1\n").repeat(weight)));
        Markup weighted = page(book("weighted", (row, weight) -> row + "," + weight + "\n"));
        Markup scaled = page(book("scaled", (row, weight) -> row + "," + weight / 64.0 + "\n"));
        Markup ignored = page(book("ignored", (row, weight) -> row + ",1\n"));

        for (List<String> place : ESTIMATES) {
            assertThat(weighted.in(place.get(0), place.get(1)))
                    .as("%s", place)
                    .isEqualTo(repeated.in(place.get(0), place.get(1)))
                    .isEqualTo(scaled.in(place.get(0), place.get(1)))
                    .isNotEqualTo(ignored.in(place.get(0), place.get(1)));
        }
        assertThat(noticeShares(weighted)).isEqualTo(noticeShares(repeated)).isNotEqualTo(noticeShares(ignored));
        assertThat(weighted.texts("//header/p").get(0)).endsWith("weighted by “w”");
    }

    @Test
    void aHeavyRowIsStillOnePersonWhoseOutcomeIsWithheld() throws IOException {
        String owners = "0,0,own,40,0,1\n".repeat(200) + "0,0,own,40,1,1\n".repeat(50);
        String renters = "0,0,rent,40,1,%d\n0,0,rent,40,0,%d\n";
        Markup heavy = page(table("heavy", owners + renters.replace("%d", "20").repeat(3)));
        Markup many = page(table("many", owners + renters.replace("%d", "1").repeat(60)));
        String badRate = "tr[contains(td[1], 'rent')]/td[4]";

        assertThat(heavy.in("scorecard", badRate)).containsExactly("withheld");
        assertThat(many.in("scorecard", badRate)).containsExactly("50.0%");
    }

    private static List<String> noticeShares(Markup page) {
        return page.in("notices", "table[1]//td[@class='n']").stream()
                .map(cell -> cell.replaceFirst("^[\\d,]+", ""))
                .toList();
    }

    /** Good rows and safe ones weigh more, and every tenth row weighs nothing. */
    private TableSource book(String name, BiFunction<String, Integer, String> written) throws IOException {
        Random random = new Random(1);
        StringBuilder rows = new StringBuilder();
        for (int row = 0; row < 400; row++) {
            int debt = random.nextInt(2);
            int late = random.nextInt(2);
            int bad = random.nextDouble() < 0.25 + 0.25 * debt + 0.2 * late ? 1 : 0;
            int weight = row % 10 == 0 ? 0 : (2 - bad) * (debt + late == 0 ? 12 : 1 + late);
            rows.append(written.apply(
                    debt + "," + late + "," + (random.nextBoolean() ? "own" : "rent") + ",40," + bad, weight));
        }
        return table(name, rows.toString());
    }

    private TableSource table(String name, String rows) throws IOException {
        return TableSource.of(Files.writeString(folder.resolve(name + ".csv"), "debt,late,home,age,y,w\n" + rows));
    }

    private static Markup page(TableSource table) {
        Artifact artifact = PlantedPolicy.artifact();
        return Markup.parse(Report.builder(artifact, table)
                .outcomeColumn("y")
                .weightColumn("w")
                .build()
                .toHtml());
    }
}
