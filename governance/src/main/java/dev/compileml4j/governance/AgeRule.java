package dev.compileml4j.governance;

import dev.compileml4j.governance.fairness.AgeFinding;
import dev.compileml4j.governance.fairness.AgeProof;
import dev.compileml4j.governance.fairness.FairLendingOptions;
import dev.compileml4j.governance.fairness.FairnessText;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.JsonWriter;
import java.util.Optional;

/**
 * Whether an applicant of 62 or over always scores at least as well as at any younger age, whatever the other inputs
 * hold. It is proved from the artifact alone, or refuted by two records. This is evidence, not a certificate. Immutable.
 *
 * <pre>{@code
 * AgeRule rule = AgeRule.check(artifact, "age");
 * rule.counterexample().ifPresent(pair -> show(pair.younger().recordJson(), pair.older().recordJson()));
 * }</pre>
 */
public final class AgeRule {
    /** How far the rule is proved. */
    public enum Verdict {
        /** Proved for all ages, whole or not. */
        HOLDS,
        /** Proved for whole years. The counterexample has an age with a fraction. */
        HOLDS_FOR_WHOLE_YEARS,
        /** Holds trivially, which says nothing of proxies. */
        NOT_AN_INPUT,
        /** Refuted by a counterexample in whole years. */
        REFUTED,
        /** Neither proved nor refuted. The summary says why. */
        NOT_PROVED
    }

    /** A complete record for {@link Row#fromJson}, and the runtime's score of it. */
    public record Applicant(double age, String recordJson, Score score) {
        private Applicant(AgeFinding.Applicant found) {
            this(found.age(), found.recordJson(), found.score());
        }
    }

    /** Two records that differ only in age. No other two make the older one's raw score riskier by more. */
    public record Counterexample(Applicant younger, Applicant older) {}

    private final String artifactHash;
    private final AgeFinding finding;

    AgeRule(String artifactHash, AgeFinding finding) {
        this.artifactHash = artifactHash;
        this.finding = finding;
    }

    /** The input whose name plainly means the applicant's age, if there is exactly one. */
    public static Optional<String> ageColumn(Artifact artifact) {
        return AgeProof.plainColumn(artifact);
    }

    /** Checks the ages from 18 to 120, in a column of years. */
    public static AgeRule check(Artifact artifact, String ageColumn) {
        return check(artifact, FairLendingOptions.DEFAULTS.withAgeColumn(ageColumn));
    }

    /** Checks the ages from this one to 120. */
    public static AgeRule check(Artifact artifact, String ageColumn, int leastAge) {
        return check(
                artifact, FairLendingOptions.DEFAULTS.withAgeColumn(ageColumn).withLeastAge(leastAge));
    }

    private static AgeRule check(Artifact artifact, FairLendingOptions options) {
        return new AgeRule(artifact.hash(), options.ageRule(artifact).orElseThrow());
    }

    /** The column that was taken as the age. */
    public String column() {
        return finding.column();
    }

    /** How far the rule is proved. */
    public Verdict verdict() {
        return Verdict.valueOf(finding.standing().name());
    }

    /** The verdict in words, with its reason. */
    public String summary() {
        return finding.summary();
    }

    /** The worst two records, if the rule is refuted or holds only for whole years. */
    public Optional<Counterexample> counterexample() {
        return finding.breach()
                .map(breach -> new Counterexample(new Applicant(breach.younger()), new Applicant(breach.older())));
    }

    /** What {@code compileml fairness} prints without a table. */
    public String toJson() {
        return JsonWriter.indented(
                Json.object().with("artifact_hash", artifactHash).with("age_rule", json()));
    }

    /** The same for a person. */
    public String toText() {
        return FairnessText.of(finding);
    }

    Json json() {
        return Json.object()
                .with("column", column())
                .with("verdict", MeasureJson.spelling(verdict()))
                .with("summary", summary())
                .with("least_age", finding.leastAge())
                .with("greatest_age", AgeProof.GREATEST_AGE)
                .with("notes", Json.array(finding.notes(), Json::of))
                .with(
                        "counterexample",
                        MeasureJson.orNull(
                                finding.breach(),
                                breach -> Json.object()
                                        .with("raw_micro_difference", breach.rawMicro())
                                        .with("younger", json(breach.younger()))
                                        .with("older", json(breach.older()))));
    }

    private static Json json(AgeFinding.Applicant applicant) {
        Score score = applicant.score();
        return Json.object()
                .with("age", applicant.age())
                .with("raw_micro", score.rawMicro())
                .with("latent_int", score.latentInt())
                .with("band", score.band())
                .with("pd_ppm", score.pdPpm())
                .with("record", JsonReader.read(applicant.recordJson()));
    }
}
