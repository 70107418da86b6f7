package dev.compileml4j.governance.report;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.Validation;
import dev.compileml4j.governance.fairness.ComparisonResult;
import dev.compileml4j.governance.fairness.FairnessPass;
import dev.compileml4j.governance.monitor.DriftResult;
import dev.compileml4j.governance.monitor.MonitorPass;
import dev.compileml4j.governance.stats.Scan;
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
public record ReportPage(String html, Validation validation, List<String> warnings) {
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
        ValidationResult validation = Checks.run(artifact, Settings.of(table, scan, model));
        Census census = Census.take(artifact, table, scan.threads());
        Optional<DriftResult> drift = current.map(later -> new MonitorPass(scan).compare(artifact, table, later));
        Optional<ComparisonResult> groups = fairness.map(pass -> pass.compare(artifact, table));

        Set<String> distinct = new LinkedHashSet<>(validation.warnings());
        drift.map(DriftResult::warnings).ifPresent(distinct::addAll);
        groups.map(ComparisonResult::warnings).ifPresent(distinct::addAll);
        List<String> warnings = List.copyOf(distinct);

        List<Section> sections = new ArrayList<>();
        sections.add(SummarySection.of(census, validation, warnings));
        sections.add(ValidationSection.of(validation));
        sections.add(PerformanceSection.of(census, validation.ranking(), validation.calibration()));
        sections.add(DriversSection.of(census));
        if (artifact.exactAttribution()) {
            sections.add(EffectsSection.of(census));
            sections.add(PairsSection.of(census));
        }
        sections.add(DecisionsSection.of(census));
        drift.ifPresent(found -> sections.add(MonitoringSection.of(found, tableName, name(current.orElseThrow()))));
        groups.ifPresent(
                found -> sections.add(FairnessSection.of(found, census.content().features())));
        sections.add(ScorecardSection.of(artifact));
        String subtitle = "Evidence from " + tableName
                + scan.outcomeColumn()
                        .map(column -> ", with outcomes in “" + column + "”")
                        .orElse("");
        return new ReportPage(Page.of(artifact.hash(), subtitle, sections), validation, warnings);
    }

    private static String name(TableSource table) {
        return table.isStandardInput() || table.table().isPresent()
                ? table.toString()
                : String.valueOf(table.path().getFileName());
    }
}
