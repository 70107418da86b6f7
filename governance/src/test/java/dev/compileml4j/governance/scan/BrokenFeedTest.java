package dev.compileml4j.governance.scan;

import static dev.compileml4j.governance.TypedBook.ARTIFACT;
import static dev.compileml4j.governance.TypedBook.rows;
import static dev.compileml4j.governance.TypedBook.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.compileml4j.governance.BrokenColumn;
import dev.compileml4j.governance.BrokenColumn.Symptom;
import dev.compileml4j.governance.Report;
import dev.compileml4j.scoring.scan.FeedCounts.Example;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How evidence describes a broken feed. */
class BrokenFeedTest {
    private static Report reportWithCurrent(IntFunction<String> row) {
        return Report.builder(ARTIFACT, table(rows()))
                .current(table(IntStream.range(0, 100).mapToObj(row).toList()).withName("june"))
                .build();
    }

    @Test
    void aSoundFeedHasNoNotice() {
        Report report = reportWithCurrent(row -> rows().get(row % 85));

        assertThat(report.brokenFeed()).isEmpty();
        assertThat(report.toHtml()).doesNotContain("looks broken");
    }

    @Test
    void oneGapAmongManyRowsDoesNotReadAsNone() {
        List<String> later = IntStream.range(0, 2000)
                .mapToObj(row -> (row == 0 ? "" : "10") + ",clerk,t,")
                .toList();

        assertThat(Report.builder(ARTIFACT, table(rows()))
                        .current(table(later))
                        .build()
                        .toHtml())
                .contains("0.0% → under 0.1%");
    }

    @Test
    void everyBrokenColumnComesWithItsSharesAndExamples() {
        Report report =
                reportWithCurrent(row -> (row % 2 == 0 ? "0.19" : "0.25") + ",clerk," + (row < 10 ? "t," : ","));

        assertThat(report.brokenFeed())
                .extracting(
                        BrokenColumn::table,
                        BrokenColumn::column,
                        BrokenColumn::symptom,
                        BrokenColumn::count,
                        BrokenColumn::trainingShare,
                        BrokenColumn::examples)
                .containsExactly(
                        tuple(
                                "june",
                                "rate",
                                Symptom.OUT_OF_RANGE,
                                100L,
                                OptionalDouble.of(0),
                                List.of("0.19", "0.25")),
                        tuple("june", "rate", Symptom.FRACTION, 100L, OptionalDouble.empty(), List.of("0.19", "0.25")),
                        tuple("june", "owner", Symptom.MISSING, 90L, OptionalDouble.of(0), List.of()));
        assertThat(report.toHtml())
                .containsSubsequence("The feed looks broken", "june", "owner", "90 of 100", "90.0%", "class=\"tiles\"");
    }

    @Test
    void onlyCommonLabelsAreExamples() {
        Report report = reportWithCurrent(row -> "10," + (row < 9 ? "juggler" : row < 19 ? "CLK" : "CHF") + ",t,");

        assertThat(report.brokenFeed())
                .singleElement()
                .extracting(BrokenColumn::examples)
                .isEqualTo(List.of("CHF", "CLK"));
        assertThat(report.toHtml() + report.warnings()).doesNotContain("juggler");
    }

    @Test
    void aFeedOfRareLabelsIsDescribedWithoutThem() {
        Report report = reportWithCurrent(row -> "10,juggler " + row + ",t,");

        assertThat(report.brokenFeed())
                .singleElement()
                .extracting(BrokenColumn::share)
                .isEqualTo(1.0);
        assertThat(report.toHtml() + report.warnings())
                .contains("Too rare to name")
                .doesNotContain("juggler");
    }

    @Test
    void aCommonLabelIsFoundAmongMoreRareOnesThanAreHeld() {
        PooledLabels.CommonLabels labels = new PooledLabels.CommonLabels();
        IntStream.range(0, 20_000)
                .forEach(row -> labels.add(row > 5000 && row % 50 == 0 ? "common" : "rare " + row / 9, row));

        assertThat(labels.examples()).extracting(Example::cell).containsExactly("common");
    }
}
