package dev.compileml4j.governance.report;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.cutoffs.CutoffCurve;
import dev.compileml4j.governance.documentation.Dossier;
import dev.compileml4j.governance.documentation.Topic;
import dev.compileml4j.governance.monitor.PopulationShift;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.governance.validate.CheckResult;
import dev.compileml4j.governance.validate.CheckStatus;
import dev.compileml4j.model.card.Card;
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
 * @param current the table that {@code drift} compares with that of the scan
 * @param broken the broken columns of both tables
 * @param added the sections that are made elsewhere, in any order
 */
public record ReportPage(
        Dossier dossier,
        EvidenceScan scan,
        ScanEvidence evidence,
        TableProfile profile,
        Map<String, CheckResult> checks,
        Optional<Ranking> ranking,
        CutoffCurve cutoffs,
        Optional<TableSource> current,
        Optional<PopulationShift> drift,

        List<OddColumn> broken,
        List<String> warnings,
        List<Section> added) {
    public Contents contents() {
        Artifact artifact = scan.decider().artifact();
        String table = name(scan.source());
        List<Section> sections = new ArrayList<>(added);
        sections.add(SummarySection.of(this));
        sections.add(DocumentationSection.of(dossier));
        sections.add(RecipeSection.of(dossier.recipe()));
        sections.add(LineageSection.of(dossier.lineage()));
        sections.add(ValidationSection.of(this));
        sections.add(PerformanceSection.of(profile, evidence.bands(), ranking));
        sections.add(CutoffsSection.of(artifact, cutoffs));
        profile.content.policy().ifPresent(policy -> sections.add(NoticesSection.of(policy, profile)));
        boolean hasFeatures = !artifact.featureNames().isEmpty();
        if (hasFeatures) {
            sections.add(DriversSection.of(profile));
        }
        if (hasFeatures && profile.cardRows.isPresent()) {
            Card effects = profile.cardRows.get().effects();
            sections.add(EffectsSection.of(profile, effects));
            sections.add(PairsSection.of(profile, effects));
        }
        sections.add(profile.examples.section(profile.weighted("Percentiles")));
        drift.ifPresent(found -> sections.add(MonitoringSection.of(found, table, current.map(ReportPage::name))));
        sections.add(ScorecardSection.of(artifact, profile, scan.options()));
        return new Contents(sections);
    }

    public String toHtml(Contents contents) {
        Optional<String> outcomes = scan.options().outcomeColumn().map(column -> ", with outcomes in “" + column + "”");
        Optional<String> weights = evidence.weightColumn().map(column -> ", weighted by “" + column + "”");
        return HtmlDocument.of(
                dossier.statements().on(Topic.TITLE),
                scan.decider().artifact().hash(),
                "Evidence from " + name(scan.source()) + outcomes.orElse("") + weights.orElse(""),
                contents.sections());
    }

    /** The page's name for the table that messages name in this way. */
    String shortName(String table) {
        return name(table.equals(scan.source().toString()) ? scan.source() : current.orElseThrow());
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
