package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.governance.backtest.BacktestCollector;
import dev.compileml4j.governance.backtest.BacktestSettings;
import dev.compileml4j.governance.compare.ComparisonCollector;
import dev.compileml4j.governance.compare.ComparisonSettings;
import dev.compileml4j.governance.cutoffs.CutoffCollector;
import dev.compileml4j.governance.cutoffs.CutoffSettings;
import dev.compileml4j.governance.documentation.Topic;
import dev.compileml4j.governance.fairness.FairLendingOptions;
import dev.compileml4j.governance.fairness.FairnessSettings;
import dev.compileml4j.governance.monitor.DriftCollector;
import dev.compileml4j.governance.monitor.MonitorPlan;
import dev.compileml4j.governance.monitor.MonitorSettings;
import dev.compileml4j.governance.report.Contents;
import dev.compileml4j.governance.report.ReportPage;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.governance.validate.ChampionRows;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/**
 * One self-contained HTML file for a model risk committee. It covers every row of its tables, and the same inputs give
 * the same bytes.
 *
 * <pre>{@code
 * Report report = Report.builder(artifact, TableSource.of(Path.of("holdout.csv")))
 *         .outcomeColumn("defaulted")
 *         .build();
 * Files.writeString(Path.of("report.html"), report.toHtml());
 * }</pre>
 */
public final class Report {
    private final String html;
    private final Documentation documentation;
    private final List<ReportFinding> findings;
    private final List<String> notExamined;
    private final Validation validation;
    private final List<BrokenColumn> brokenFeed;
    private final List<Problem> problems;
    private final List<String> warnings;

    Report(ReportPage page, Validation validation, List<Problem> problems) {
        Contents contents = page.contents();
        this.html = page.toHtml(contents);
        this.findings = contents.findings().stream().map(ReportFinding::of).toList();
        this.notExamined = contents.unexamined();
        this.documentation = new Documentation(page.dossier());
        this.validation = validation;
        this.brokenFeed = BrokenColumn.of(page.broken());
        this.problems = problems;
        this.warnings = page.warnings();
    }

    /** Starts a report on how the artifact decides the rows of a table. */
    public static Builder builder(Artifact artifact, TableSource table) {
        return new Builder(artifact, table);
    }

    /** The whole page, to be saved in UTF-8. */
    public String toHtml() {
        return html;
    }

    /** What the page opens with, the most severe first. */
    public List<ReportFinding> findings() {
        return findings;
    }

    /** Phrases for what the report did not look at, so that no findings is not read as no faults. */
    public List<String> notExamined() {
        return notExamined;
    }

    /** What the page says of the model's purpose, sample, recipe and lineage. */
    public Documentation documentation() {
        return documentation;
    }

    /** The checks that the page shows. A report is written whether or not they pass. */
    public Validation validation() {
        return validation;
    }

    /** What the user should know about the inputs. The page says these too. */
    public List<String> warnings() {
        return warnings;
    }

    /** The same warnings as data, each with its code and its place. */
    public List<Problem> problems() {
        return problems;
    }

    /** The columns for which deciding would refuse a table. The page opens with them. Empty for a sound feed. */
    public List<BrokenColumn> brokenFeed() {
        return brokenFeed;
    }

    /** The inputs of a report. Each optional one adds to it. */
    public static final class Builder implements FairLendingBuilder<Builder>, EvidenceBuilder<Builder> {
        private final Artifact artifact;
        private final TableSource table;
        private final Map<Topic, String> statements = new EnumMap<>(Topic.class);
        private ScanOptions options = ScanOptions.defaults();
        private Optional<Path> model = Optional.empty();
        private ModelReading modelReading = ModelReading.AS_SAVED;
        private Optional<TableSource> current = Optional.empty();
        private MonitorSettings slices = new MonitorSettings(AlertLimit.rules(Map.of()));
        private Optional<String> groupColumn = Optional.empty();
        private FairLendingOptions lending = FairLendingOptions.DEFAULTS;
        private OptionalLong cutoff = OptionalLong.empty();
        private BacktestSettings backtests = BacktestSettings.DEFAULTS;
        private CutoffSettings losses = CutoffSettings.DEFAULTS;
        private Optional<Artifact> champion = Optional.empty();
        private Optional<String> championColumn = Optional.empty();
        private Optional<Boolean> championHigherIsSafer = Optional.empty();
        private List<Double> championGapCodes = List.of();

