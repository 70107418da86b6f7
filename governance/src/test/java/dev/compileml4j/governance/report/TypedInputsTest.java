package dev.compileml4j.governance.report;

import static dev.compileml4j.governance.TypedBook.ARTIFACT;
import static dev.compileml4j.governance.TypedBook.rows;
import static dev.compileml4j.governance.TypedBook.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.data.Table;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.Drift;
import dev.compileml4j.governance.Fairness;
import dev.compileml4j.governance.GroupComparison;
import dev.compileml4j.governance.Monitor;
import dev.compileml4j.governance.Report;
import dev.compileml4j.governance.Validator;
import dev.compileml4j.governance.Waterfall;
import dev.compileml4j.testkit.TestJson;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Evidence about an artifact of encoding 2, on tables in memory. */
class TypedInputsTest {
    private static final String OTHER = "other (rare or unseen)";

    private static Report report(TableSource table) {
        return Report.builder(ARTIFACT, table)
                .outcomeColumn("bad")
                .current(table(rows()))
                .groups("job", 400)
                .build();
    }

    @Test
    void theReportShowsColumnsLabelsAndUnits() {
        Report report = report(table(rows()));
        Markup page = Markup.parse(report.toHtml());

        assertThat(page.in("effects", "text"))
                .containsSequence("\"chef\"", "+25.9", "50.0% bad of 40", OTHER, "−14.1", "5 rows")
                .containsSequence("false", "+14.1", "48.9% bad of 45", "true", "−15.9");
        assertThat(page.in("effects", "figcaption/span")).anyMatch(detail -> detail.endsWith("In %"));
        assertThat(page.in("fairness", "table[1]//tr/td[position() < 4]")).containsSequence(OTHER, "5", "380.00");
        assertThat(report.toHtml().split("</style>", 2)[1]).doesNotContain("juggler", "_code", "_value", "--");
    }

    @Test
    void aWaterfallSaysEachValueAsTheUserKnowsIt() {
        TableSource rows = table(List.of("27.2,CHEF,1,", "-9,juggler,0,", "31,chef,no,"));

        assertThat(Waterfall.ofRow(ARTIFACT, rows, 0).toSvg()).contains("27.2%", "chef", "true");
        assertThat(Waterfall.ofRow(ARTIFACT, rows, 1).toSvg()).contains(OTHER).doesNotContain("juggler");
        assertThat(Waterfall.ofRow(ARTIFACT, rows, 2).toSvg()).contains("31% (out of range)");
    }

    @Test
    void monitoringNamesBinsAndCountsValuesOutOfRange() {
        Drift drift = Monitor.builder()
                .build()
                .compare(ARTIFACT, table(rows()), table(List.of("31,chef,t,", ",x,t,", "-9,x,t,")));
        JsonNode json = TestJson.parse(drift.toJson());

        assertThat(drift.featurePsi().keySet()).containsExactly("rate", "rate_special", "job", "owner");
        assertThat(drift.toJson()).doesNotContain("_code", "_value");
        assertThat(json.at("/features/0/bins").findValuesAsText("bin")).startsWith("10%", "27.2%");
        assertThat(json.at("/features/2/bins").findValuesAsText("bin")).containsExactly("clerk", "chef", OTHER);
        assertThat(json.at("/inputs/0/out_of_range").findValuesAsText("count")).containsExactly("0", "1");
        assertThat(json.at("/inputs/1/unseen").findValuesAsText("count")).containsExactly("5", "2");
        assertThat(json.at("/inputs/1/out_of_range").isNull()).isTrue();
    }

    @Test
    void groupsMatchAsTheirInputDoesAndAreNeverCodes() {
        assertThat(Fairness.builder("owner", 400)
                        .referenceGroup("yes")
                        .build()
                        .compare(ARTIFACT, table(rows()))
                        .approvalRates())
                .containsOnlyKeys("t", "f");

        TableSource features = TableSource.of(Table.builder()
                        .numbers("rate_value", 10, 10, 25)
                        .numbers("rate_special", 0, 0, 0)
                        .numbers("job_code", 0, 1, 2)
                        .numbers("owner_code", 0, 0, 1)
                        .build())
                .withEncodedFeatures();
        GroupComparison byCode = Fairness.builder("job_code", 400).build().compare(ARTIFACT, features);
        assertThat(byCode.approvalRates()).containsOnlyKeys("clerk", OTHER, "chef");
        assertThat(byCode.groupIsModelInput()).isTrue();
    }

