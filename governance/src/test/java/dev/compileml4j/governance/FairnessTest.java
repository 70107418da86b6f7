package dev.compileml4j.governance;

import static dev.compileml4j.governance.PlantedBook.HEADER;
import static dev.compileml4j.governance.PlantedBook.draw;
import static dev.compileml4j.governance.PlantedBook.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.PlantedBook.Applicant;
import dev.compileml4j.governance.fairness.Group;
import dev.compileml4j.governance.measure.ScoreGap;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.stats.inference.Proportion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FairnessTest {
    private static final Artifact ARTIFACT = PlantedBook.artifact();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {1_000, 200_000})
    void findsAPlantedDisparityAndItsCause(int rows) throws IOException {
        List<Applicant> first = draw(rows * 4 / 10, "first", 0, 1, 1);
        List<Applicant> alike = draw(rows * 3 / 10, "alike", 0, 1, 2);
        List<Applicant> indebted = draw(rows * 3 / 10, "indebted", 1, 0.5, 3);
        List<Applicant> all = new ArrayList<>(indebted);
        all.addAll(first);
        all.addAll(alike);
        ComparisonResult result = (ComparisonResult) Fairness.builder("group", 300)
                .outcomeColumn("y")
                .referenceGroup("FIRST")
                .nearPoints(50)
                .build()
                .compare(ARTIFACT, table(folder, all));
        assertThat(result.disparity().groups()).extracting(Group::name).containsExactly("first", "alike", "indebted");
        assertThat(result.warnings()).isEmpty();
        assertThat(result.adverseImpactRatios()).containsOnlyKeys("alike", "indebted");
        assertThat(result.disparity()
                        .groups()
                        .get(1)
                        .impactRatio()
                        .orElseThrow()
                        .value())
                .isCloseTo(1, within(8 / Math.sqrt(rows)));

        Group group = result.disparity().groups().get(2);
        Estimate ratio = result.adverseImpactRatios().get("indebted");
        assertThat(ratio.upper()).isLessThan(0.8);
        // Approval takes debt of at most 0, which 15.87% of this group have and half of the first.
        assertThat(ratio.value()).isCloseTo(0.1587 / 0.5, within(5 / Math.sqrt(rows)));
        assertThat(group.approved()).isEqualTo(share(indebted, row -> true, row -> row.points() < 300));
        assertThat(result.approvalRates().get("indebted").value())
                .isEqualTo(group.approved().count() / (double) indebted.size());
        assertThat(group.justApproved()).isEqualTo(share(indebted, row -> true, row -> row.points() == 250));
        assertThat(group.justDeclined()).isEqualTo(share(indebted, row -> true, row -> row.points() == 300));

        ScoreGap gap = group.scoreGap().orElseThrow();
        assertThat(gap.features().get(0).feature()).isEqualTo("debt");
        assertThat(result.featureGapPoints().get("indebted").get("debt"))
                .isCloseTo(meanDebtPoints(indebted) - meanDebtPoints(first), within(1e-9));
        assertThat(gap.residual().microNumerator()).isZero();

        Predicate<Applicant> declined = row -> row.points() >= 300;
        Proportion everyone = share(indebted, declined, row -> true);
        Proportion nobody = share(indebted, declined, row -> false);
        assertThat(group.reasons())
                .containsExactly(
                        new Group.Reason("debt", "debt", "NEGATIVE_debt", everyone, everyone),
                        new Group.Reason(
                                "home", "home", "NEGATIVE_home", share(indebted, declined, Applicant::rents), nobody),
                        new Group.Reason(
                                "late",
                                "late",
                                "NEGATIVE_late",
                                share(indebted, declined, row -> row.late() > 0),
                                nobody));

        Group.ErrorRates outcomes = group.outcomes().orElseThrow();
        assertThat(outcomes.goodsDeclined()).isEqualTo(share(indebted, row -> !row.bad(), declined));
        assertThat(outcomes.badsApproved()).isEqualTo(share(indebted, Applicant::bad, declined.negate()));
        assertThat(outcomes.badAmongApproved()).isEqualTo(share(indebted, declined.negate(), Applicant::bad));
        assertThat(outcomes.calibration().observed().upper())
                .isLessThan(outcomes.calibration().predicted());
    }

    @Test
    void theDefaultReferenceIsTheMostApprovedGroupOfSomeSize() throws IOException {
        List<Applicant> all = new ArrayList<>(draw(500, "large", 1, 1, 1));
        all.addAll(draw(100, "favoured", -1, 1, 2));
        all.addAll(draw(5, "tiny", -9, 1, 3));
        all.addAll(draw(100, "", -9, 1, 4));
        ComparisonResult result =
                (ComparisonResult) Fairness.builder("group", 300).build().compare(ARTIFACT, table(folder, all));
        assertThat(result.referenceGroup()).isEqualTo("favoured");
        assertThat(result.disparity().groups())
                .extracting(Group::name)
                .containsExactly("large", "(empty)", "favoured", "tiny");
        assertThat(result.warnings()).singleElement().asString().contains("\"tiny\"");
    }

    @Test
    void spellingsOfOneGroupAreCountedTogether() throws IOException {
        ComparisonResult result = (ComparisonResult)
                Fairness.builder("group", 300).build().compare(ARTIFACT, groups("2.0", "2", "eu", "EU", "NA"));
        assertThat(result.disparity().groups()).extracting(Group::name).containsExactly("2", "eu", "NA");
    }

    @Test
    void warnsOfAModelInputAndOfACutoffThatDividesNobody() throws IOException {
        ComparisonResult result = (ComparisonResult)
                Fairness.builder("HOME", 0).build().compare(ARTIFACT, table(folder, draw(200, "a", 0, 1, 1)));
        assertThat(result.groupIsModelInput()).isTrue();
        assertThat(result.disparity().groups())
                .allSatisfy(group -> assertThat(group.impactRatio()).isEmpty());
        assertThat(result.toJson()).contains("is a model input", "declines every row", "not a certificate");
    }

    @Test
    void refusesColumnsThatAreNotGroups() {
        Fairness fairness = Fairness.builder("group", 300).referenceGroup("c").build();
        String[] many = IntStream.range(0, 101).mapToObj(Integer::toString).toArray(String[]::new);
        assertThatThrownBy(() -> fairness.compare(ARTIFACT, groups("a", "A"))).hasMessageContaining("has only \"a\"");
        assertThatThrownBy(() -> fairness.compare(ARTIFACT, groups(many))).hasMessageContaining("more than 100");
        assertThatThrownBy(() -> fairness.compare(ARTIFACT, groups("a", "b")))
                .hasMessageContaining("never holds \"c\"");
    }

    private TableSource groups(String... names) throws IOException {
        return table(
                folder,
                HEADER,
                List.of(names).stream().map(name -> "0,0,own,30," + name + ",0").toArray(String[]::new));
    }

    private static Proportion share(List<Applicant> rows, Predicate<Applicant> among, Predicate<Applicant> counted) {
        return new Proportion(
                rows.stream().filter(among.and(counted)).count(),
                rows.stream().filter(among).count());
    }

    private static double meanDebtPoints(List<Applicant> rows) {
        return rows.stream().mapToInt(Applicant::debtPoints).average().orElseThrow();
    }
}
