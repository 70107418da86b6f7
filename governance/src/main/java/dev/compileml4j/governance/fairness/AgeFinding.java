package dev.compileml4j.governance.fairness;

import dev.compileml4j.runtime.Score;
import java.util.List;
import java.util.Optional;

/**
 * What became of the age-62 rule for one artifact.
 *
 * @param summary the verdict in sentences that stand alone
 * @param notes what the verdict covers, and what it leaves out
 * @param breach the worst two records; present when refuted, and when the rule holds only for whole years
 */
public record AgeFinding(
        String column, int leastAge, Standing standing, String summary, List<String> notes, Optional<Breach> breach) {
    /** How far the rule is proved. */
    public enum Standing {
        HOLDS,
        HOLDS_FOR_WHOLE_YEARS,
        NOT_AN_INPUT,
        REFUTED,
        NOT_PROVED
    }

    /** A complete record, as one line of JSON, and the runtime's score of that very text. */
    public record Applicant(double age, String recordJson, Score score) {}

    /** Two records that differ only in age, of which the older is scored as riskier. */
    public record Breach(Applicant younger, Applicant older) {
        public long rawMicro() {
            return older.score.rawMicro() - younger.score.rawMicro();
        }
    }
}