    @Test
    void aRecordsColumnIsNoInputForHavingAFeaturesName() {
        Table records = Table.builder()
                .numbers("rate", 10, 25)
                .text("job", "clerk", "chef")
                .booleans("owner", true, false)
                .text("job_code", "A", "B")
                .build();

        assertThat(Fairness.builder("job_code", 400)
                        .build()
                        .compare(ARTIFACT, TableSource.of(records))
                        .groupIsModelInput())
                .isFalse();
    }

    @Test
    void aReportPoolsTheRareGroupsOfAColumnThatTheModelNeverSaw() {
        // The last column serves as the group.
        List<String> byEmployer = IntStream.range(0, 40)
                .mapToObj(row -> "10,clerk,t," + (row < 2 ? "Sole trader " + row : row < 12 ? "Acme" : "Globex"))
                .toList();

        String html = Report.builder(ARTIFACT, table(byEmployer))
                .groups("bad", 400)
                .build()
                .toHtml();

        assertThat(Markup.parse(html).in("fairness", "table[1]//tr/td[position() < 3]"))
                .containsExactly("Globex", "28", "Acme", "10", OTHER, "2");
        assertThat(html).doesNotContain("Sole trader");
        assertThatThrownBy(() -> Report.builder(ARTIFACT, table(byEmployer.subList(0, 5)))
                        .groups("bad", 400)
                        .build())
                .hasMessageContaining("no group of 10 rows");
    }

    @Test
    void aBrokenFeedIsDescribedOnThePage() {
        TableSource fractions = table(
                rows().stream().map(row -> row.replaceFirst("[^,]*", "0.19")).toList());
        Report report = report(fractions);

        assertThat(report.problems()).anySatisfy(problem -> {
            assertThat(problem.code()).isEqualTo("COLUMN_SHIFTED");
            assertThat(problem.column()).hasValue("rate");
        });
        Markup page = Markup.parse(report.toHtml());
        assertThat(page.in("summary", "p"))
                .anyMatch(text -> text.contains("85 of 85 rows") && text.contains("feed looks broken"));
        assertThat(page.in("monitoring", "td")).containsSequence("rate", "0.0% → 0.0%", "0.0% → 0.0%", "100.0% → 0.0%");
    }

    @Test
    void everySectionLeavesOutTheSameRowsAndEachIsToldOnce() {
        List<String> faulty = new ArrayList<>(rows());
        faulty.add(0, "25,chef,t,oops");
        faulty.add(50, "high,chef,t,1");
        faulty.add("25,clerk,t,2");
        List<Long> rejected = new ArrayList<>();

        Report report = report(table(faulty).withRejects(row -> rejected.add(row.index())));

        assertThat(rejected).containsExactly(0L, 50L, 87L);
        assertThat(report.warnings()).containsOnlyOnce("table: rejected 3 of 88 rows");
        Markup page = Markup.parse(report.toHtml());
        Markup clean = Markup.parse(report(table(rows())).toHtml());
        assertThat(page.in("summary", "span")).contains("3 more set aside");
        for (String section : List.of("validation", "performance", "drivers", "effects", "monitoring", "fairness")) {
            assertThat(page.in(section, "*")).isNotEmpty().isEqualTo(clean.in(section, "*"));
        }
    }

    @Test
    void aThirdOutcomeAsCommonAsAClassIsNotSetAside() {
        List<String> threeWay = new ArrayList<>(rows());
        threeWay.addAll(Collections.nCopies(30, "25,chef,t,2"));
        Validator validator = Validator.builder()
                .table(table(threeWay).withRejects(row -> {}))
                .outcomeColumn("bad")
                .build();

        assertThatThrownBy(() -> validator.validate(ARTIFACT)).hasMessageContainingAll("holds \"2\"", "badValue()");
    }

    @Test
    void optionsAreNamedAsTheCallerKnowsThem() {
        Validator.Builder builder = Validator.builder().table(table(rows()));

        assertThat(builder.build().validate(ARTIFACT).check(Check.Kind.FIDELITY).summary())
                .endsWith("give model().");
        assertThat(builder.naming(option -> "<" + option.setting() + ">")
                        .build()
                        .validate(ARTIFACT)
                        .toJson())
                .contains("give <MODEL>.", "give <OUTCOME_COLUMN>.");
    }
}
