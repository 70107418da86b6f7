package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.source.ModelCode;
import dev.compileml4j.governance.backtest.BacktestCollector;
import dev.compileml4j.governance.backtest.BacktestVerdict;
import dev.compileml4j.governance.backtest.Development;
import dev.compileml4j.governance.backtest.GradeTests;
import dev.compileml4j.governance.compare.ComparisonAccount;
import dev.compileml4j.governance.compare.ComparisonCollector;
import dev.compileml4j.governance.cutoffs.CutoffCollector;
import dev.compileml4j.governance.cutoffs.CutoffCurve;
import dev.compileml4j.governance.documentation.Dossier;
import dev.compileml4j.governance.documentation.Topic;
import dev.compileml4j.governance.fairness.GroupDisparity;
import dev.compileml4j.governance.monitor.DriftCollector;
import dev.compileml4j.governance.monitor.PopulationShift;
import dev.compileml4j.governance.report.BacktestSection;
import dev.compileml4j.governance.report.ComparisonSection;
import dev.compileml4j.governance.report.ReportPage;
import dev.compileml4j.governance.report.Section;
import dev.compileml4j.governance.report.TableProfile;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.governance.validate.CheckResult;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.scoring.scan.ScanCollector;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The collectors of one report, which share one scan of its table, and whose results become its sections. */
record ReportCollectors(
        EvidenceScan scan,
        ValidationCollector checks,
        CutoffCollector cutoffs,
        ReportGroups members,
        Optional<DriftCollector> monitor,
        BacktestCollector grades,
        Optional<ComparisonCollector> rival) {
    /** Reads the tables. */
    Report gather(Map<Topic, String> statements, Optional<TableSource> current) {
        Artifact artifact = scan.decider().artifact();
        ScanOptions options = scan.options();
        TableProfile profile = new TableProfile(scan);

        List<ScanCollector> collectors = new ArrayList<>(List.of(checks, profile, cutoffs, members, grades));
        monitor.ifPresent(collectors::add);
        rival.ifPresent(collectors::add);
        ScanEvidence evidence = scan.run(collectors.toArray(ScanCollector[]::new));

        ValidationResult validation = checks.finish(evidence);
        Optional<PopulationShift> drift = monitor.map(collector -> collector.finish(evidence));
        Optional<GroupDisparity> groups = members.finish(evidence);
        CutoffCurve curve = cutoffs.finish(evidence);
        List<Section> added = new ArrayList<>();
        GradeTests tests = grades.finish(evidence, Development.recordedIn(scan.content()));
        if (tests.outcomes().isPresent() || tests.migration().isPresent()) {
            added.add(BacktestSection.of(tests, BacktestVerdict.of(tests, options)));
        }
        members.section(groups).ifPresent(added::add);

        Set<Problem> distinct = new LinkedHashSet<>(validation.problems());
        drift.map(PopulationShift::problems).ifPresent(distinct::addAll);
        groups.map(GroupDisparity::problems).ifPresent(distinct::addAll);
        distinct.addAll(members.warnings());
        rival.map(collector -> collector.finish(evidence)).ifPresent(found -> {
            distinct.addAll(found.problems());
            added.add(ComparisonSection.of(ComparisonAccount.of(artifact, found)));
        });
        curve.warningIfOneSided().ifPresent(distinct::add);
        List<Problem> problems =
                distinct.stream().map(ReportCollectors::withoutLabel).toList();
        Map<String, CheckResult> byHeading = new LinkedHashMap<>();
        validation.results().forEach((kind, result) -> byHeading.put(kind.number() + ". " + kind.title(), result));
        ReportPage page = new ReportPage(
                Dossier.of(scan.content(), artifact.hash(), statements),
                scan,
                evidence,
                profile,
                byHeading,
                validation.ranking(),
                curve,
                current,
                drift,
                drift.map(PopulationShift::broken).orElse(evidence.broken()),
                options.messages(problems),
                added);
        return new Report(page, validation, problems);
    }

    /** The source model's own warning quotes a cell, which may be a rare label. */
    private static Problem withoutLabel(Problem warning) {
        if (!warning.code().equals(ModelCode.CATEGORY_UNKNOWN_TO_MODEL.name())) {
            return warning;
        }
        String column = warning.column().orElseThrow();
        return ModelCode.CATEGORY_UNKNOWN_TO_MODEL
                .of("column " + Records.quote(column)
                        + " has categories that the source model does not know, which take"
                        + " its own route for an unseen one. Validating with the model counts them")
                .inColumn(column);
    }
}
