package dev.compileml4j.governance.report;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.fairness.GroupDisparity;
import dev.compileml4j.governance.monitor.PopulationShift;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.governance.validate.CheckResult;
import dev.compileml4j.governance.validate.CheckStatus;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.scoring.scan.OddColumn;
import dev.compileml4j.stats.ranking.Ranking;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Lays out the evidence of a report, with a section for each kind that was gathered.
 *
 * @param checks by their headings, in order
 * @param current the table that {@code drift} compares with {@code table}
 * @param broken the broken columns of both tables
 */
public record ReportPage(
        Artifact artifact,
        TableSource table,
        ScanOptions options,
        ScanEvidence evidence,
        TableProfile profile,
        Map<String, CheckResult> checks,
        Optional<Ranking> ranking,
        Optional<TableSource> current,
        Optional<PopulationShift> drift,
        Optional<GroupDisparity> groups,
        List<OddColumn> broken,
        List<String> warnings) {
    public String toHtml() {
        Optional<Tag> notice = broken.isEmpty()
                ? Optional.empty()
                : Optional.of(BrokenFeedNotice.of(
                        broken, file -> name(file.equals(table.toString()) ? table : current.orElseThrow())));
        List<Section> sections = new ArrayList<>();
        sections.add(SummarySection.of(this, notice));
        sections.add(ValidationSection.of(this));
        sections.add(PerformanceSection.of(profile.content(), evidence.bands(), ranking));
        boolean hasFeatures = !artifact.featureNames().isEmpty();
        if (hasFeatures) {
            sections.add(DriversSection.of(profile));
        }
        if (hasFeatures && artifact.exactAttribution()) {
            sections.add(EffectsSection.of(profile));
            sections.add(PairsSection.of(profile));
        }
        sections.add(DecisionsSection.of(profile));
        drift.ifPresent(found -> sections.add(MonitoringSection.of(found, name(table), name(current.orElseThrow()))));
        groups.ifPresent(found -> sections.add(FairnessSection.of(found)));
        sections.add(ScorecardSection.of(artifact, options));

        String subtitle = "Evidence from " + name(table)
                + options.outcomeColumn()
                        .map(column -> ", with outcomes in “" + column + "”")
                        .orElse("");
        return HtmlDocument.of(artifact.hash(), subtitle, sections);
    }

    long count(CheckStatus status) {
        return checks.values().stream()
                .filter(check -> check.status() == status)
                .count();
    }

    private static String name(TableSource table) {
        return table.isStandardInput() || table.table().isPresent()
                ? table.toString()
                : String.valueOf(table.path().getFileName());
    }
}
