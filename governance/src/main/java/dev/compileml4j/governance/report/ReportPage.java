package dev.compileml4j.governance.report;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.formats.source.ModelCode;
import dev.compileml4j.governance.BrokenColumn;
import dev.compileml4j.governance.Validation;
import dev.compileml4j.governance.fairness.ComparisonResult;
import dev.compileml4j.governance.fairness.FairnessPass;
import dev.compileml4j.governance.monitor.DriftResult;
import dev.compileml4j.governance.monitor.MonitorPass;
import dev.compileml4j.governance.report.markup.Element;
import dev.compileml4j.governance.stats.Scan;
import dev.compileml4j.governance.stats.TableRows;
import dev.compileml4j.governance.validate.Checks;
import dev.compileml4j.governance.validate.Settings;
import dev.compileml4j.governance.validate.ValidationResult;
import dev.compileml4j.runtime.Artifact;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The report's HTML, with the checks and the warnings that it shows. */
public record ReportPage(
        String html,
        Validation validation,
        List<BrokenColumn> brokenFeed,
        List<Problem> problems,
        List<String> warnings) {
    /** Gathers each kind of evidence that has its input, and lays it out. */
    public static ReportPage of(
            Artifact artifact,
            TableSource table,
            Scan scan,
            Optional<Path> model,
            Optional<TableSource> current,
            Optional<FairnessPass> fairness) {
        return TableCopy.rereading(table, file -> gather(artifact, file, name(table), scan, model, current, fairness));
    }

    private static ReportPage gather(
            Artifact artifact,
            TableSource table,
            String tableName,
            Scan scan,
            Optional<Path> model,
            Optional<TableSource> current,
            Optional<FairnessPass> fairness) {
        // Validation reads the most of each row, so no later pass can find a fault that it did not.
        RejectionRecord rejected = new RejectionRecord(table);
        ValidationResult validation = Checks.run(artifact, Settings.of(rejected.forFirstPass(), scan, model));
        TableRows rows = rejected.forLaterPasses();
        Census census = Census.take(artifact, rows, scan.threads());
        Optional<DriftResult> drift =
                current.map(later -> new MonitorPass(scan).compare(artifact, rows, TableRows.of(later)));
        Optional<ComparisonResult> groups = fairness.map(pass -> pass.compareForReport(artifact, rows));

        Set<Problem> distinct = new LinkedHashSet<>(validation.problems());
        drift.map(DriftResult::problems).ifPresent(distinct::addAll);
        groups.map(ComparisonResult::problems).ifPresent(distinct::addAll);
        List<Problem> problems = distinct.stream().map(ReportPage::withoutLabel).toList();
        List<String> warnings = scan.messages(problems);

        List<BrokenColumn> broken = drift.map(DriftResult::brokenFeed).orElse(validation.brokenFeed());
        Optional<Element> notice = broken.isEmpty()
                ? Optional.empty()
                : Optional.of(BrokenFeedNotice.of(
                        broken, file -> file.equals(table.toString()) ? tableName : name(current.orElseThrow())));

        List<Section> sections = new ArrayList<>();
        sections.add(SummarySection.of(notice, census, rejected.count(), validation, warnings));
        sections.add(ValidationSection.of(validation));
        sections.add(PerformanceSection.of(census, validation.ranking(), validation.calibration()));
        boolean hasFeatures = !artifact.featureNames().isEmpty();
        if (hasFeatures) {
            sections.add(DriversSection.of(census));
        }
        if (hasFeatures && artifact.exactAttribution()) {
            sections.add(EffectsSection.of(census));
            sections.add(PairsSection.of(census));
        }
        sections.add(DecisionsSection.of(census));
        drift.ifPresent(found -> sections.add(MonitoringSection.of(found, tableName, name(current.orElseThrow()))));
        groups.ifPresent(found -> sections.add(FairnessSection.of(found)));
        sections.add(ScorecardSection.of(artifact, scan));
        String subtitle = "Evidence from " + tableName
                + scan.outcomeColumn()
                        .map(column -> ", with outcomes in “" + column + "”")
                        .orElse("");
        return new ReportPage(Page.of(artifact.hash(), subtitle, sections), validation, broken, problems, warnings);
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

    private static String name(TableSource table) {
        return table.isStandardInput() || table.table().isPresent()
                ? table.toString()
                : String.valueOf(table.path().getFileName());
    }
}
