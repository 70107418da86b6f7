package dev.compileml4j.compiler;

import dev.compileml4j.compiler.policy.StatedLine;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.stats.read.WeightChoice;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Seals a cutoff, and the notice for those who miss it, into an artifact. No account changes its score, band, PD or
 * reasons. Immutable and thread-safe.
 *
 * <pre>{@code
 * PolicyChoice choice = PolicyMaker.builder().approvalRate(0.8).build().addTo(artifact, TableSource.of(Path.of("applicants.csv")));
 * choice.artifact().save(Path.of("policy.json"));
 * }</pre>
 */
public final class PolicyMaker {
    final StatedLine line;
    final Optional<StatedLine> referral;
    final NoticeReference reference;
    final WeightChoice weights;
    final Optional<String> fifthReason;
    final Optional<Path> reasons;
    final boolean allowSuppressed;
    final Optional<String> lastResort;

    private PolicyMaker(Builder given) {
        line = atMostOne(given.lines)
                .orElseThrow(() -> new SettingException(Sentence.of("Say where the cutoff lies, with ")
                        .then(Setting.CUTOFF)
                        .then(", ")
                        .then(Setting.CUTOFF_POINTS)
                        .then(" or ")
                        .then(Setting.APPROVAL_RATE)));
        referral = atMostOne(given.referrals);
        if (line.isShare() && referral.isPresent()) {
            requireRoomAfterApprovals(referral.get());
        }
        reference = given.reference;
        weights = given.weights;
        fifthReason = given.fifthReason;
        reasons = given.reasons;
        allowSuppressed = given.allowSuppressed;
        lastResort = given.lastResort;
    }

    private static Optional<StatedLine> atMostOne(Map<Setting, Double> amounts) {
        List<StatedLine> lines = amounts.entrySet().stream()
                .map(said -> new StatedLine(said.getKey(), said.getValue()))
                .toList();
        if (lines.size() > 1) {
            throw new SettingException(Sentence.of("Give ")
                    .then(lines.get(0).setting())
                    .then(" or ")
                    .then(lines.get(1).setting())
                    .then(", not both"));
        }
        for (StatedLine line : lines) {
            if (line.isShare() && !(line.amount() > 0 && line.amount() < 1)) {
                throw new SettingException(
                        Sentence.of(line.setting()).then(" is a share above 0 and below 1, such as 0.8"));
            }
        }
        return lines.stream().findFirst();
    }

    private void requireRoomAfterApprovals(StatedLine zone) {
        if (!zone.isShare()) {
            throw new SettingException(Sentence.of(Setting.APPROVAL_RATE)
                    .then(" and ")
                    .then(zone.setting())
                    .then(" both say where approval ends. Give the referral zone with ")
                    .then(Setting.REFER_RATE));
        }
        if (line.amount() + zone.amount() >= 1) {
            throw new SettingException(Sentence.of(Setting.APPROVAL_RATE)
                    .then(" and ")
                    .then(Setting.REFER_RATE)
                    .then(" leave nobody to decline"));
        }
    }

    /** It needs one of {@link Builder#cutoff}, {@link Builder#cutoffPoints} and {@link Builder#approvalRate}. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Makes a new artifact that differs in its policy, its record of that, and its hash. An earlier policy is replaced.
     *
     * @param applicants all who apply, whatever became of them; outcomes are not needed
     * @throws dev.compileml4j.data.TableException if the table cannot be read or scored, lacks a column, or is a broken feed
     * @throws CompileException if the cutoff approves nobody, or a notice could hide a reason or word one falsely
     */
    public PolicyChoice addTo(Artifact artifact, TableSource applicants) {
        return CompileException.thrownBy(() -> new PolicySealing(this, artifact).seal(applicants));
    }

    /** Scores are {@code latent_int}, where higher is riskier. */
    public static final class Builder {
        private final Map<Setting, Double> lines = new EnumMap<>(Setting.class);
        private final Map<Setting, Double> referrals = new EnumMap<>(Setting.class);
        private NoticeReference reference = NoticeReference.AVERAGE;
        private WeightChoice weights = WeightChoice.RECORDED;
        private Optional<String> fifthReason = Optional.empty();
        private Optional<Path> reasons = Optional.empty();
        private boolean allowSuppressed;
        private Optional<String> lastResort = Optional.empty();

        private Builder() {}

        /** The lowest score that is declined. */
        public Builder cutoff(long score) {
            lines.put(Setting.CUTOFF, (double) score);
            return this;
        }

        /** The lowest points that are not declined. */
        public Builder cutoffPoints(long points) {
            lines.put(Setting.CUTOFF_POINTS, (double) points);
            return this;
        }

        /** The share of the table to approve. The nearest that a cutoff can give is taken. */
        public Builder approvalRate(double share) {
            lines.put(Setting.APPROVAL_RATE, share);
            return this;
        }

        /** The lowest score that is referred, which lies below the cutoff. By default nobody is referred. */
        public Builder referFrom(long score) {
            referrals.put(Setting.REFER_FROM, (double) score);
            return this;
        }

        /** The lowest points that are approved. Those between these and the cutoff are referred. */
        public Builder referPoints(long points) {
            referrals.put(Setting.REFER_POINTS, (double) points);
            return this;
        }

        /** The share of the table to refer. */
        public Builder referRate(double share) {
            referrals.put(Setting.REFER_RATE, share);
            return this;
        }

        /** By default the average applicant. */
        public Builder reference(NoticeReference compared) {
            reference = Objects.requireNonNull(compared);
            return this;
        }

        /** The column of sample weights. By default the one that the artifact records, if the table has it. */
        public Builder weightColumn(String column) {
            weights = weights.withColumn(column);
            return this;
        }

        /** Counts each row once, even if the table has the weight column that the artifact records. */
        public Builder unweighted(boolean eachRowOnce) {
            weights = weights.withUnweighted(eachRowOnce);
            return this;
        }

        /** A column, such as the number of inquiries, whose reason is added as a fifth whenever it counts. */
        public Builder fifthReason(String column) {
            fifthReason = Optional.of(column);
            return this;
        }

        /** A reason dictionary whose entries replace the artifact's own in the notice. */
        public Builder reasons(Path dictionary) {
            reasons = Optional.of(dictionary);
            return this;
        }

        /** Says that it is intended that a column counts in the score, but is never given as a reason. */
        public Builder allowSuppressed(boolean intended) {
            allowSuppressed = intended;
            return this;
        }

        /** The sentence for an applicant against whom only suppressed columns count. */
        public Builder lastResort(String message) {
            lastResort = Optional.of(message.strip()).filter(text -> !text.isEmpty());
            return this;
        }

        /**
         * A maker with the options so far.
         *
         * @throws SettingException unless the cutoff is said in exactly one way
         */
        public PolicyMaker build() {
            return new PolicyMaker(this);
        }
    }
}