        private Builder(Artifact artifact, TableSource table) {
            this.artifact = Objects.requireNonNull(artifact);
            this.table = Objects.requireNonNull(table);
        }

        /** Adds ranking, calibration and the checks that need outcomes. */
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

        /** The model's name. This and the next four take the place of the same keys in the metadata of its recipe. */
        public Builder title(String text) {
            return state(Topic.TITLE, text);
        }

        /** Who answers for the model. */
        public Builder owner(String text) {
            return state(Topic.OWNER, text);
        }

        /** What the model may be used for. */
        public Builder purpose(String text) {
            return state(Topic.PURPOSE, text);
        }

        /** The period of the training sample, and of its outcomes. */
        public Builder sampleWindow(String text) {
            return state(Topic.SAMPLE_WINDOW, text);
        }

        /** Who was kept out of the training sample. */
        public Builder exclusions(String text) {
            return state(Topic.EXCLUSIONS, text);
        }

        private Builder state(Topic topic, String text) {
            statements.put(topic, Objects.requireNonNull(text));
            return this;
        }

        /** Adds the check of fidelity to the model file that the artifact was compiled from. */
        public Builder model(Path file) {
            model = Optional.of(file);
            return this;
        }

        /** What the {@link #model}'s file does not say. By default it is read as the artifact records. */
        public Builder modelReading(ModelReading reading) {
            modelReading = Objects.requireNonNull(reading);
            return this;
        }

        /** Adds monitoring: how a later table differs from the report's own. */
        public Builder current(TableSource later) {
            current = Optional.of(later);
            return this;
        }

        /**
         * Adds monitoring over time: of the {@link #current} table, or without one, of the report's own table against the
         * artifact's record of training.
         */
        public Builder periodColumn(String column) {
            slices = slices.withPeriodColumn(column);
            return this;
        }

        /** See {@link Monitor.Builder#period}. */
        public Builder period(PeriodUnit unit) {
            slices = slices.withPeriod(unit.length());
            return this;
        }

        /** Adds monitoring by segment, of the same table as {@link #periodColumn}. */
        public Builder segmentColumn(String column) {
            slices = slices.withSegmentColumn(column);
            return this;
        }

        /** The lowest {@code latent_int} that is declined. It overrides the artifact's policy, except in the notices. */
        public Builder cutoff(long lowestDeclined) {
            cutoff = OptionalLong.of(lowestDeclined);
            return this;
        }

        /**
         * Adds fairness: how the groups in a column fare. It needs a {@link #cutoff} or a policy. With either, the default
         * is the artifact's one prohibited column, if the table has it.
         */
        public Builder groups(String column) {
            groupColumn = Optional.of(column);
            return this;
        }

        /** Sets both {@link #groups(String)} and {@link #cutoff}. */
        public Builder groups(String column, long lowestDeclined) {
            return groups(column).cutoff(lowestDeclined);
        }

        /** Adds the comparison with another artifact, on the report's own rows and bin by bin. */
        public Builder champion(Artifact other) {
            champion = Optional.of(other);
            return this;
        }

        /** Adds the comparison with an incumbent whose scores are a column of the table. */
        public Builder championColumn(String column) {
            championColumn = Optional.of(column);
            return this;
        }

        /** See {@link Comparer.Builder#championHigher}. */
        public Builder championHigher(ScoreDirection direction) {
            championHigherIsSafer = Optional.of(direction == ScoreDirection.SAFER);
            return this;
        }

