package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.backtest.BacktestCollector;
import dev.compileml4j.governance.backtest.BacktestSettings;
import dev.compileml4j.governance.backtest.BacktestVerdict;
import dev.compileml4j.governance.backtest.Development;
import dev.compileml4j.governance.backtest.GradeTests;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.scoring.scan.ScanDepth;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The five tests of a PD model in the ECB's instructions for reporting validation results, with the artifact's bands as
 * grades. They are evidence for a review, and no claim of compliance. Immutable and thread-safe.
 *
 * <pre>{@code
 * BacktestFigures figures = Backtest.builder().outcomeColumn("default").later(endOfYear, "customer").build().run(artifact, startOfYear);
 * figures.findings().forEach(System.out::println);
 * }</pre>
 */
public final class Backtest {
    private final BacktestSettings settings;
    private final ScanOptions options;
    private final Optional<TableSource> later;
    private final Optional<TableSource> development;

    private Backtest(Builder given) {
        settings = given.settings;
        options = given.options.checked();
        later = given.later;
        development = given.development;
    }

    /** Starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Reads each table once.
     *
     * @param portfolio the customers at the start of the period, with the defaults that followed
     * @throws TableException if a table is empty, lacks a column or has a bad row, or if its identifiers repeat or do not match
     */
    public BacktestFigures run(Artifact artifact, TableSource portfolio) {
        if (Stream.of(Optional.of(portfolio), later, development)
                        .flatMap(Optional::stream)
                        .filter(TableSource::isStandardInput)
                        .count()
                > 1) {
            throw new TableException(Problem.of(
                    EvidenceCode.STANDARD_INPUT_TWICE,
                    "only one of the tables can be standard input. Give the others as files"));
        }
        Decider decider = Decider.of(artifact);
        List<ScanEvidence> scans = new ArrayList<>();
        // A customer keeps the weight of the start.
        ScanOptions ofLater =
                ScanOptions.defaults().withThreads(options.threads()).withUnweighted(true);
        try (EvidenceScan start = new EvidenceScan(decider, portfolio, options);
                EvidenceScan end = later.isEmpty() ? null : new EvidenceScan(decider, later.get(), ofLater)) {
            BacktestCollector collector = new BacktestCollector(start, Optional.ofNullable(end), settings);
            scans.add(start.run(ScanDepth.SCORE, collector));
            Optional.ofNullable(end).ifPresent(scan -> scans.add(scan.run(ScanDepth.SCORE)));
            Optional<ScanEvidence> developed = development.map(table -> read(decider, table));
            developed.ifPresent(scans::add);
            GradeTests tests = collector.finish(
                    scans.get(0),
                    developed.map(Development::measuredOn).orElseGet(() -> Development.recordedIn(start.content())));
            List<Problem> problems =
                    scans.stream().flatMap(scan -> scan.warnings().stream()).toList();
            return new BacktestResult(
                    artifact.hash(),
                    tests,
                    BacktestVerdict.of(tests, options),
                    BrokenColumn.of(scans.stream()
                            .flatMap(scan -> scan.broken().stream())
                            .toList()),
                    problems,
                    options.messages(problems));
        }
    }

    private ScanEvidence read(Decider decider, TableSource table) {
        try (EvidenceScan scan = new EvidenceScan(decider, table, options)) {
            scan.requireOutcomes();
            ScanEvidence evidence = scan.run(ScanDepth.SCORE);
            evidence.requireRows("has no rows to take the figures at development from");
            return evidence;
        }
    }

    /** Everything is optional. A test that lacks its input is skipped, and the result says so. */
    public static final class Builder implements EvidenceBuilder<Builder> {
        private BacktestSettings settings = BacktestSettings.DEFAULTS;
        private ScanOptions options = ScanOptions.defaults();
        private Optional<TableSource> later = Optional.empty();
        private Optional<TableSource> development = Optional.empty();

        private Builder() {}

        @Override
        public Builder outcomeColumn(String column) {
            options = options.withOutcomeColumn(column);
            return this;
        }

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

        @Override
        public Builder threads(int count) {
            options = options.withThreads(count);
            return this;
        }

        /** Adds migration: the portfolio at the end of the period, and the column that names a customer in both tables. */
        public Builder later(TableSource table, String idColumn) {
            later = Optional.of(table);
            settings = settings.withIdColumn(idColumn);
            return this;
        }

        /** The rows that give the AUC and the concentration at development, in place of the artifact's record. */
        public Builder development(TableSource table) {
            development = Optional.of(table);
            return this;
        }

        /** The AUC of the grades at development, as it was reported then. */
        public Builder developmentAuc(double auc) {
            settings = settings.withDevelopmentAuc(auc);
            return this;
        }

        /** Adds the concentration by exposure. */
        public Builder exposureColumn(String column) {
            settings = settings.withExposureColumn(Optional.of(column));
            return this;
        }

        /** The p-value under which a test is a finding. It is 0.05 by default. */
        public Builder significance(double level) {
            settings = settings.withSignificance(level);
            return this;
        }

        /** How the result's text spells an option, for a front end. By default, as the methods here are named. */
        public Builder naming(Function<Sentence.Mention, String> spelling) {
            options = options.withNaming(spelling);
            return this;
        }

        /** Refuses an option that would be ignored for want of another. */
        public Backtest build() {
            return new Backtest(this);
        }
    }
}
