package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.fairness.FairnessSettings;
import dev.compileml4j.governance.fairness.GroupCollector;
import dev.compileml4j.governance.fairness.GroupDisparity;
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

/**
 * Compares groups when a score under a cutoff is approved. It reads the table once, counts every row, and needs no
 * more memory for more rows. Immutable and thread-safe.
 *
 * <pre>{@code
 * GroupComparison result = Fairness.builder("SEX", 500).outcomeColumn("default").build().compare(artifact, table);
 * result.adverseImpactRatios().forEach((group, ratio) -> show(group, ratio.lower(), ratio.upper()));
 * }</pre>
 */
public final class Fairness {
    private final FairnessSettings settings;
    private final ScanOptions options;

    private Fairness(FairnessSettings settings, ScanOptions options) {
        this.settings = settings;
        this.options = options;
    }

    /** The cutoff is the lowest {@code latent_int} that is declined, so a band's lower edge declines that band. */
    public static Builder builder(String groupColumn, long cutoff) {
        return new Builder(groupColumn, cutoff);
    }

    /** The columns that were prohibited when the artifact was compiled, whose groups are the first to compare. */
    public static List<String> prohibitedColumns(Artifact artifact) {
        return new RecordedProvenance(Artifacts.content(artifact).metadata())
                .recipe()
                .prohibited();
    }

    /**
     * Scores the table and compares its groups.
     *
     * @throws TableException if the table lacks a column, has a bad row, or has fewer than 2 or more than 100 groups
     */
    public GroupComparison compare(Artifact artifact, TableSource table) {
        try (EvidenceScan scan = new EvidenceScan(Decider.of(artifact), table, options)) {
            GroupCollector groups = new GroupCollector(scan, settings);
            ScanEvidence evidence = scan.run(groups);
            GroupDisparity disparity = groups.finish(evidence);
            List<BrokenColumn> broken = BrokenColumn.of(evidence.broken());
            List<Problem> problems = disparity.problems();
            return new ComparisonResult(artifact.hash(), disparity, broken, problems, options.messages(problems));
        }
    }

    /** Everything here is optional. */
    public static final class Builder {
        private final String groupColumn;
        private final long cutoff;
        private Optional<String> referenceGroup = Optional.empty();
        private OptionalLong nearPoints = OptionalLong.empty();
        private ScanOptions options = ScanOptions.defaults();

        private Builder(String groupColumn, long cutoff) {
            this.groupColumn = Objects.requireNonNull(groupColumn);
            this.cutoff = cutoff;
        }

        /** By default, the most approved of the groups that have at least 30 rows and 2% of all. */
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

        /** Adds error rates and calibration. */
        public Builder outcomeColumn(String column) {
            options = options.withOutcomeColumn(column);
            return this;
        }

        /** The bad outcome, where it is not {@linkplain dev.compileml4j.governance the default}. */
        public Builder badValue(String value) {
            options = options.withBadValue(value);
            return this;
        }

        /** How the result's text spells an option, for a front end. By default, as the methods here are named. */
        public Builder naming(Function<Sentence.Mention, String> spelling) {
            options = options.withNaming(spelling);
            return this;
        }

        /** All cores by default. The result does not depend on it. */
        public Builder threads(int count) {
            options = options.withThreads(count);
            return this;
        }

        /** Refuses an option that would be ignored for want of another. */
        public Fairness build() {
            return new Fairness(
                    new FairnessSettings(groupColumn, cutoff, referenceGroup, nearPoints), options.checked());
        }
    }
}
