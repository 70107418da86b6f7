package dev.compileml4j.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.testkit.RandomArtifact;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AgeRuleTest {
    /** XGBoost's "under 62" is the float just below it. */
    private static final double[] CUTS = {17, 30, 61, 61.5, Math.nextDown(62f), 62, 70};

    private static final List<Double> WHOLE = List.of(18.0, 30.0, 31.0, 61.0, 62.0, 63.0, 70.0, 71.0, 120.0);
    private static final List<Double> FRACTIONS = List.of(61.25, 61.5, 61.75, Math.nextDown(62.0), 62.5);

    @Test
    void agreesWithEveryRecordUnderTheLiteralRuntime() {
        Map<AgeRule.Verdict, Integer> seen = new EnumMap<>(AgeRule.Verdict.class);
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed * 7919L);
            DrawnModel model = DrawnModel.of(random, List.of("age", "x", "c"), CUTS, 1 + random.nextInt(4), true)
                    .edited(
                            CUTS[2 + random.nextInt(4)],
                            1 + random.nextInt(4) * 300_000L,
                            0,
                            random.nextInt(3) * -400_000L);
            double whole = worstRise(model, WHOLE);
            double any = worstRise(
                    model, Stream.concat(WHOLE.stream(), FRACTIONS.stream()).toList());
            AgeRule.Verdict expected = whole > 0
                    ? AgeRule.Verdict.REFUTED
                    : any > 0 ? AgeRule.Verdict.HOLDS_FOR_WHOLE_YEARS : AgeRule.Verdict.HOLDS;

            AgeRule rule = AgeRule.check(model.artifact, "age");

            assertThat(rule.verdict()).as("seed %d", seed).isEqualTo(expected);
            assertThat(rule.counterexample().isPresent()).isEqualTo(any > 0);
            seen.merge(expected, 1, Integer::sum);
            rule.counterexample().ifPresent(pair -> {
                Row younger = Row.fromJson(pair.younger().recordJson());
                Row older = Row.fromJson(pair.older().recordJson());
                assertThat(Double.valueOf(younger.text("age").orElseThrow()))
                        .isGreaterThanOrEqualTo(18)
                        .isLessThan(62);
                assertThat(Double.valueOf(older.text("age").orElseThrow())).isBetween(62.0, 120.0);
                assertThat(List.of(older.text("x"), older.text("c")))
                        .isEqualTo(List.of(younger.text("x"), younger.text("c")));
                assertThat(logOdds(model, older) - logOdds(model, younger))
                        .isCloseTo(whole > 0 ? whole : any, within(1e-9));
            });
        }
        assertThat(seen.values()).hasSize(3).allMatch(models -> models >= 3);
    }

    private static double logOdds(DrawnModel model, Row record) {
        return model.figures(column -> record.text(column).orElse("")).orElseThrow()[1];
    }

    private static double worstRise(DrawnModel model, List<Double> ages) {
        double worst = 0;
        for (String x : List.of("", "-9", "0", "20", "50", "61.25", "61.75", "62", "65", "80")) {
            for (String c : List.of("", "a", "b", "c", "d", "new")) {
                double bestYounger = Double.POSITIVE_INFINITY;
                double worstOlder = Double.NEGATIVE_INFINITY;
                for (double age : ages) {
                    Optional<double[]> figures = model.figures(Map.of("age", String.valueOf(age), "x", x, "c", c)::get);
                    if (figures.isPresent() && age < 62) {
                        bestYounger = Math.min(bestYounger, figures.get()[1]);
                    } else if (figures.isPresent()) {
                        worstOlder = Math.max(worstOlder, figures.get()[1]);
                    }
                }
                worst = Math.max(worst, worstOlder - bestYounger);
            }
        }
        return worst;
    }

    /** One column, on which the score is the same everywhere. */
    private static DrawnModel flat(String column) {
        return DrawnModel.of(new Random(1), List.of(column), new double[] {40}, 0, false);
    }

    @Test
    void sixtyTwoItselfIsProtected() {
        assertThat(AgeRule.check(flat("age").edited(61, 5000, 0, 0).artifact, "AGE")
                        .verdict())
                .isEqualTo(AgeRule.Verdict.HOLDS);
        AgeRule late = AgeRule.check(flat("age").edited(62, 5000, 0, 0).edited(30, 0, 1000, 0).artifact, "age");
        assertThat(late.summary()).contains("refuted", "at 62", "1 points riskier than at 18");
        assertThat(late.toText()).contains("\n{\"age\":18}\n{\"age\":62}\n");
    }

    @Test
    void agesThatNoApplicantCanHaveAreLeftOut() {
        Artifact artifact = flat("age").edited(20, -5000, 0, 0).edited(120, 0, 9000, 0).artifact;
        assertThat(AgeRule.check(artifact, "age").verdict()).isEqualTo(AgeRule.Verdict.REFUTED);
        AgeRule adults = AgeRule.check(artifact, "age", 21);
        assertThat(adults.verdict()).isEqualTo(AgeRule.Verdict.HOLDS);
        assertThat(adults.toText()).contains("≤ 20; > 120");
        assertThatThrownBy(() -> AgeRule.check(artifact, "age", 62)).hasMessageContaining("from 0 to 61");
    }

    @Test
    void whatCannotBeProvedNeverHolds() {
        Artifact deep = Artifacts.seal(JsonReader.read(new RandomArtifact(3, 5, 3, 1000, false, 1).json()));
        Map<String, AgeRule> byReason = Map.of(
                "deeper than 2", AgeRule.check(deep, "x0"),
                "category", AgeRule.check(flat("customer_age").artifact, "customer_age"),
                "ages in years", AgeRule.check(flat("age").edited(744, 0, 5000, 0).artifact, "age"),
                "may bring age", AgeRule.check(flat("age_band").artifact, "age"));
        byReason.forEach((reason, rule) -> {
            assertThat(rule.verdict()).isEqualTo(AgeRule.Verdict.NOT_PROVED);
            assertThat(rule.summary()).contains(reason).doesNotContain("rule holds");
        });
        AgeRule absent = AgeRule.check(flat("income").artifact, "age");
        assertThat(absent.verdict()).isEqualTo(AgeRule.Verdict.NOT_AN_INPUT);
        assertThat(absent.summary()).contains("nothing of inputs that are proxies");
    }

    @Test
    void onlyThePlainAgeOfAnApplicantIsTheDefault() {
        for (String name : List.of("AGE", "applicantAge", "age_years", "age_at_application")) {
            assertThat(AgeRule.ageColumn(flat(name).artifact)).contains(name);
        }
        for (String name : List.of("account_age", "age_band", "spouse_age", "age_months", "mortgage")) {
            assertThat(AgeRule.ageColumn(flat(name).artifact)).isEmpty();
        }
    }
}
