package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.audit.LogReader;
import dev.compileml4j.governance.monitor.DriftCollector;
import dev.compileml4j.governance.monitor.LoggedRows;
import dev.compileml4j.governance.monitor.LoggedTable;
import dev.compileml4j.governance.monitor.MonitorPlan;
import dev.compileml4j.governance.monitor.MonitorSettings;
import dev.compileml4j.governance.monitor.PopulationShift;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * Compares current rows with a reference through an artifact, as a whole and by period and segment. It reads each table
 * once, and needs no more memory for more rows. Immutable and thread-safe.
 *
 * <pre>{@code
 * Monitor monitor = Monitor.builder().outcomeColumn("default").periodColumn("applied_on").build();
 * Drift drift = monitor.sinceTraining(artifact, thisYear);
 * drift.alerts().forEach(alert -> System.out.println(alert.message()));
 * }</pre>
 */
public final class Monitor {
    private final OptionalLong cutoff;
    private final ScanOptions options;
    private final MonitorSettings settings;
    private final boolean shadow;

    private Monitor(OptionalLong cutoff, ScanOptions options, MonitorSettings settings, boolean shadow) {
        this.cutoff = cutoff;
        this.options = options;
        this.settings = settings;
        this.shadow = shadow;
    }

    /** Starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Measures how {@code current} differs from {@code reference}.
     *
     * @throws TableException if a table is empty, lacks a column or has a bad row
     */
    public Drift compare(Artifact artifact, TableSource reference, TableSource current) {
        DriftCollector.requireSeparate(reference, current);
        MonitorPlan plan = plan(artifact);
        try (EvidenceScan before = new EvidenceScan(plan.decider(), reference, options);
                EvidenceScan after = new EvidenceScan(plan.decider(), current, options)) {
            return run(before, DriftCollector.ofReference(plan, before, after));
        }
    }

    /**
     * The same, against the artifact's own record of its training rows.
     *
     * @throws TableException also if the artifact has no such record
     */
    public Drift sinceTraining(Artifact artifact, TableSource current) {
        MonitorPlan plan = plan(artifact);
        try (EvidenceScan scan = new EvidenceScan(plan.decider(), current, options)) {
            return run(scan, DriftCollector.sinceTraining(plan, scan));
        }
    }

    /**
     * Measures how the decisions in a log differ from {@code reference}. Of a chained log it takes the lines that this
     * artifact served, and warns of the others. Their columns are the records' members and {@code time}. Those of bare
     * payloads are their {@code kept} fields.
     *
     * @throws TableException also if a line is damaged, or a bare payload is of another artifact
     */
    public Drift compareLog(Artifact artifact, TableSource reference, Path log) throws IOException {
        TableSource source = TableSource.of(log);
        DriftCollector.requireSeparate(reference, source);
        MonitorPlan plan = plan(artifact);
        try (EvidenceScan before = new EvidenceScan(plan.decider(), reference, options);
                LogReader lines = LogReader.open(log)) {
            if (!isChained(lines, source)) {
                LoggedRows decisions = new LoggedRows(lines, source.toString(), artifact, options);
                return run(before, DriftCollector.ofReference(plan, before, decisions));
            }
            try (EvidenceScan after = LoggedTable.scan(lines, source, plan.decider(), shadow, options)) {
                return run(before, DriftCollector.ofReference(plan, before, after));
            }
        } catch (UncheckedIOException brokeOff) {
            throw brokeOff.getCause();
        }
    }

    /** As {@link #compareLog}, against the artifact's own record of its training rows. */
    public Drift logSinceTraining(Artifact artifact, Path log) throws IOException {
        TableSource source = TableSource.of(log);
        MonitorPlan plan = plan(artifact);
        try (LogReader lines = LogReader.open(log)) {
            if (!isChained(lines, source)) {
                LoggedRows decisions = new LoggedRows(lines, source.toString(), artifact, options);
                return result(artifact, DriftCollector.sinceTraining(plan, decisions));
            }
            try (EvidenceScan scan = LoggedTable.scan(lines, source, plan.decider(), shadow, options)) {
                return run(scan, DriftCollector.sinceTraining(plan, scan));
            }
        } catch (UncheckedIOException brokeOff) {
            throw brokeOff.getCause();
        }
    }

    private boolean isChained(LogReader lines, TableSource source) {
        LogReader.Entry first = lines.peek();
        if (shadow && first != null && first.chained().isEmpty()) {
            Sentence fault = Sentence.of("bare payloads do not say which were decided in shadow. Leave out ")
                    .then(Setting.SHADOW);
            throw new TableException(Problem.of(EvidenceCode.NOT_A_LOG, fault).inFile(source.toString()));
        }
        return first != null && first.chained().isPresent();
    }

    private MonitorPlan plan(Artifact artifact) {
        return new MonitorPlan(Decider.of(artifact), options, ApprovalLine.of(artifact, cutoff), settings, false);
    }

    private Drift run(EvidenceScan scan, DriftCollector collector) {
        return result(scan.decider().artifact(), collector.finish(scan.run(collector)));
    }

    private Drift result(Artifact artifact, PopulationShift shift) {
        List<Problem> problems = shift.problems();
        return new DriftResult(
                artifact.hash(), shift, BrokenColumn.of(shift.broken()), problems, options.messages(problems));
    }

    /** Everything is optional. */
    public static final class Builder implements EvidenceBuilder<Builder> {
        private OptionalLong cutoff = OptionalLong.empty();
        private ScanOptions options = ScanOptions.defaults();

        private final Map<AlertLimit, Double> limits = new EnumMap<>(AlertLimit.class);
        private MonitorSettings settings = new MonitorSettings(AlertLimit.rules(Map.of()));

        private boolean shadow;

        private Builder() {}

        /** Of a chained log, takes the lines that the artifact decided as a challenger, in place of those it served. */
        public Builder shadow(boolean challengersLines) {
            shadow = challengersLines;
            return this;
        }

        /** Adds the figures of each period of the current rows. The column holds dates, or labels such as 2024Q1. */
        public Builder periodColumn(String column) {
            settings = settings.withPeriodColumn(column);
            return this;
        }

        /** Gathers dates into such periods. By default days go by month, and longer periods stay as they are written. */
        public Builder period(PeriodUnit unit) {
            settings = settings.withPeriod(unit.length());
            return this;
        }

        /** Adds the figures of each segment. If a reference table has the column too, each is compared with its like. */
        public Builder segmentColumn(String column) {
            settings = settings.withSegmentColumn(column);
            return this;
        }

        /** Sets a threshold in place of its default. */
        public Builder limit(AlertLimit limit, double value) {
            limits.put(limit, limit.checked(value));
            return this;
        }

        /** The lowest {@code latent_int} that is declined, for approval rates. By default, the artifact's policy decides. */
        public Builder cutoff(long lowestDeclined) {
            cutoff = OptionalLong.of(lowestDeclined);
            return this;
        }

        /** Adds Gini, KS and calibration. One of the tables may lack the column, as recent applications do. */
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
        public Monitor build() {
            return new Monitor(
                    cutoff,
                    options.checked(),
                    settings.withRules(AlertLimit.rules(limits)).checked(),
                    shadow);
        }
    }
}
