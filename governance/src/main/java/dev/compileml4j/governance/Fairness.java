package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.fairness.AgeFinding;
import dev.compileml4j.governance.fairness.FairLendingOptions;
import dev.compileml4j.governance.fairness.FairnessSettings;
import dev.compileml4j.governance.fairness.GroupCollector;
import dev.compileml4j.governance.fairness.GroupDisparity;
import dev.compileml4j.governance.fairness.ProxyScreens;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Compares groups under the artifact's policy, or at a cutoff. It reads the table once, counts every row, and needs no
 * more memory for more rows. Immutable and thread-safe.
 *
 * <pre>{@code
 * GroupComparison result = Fairness.builder("SEX", 500).outcomeColumn("default").build().compare(artifact, table);
 * result.adverseImpactRatios().forEach((group, ratio) -> show(group, ratio.lower(), ratio.upper()));
 * }</pre>
 */
public final class Fairness {
    private final String groupColumn;
    private final OptionalLong cutoff;
    private final Optional<String> referenceGroup;
    private final OptionalLong nearPoints;
    private final FairLendingOptions lending;
    private final ScanOptions options;

    private Fairness(Builder builder) {
        groupColumn = builder.groupColumn;
        cutoff = builder.cutoff;
        referenceGroup = builder.referenceGroup;
        nearPoints = builder.nearPoints;
        lending = builder.lending.checked(true);
        options = builder.options.checked();
    }

    /** Compares the groups under the artifact's policy. A row that it refers is not approved. */
    public static Builder builder(String groupColumn) {
        return new Builder(groupColumn);
    }

    /** Compares the groups at this {@linkplain Builder#cutoff cutoff}. */
    public static Builder builder(String groupColumn, long cutoff) {
        return builder(groupColumn).cutoff(cutoff);
    }

    /** The columns that were prohibited when the artifact was compiled, whose groups are the first to compare. */
    public static List<String> prohibitedColumns(Artifact artifact) {
        return new RecordedProvenance(Artifacts.content(artifact).metadata())
                .recipe()
                .prohibited();
    }

    /**
     * Scores the table, compares its groups, screens the inputs for proxies and checks the age rule.
     *
     * @throws TableException if the table lacks a column, has a bad row, or has fewer than 2 or more than 100 groups
     * @throws SettingException if no cutoff was given, and the artifact has no policy
     */
    public GroupComparison compare(Artifact artifact, TableSource table) {
        ApprovalLine line = ApprovalLine.of(artifact, cutoff).orElseThrow(FairnessSettings::noLine);
        FairnessSettings settings = new FairnessSettings(groupColumn, line, referenceGroup, nearPoints, lending);
        Optional<AgeFinding> age = lending.ageRule(artifact);
        try (EvidenceScan scan = new EvidenceScan(Decider.of(artifact), table, options)) {
            GroupCollector groups = new GroupCollector(scan, settings);
            ProxyScreens proxies = new ProxyScreens(scan, Optional.of(groups), lending.proxyThreshold());
            ScanEvidence evidence = scan.run(groups, proxies);
            GroupDisparity disparity = groups.finish(evidence);
            List<BrokenColumn> broken = BrokenColumn.of(evidence.broken());
            List<Problem> problems = Stream.concat(disparity.problems().stream(), proxies.warnings().stream())
                    .toList();
            return new ComparisonResult(
                    artifact.hash(),
                    disparity,
                    proxies.finish(),
                    proxies.absentColumns(),
                    age,
                    broken,
                    problems,
                    options.messages(problems));
        }
    }

    /** Everything here is optional. */
    public static final class Builder implements EvidenceBuilder<Builder>, FairLendingBuilder<Builder> {
        private final String groupColumn;
        private OptionalLong cutoff = OptionalLong.empty();
        private Optional<String> referenceGroup = Optional.empty();
        private OptionalLong nearPoints = OptionalLong.empty();
        private FairLendingOptions lending = FairLendingOptions.DEFAULTS;
        private ScanOptions options = ScanOptions.defaults();

        private Builder(String groupColumn) {
            this.groupColumn = Objects.requireNonNull(groupColumn);
        }

        /**
         * The lowest {@code latent_int} that is declined, so a band's lower edge declines that band. It overrides the
         * artifact's policy, and its referral zone too.
         */
        public Builder cutoff(long lowestDeclined) {
            cutoff = OptionalLong.of(lowestDeclined);
            return this;
        }

        /** By default, the most approved of the groups that have at least 30 rows and 2% of all. A number names the range that holds it. */
        public Builder referenceGroup(String name) {
            referenceGroup = Optional.of(name);
            return this;
        }

        /** How far to each side of the cutoff counts as near it. By default, 2% of the display scale. */
        public Builder nearPoints(long points) {
            if (points < 1) {
                throw new SettingException(Sentence.of(Setting.NEAR_POINTS).then(" must be at least 1"));
            }
            nearPoints = OptionalLong.of(points);
            return this;
        }

        @Override
        public Builder groupCuts(double... risingCuts) {
            lending = lending.withGroupCuts(risingCuts);
            return this;
        }

        @Override
        public Builder groupSpecialValues(double... codes) {
            lending = lending.withGroupSpecialValues(codes);
            return this;
        }

        @Override
        public Builder proxyThreshold(double strength) {
            lending = lending.withProxyThreshold(strength);
            return this;
        }

        @Override
        public Builder ageColumn(String column) {
            lending = lending.withAgeColumn(column);
            return this;
        }

        @Override
        public Builder leastAge(int years) {
            lending = lending.withLeastAge(years);
            return this;
        }

        /** Adds error rates and calibration. */
        @Override
        public Builder outcomeColumn(String column) {
            options = options.withOutcomeColumn(column);
            return this;
        }

        /** The bad outcome, where it is not {@linkplain dev.compileml4j.governance the default}. */
        @Override
        public Builder badValue(String value) {
            options = options.withBadValue(value);
            return this;
        }

        @Override
        public Builder weightColumn(String column) {
            options = options.withWeightColumn(column);
            return this;
        }

        @Override
        public Builder unweighted(boolean eachRowOnce) {
            options = options.withUnweighted(eachRowOnce);
            return this;
        }

        /** How the result's text spells an option, for a front end. By default, as the methods here are named. */
        public Builder naming(Function<Sentence.Mention, String> spelling) {
            options = options.withNaming(spelling);
            return this;
        }

        /** All cores by default. The result does not depend on it. */
        @Override
        public Builder threads(int count) {
            options = options.withThreads(count);
            return this;
        }

        /** Refuses an option that would be ignored for want of another. */
        public Fairness build() {
            return new Fairness(this);
        }
    }
}