        /** See {@link Comparer.Builder#championMissing}. */
        public Builder championMissing(double... codes) {
            championGapCodes = DoubleStream.of(codes).boxed().toList();
            return this;
        }

        /** The check needs outcomes, and would take a code that means no score for a score. */
        private Optional<Function<EvidenceScan, ChampionRows>> championToBeat() {
            return champion.<Function<EvidenceScan, ChampionRows>>map(
                            other -> scan -> ChampionRows.ofArtifact(scan, other))
                    .or(() -> championColumn.map(name -> scan -> ChampionRows.ofColumn(scan, name)))
                    .filter(usable -> options.outcomeColumn().isPresent() && championGapCodes.isEmpty());
        }

        private Optional<ComparisonSettings> comparison() {
            boolean asked = champion.isPresent()
                    || championColumn.isPresent()
                    || championHigherIsSafer.isPresent()
                    || !championGapCodes.isEmpty();
            return asked
                    ? Optional.of(new ComparisonSettings(
                            champion,
                            championColumn,
                            championHigherIsSafer,
                            championGapCodes,
                            // With a later table, the segments are that table's.
                            slices.segmentColumn().filter(own -> current.isEmpty()),
                            OptionalDouble.empty(),
                            OptionalDouble.empty()))
                    : Optional.empty();
        }

        /** Adds migration between grades: the column that names a customer in this table and in the {@link #current} one. */
        public Builder idColumn(String column) {
            backtests = backtests.withIdColumn(column);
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

        /** Adds the loss at each cutoff. */
        public Builder exposureColumn(String column) {
            losses = losses.withExposureColumn(column);
            return this;
        }

        /** See {@link Cutoffs.Builder#lossGivenDefault}. */
        public Builder lossGivenDefault(double share) {
            losses = losses.withLossGivenDefault(share);
            return this;
        }

        /**
         * Reads each table once, and makes the page.
         *
         * @throws TableException if a table cannot be read or scored, or has no rows
         */
        public Report build() {
            ValidationSettings settings = ValidationSettings.of(options.checked(), model, modelReading)
                    .against(championToBeat());
            CutoffSettings weighing = losses.checked();
            Optional<ApprovalLine> line = ApprovalLine.of(artifact, cutoff);
            if (groupColumn.isPresent() && line.isEmpty()) {
                throw FairnessSettings.noLine();
            }
            if (backtests.idColumn().isPresent() && current.isEmpty()) {
                throw new SettingException(Sentence.of(Setting.ID_COLUMN).then(" needs a later table"));
            }
            current.ifPresent(later -> DriftCollector.requireSeparate(table, later));
            Optional<SourceModel> source = settings.readModel(artifact, table);
            Decider decider = Decider.of(artifact);
            try (EvidenceScan scan = new EvidenceScan(decider, table, options);
                    ValidationCollector checks = new ValidationCollector(scan, settings, source);
                    EvidenceScan later = current.isEmpty() ? null : new EvidenceScan(decider, current.get(), options)) {
                return new ReportCollectors(
                                scan,
                                checks,
                                new CutoffCollector(scan, weighing, line),
                                new ReportGroups(scan, groupColumn, line, lending.checked(groupColumn.isPresent())),
                                monitor(scan, Optional.ofNullable(later), line),
                                new BacktestCollector(
                                        scan,
                                        Optional.ofNullable(later),
                                        backtests.withExposureColumn(weighing.exposureColumn())),
                                comparison().map(rival -> new ComparisonCollector(scan, rival)))
                        .gather(statements, current);
            }
        }

        private Optional<DriftCollector> monitor(
                EvidenceScan scan, Optional<EvidenceScan> later, Optional<ApprovalLine> line) {
            MonitorPlan plan = new MonitorPlan(scan.decider(), options, line, slices.checked(), true);
            if (later.isPresent()) {
                return Optional.of(DriftCollector.ofReference(plan, scan, later.get()));
            }
            return slices.divides() ? Optional.of(DriftCollector.sinceTraining(plan, scan)) : Optional.empty();
        }
    }
}
